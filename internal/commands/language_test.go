//go:build integration

package commands_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// fickleModel speaks the chat protocol, and never answers the same way twice. One reply in five is prose.
type fickleModel struct{ calls, limit atomic.Int64 }

func (m *fickleModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request openai.ChatCompletionRequest
	body, _ := io.ReadAll(r.Body)
	if err := json.Unmarshal(body, &request); err != nil || r.URL.Path != "/v1/chat/completions" {
		http.Error(w, "not a chat completion", http.StatusBadRequest)
		return
	}
	if limit := m.limit.Load(); limit > 0 && m.calls.Load() >= limit {
		w.Header().Set("Retry-After", "0")
		http.Error(w, "spent: "+r.Header.Get("Authorization"), http.StatusTooManyRequests)
		return
	}
	if request.ResponseFormat.JSONSchema.Name == "dream" && !bytes.Contains(body, []byte(`"maxItems"`)) {
		http.Error(w, "nothing bounds this dream", http.StatusNotImplemented)
		return
	}
	content := map[string]string{
		"dream": fmt.Sprintf(`{"hypotheses": [{"rule": "when gas %s then price up in 90 ticks", "rationale": "<b>a hunch</b>"}, {"rule": "buy low", "rationale": ""}]}`,
			[...]string{"low", "middle", "high"}[rand.IntN(3)]),
		"appraisal": fmt.Sprintf(`{"pleasure": %.2f, "arousal": 0.5, "dominance": 0}`, 2*rand.Float64()-1),
		"review":    `{"whatWorked": "<b>Little</b>.", "whatFailed": "Much.", "hindsight": "Wait."}`,
	}[request.ResponseFormat.JSONSchema.Name]
	if m.calls.Add(1)%5 == 0 {
		content = "Let me think about that."
	}
	_ = json.NewEncoder(w).Encode(openai.ChatCompletionResponse{
		Choices: []openai.ChatCompletionChoice{{Message: openai.ChatCompletionMessage{Content: content}, FinishReason: "stop"}},
		Usage:   openai.Usage{PromptTokens: 1000, CompletionTokens: 1 + rand.IntN(100)},
	})
}

type languageSession struct {
	*testing.T
	model  fickleModel
	server *httptest.Server
}

const secret = "sk-for-this-test-only"

func newLanguageSession(t *testing.T) *languageSession {
	s := &languageSession{T: t}
	s.server = httptest.NewServer(&s.model)
	t.Cleanup(s.server.Close)
	t.Chdir(t.TempDir())
	t.Setenv("BARDO_LM_API_KEY", secret)
	require.NoError(t, os.WriteFile("lm.yaml", fmt.Appendf(nil, `{durationDays: 30, repetitions: 2, clades: 2, golemsPerClade: 1,
languageModel: {endpoint: "%s/v1", model: fickle, appraisal: true, reviews: true, maxCallsPerRun: 800, retries: 1}}`, s.server.URL), 0o666))
	return s
}

func (s *languageSession) bardo(status int, line string) (stdout, stderr string) {
	s.Helper()
	var out, errs bytes.Buffer
	require.Equal(s, status, commands.Execute(s.Context(), strings.Fields(line), &out, &errs), "%s\n%s", line, &errs)
	assert.NotContains(s, out.String()+errs.String(), secret)
	return out.String(), errs.String()
}

func (s *languageSession) consulted(dir string) (total record.Consultation, runs []record.Run) {
	result, err := results.Read(dir)
	require.NoError(s, err)
	for position := range result.Manifest.Layout().Runs() {
		run, err := result.Run(position)
		require.NoError(s, err)
		total.Add(run.LanguageModel)
		runs = append(runs, run)
	}
	return total, runs
}

func TestTheCapIsSharedAmongTheSeatsThatGolemsGives(t *testing.T) {
	s := newLanguageSession(t)
	run := "run --duration 1 --set languageModel.model=m --set languageModel.appraisal=true --set languageModel.endpoint=" + s.server.URL + "/v1"
	s.bardo(0, run+" --golems 1 --set languageModel.maxCallsPerRun=3")
	assert.EqualValues(t, 3, s.model.calls.Load())

	_, stderr := s.bardo(2, run+" --golems 12 --set languageModel.maxCallsPerRun=10")
	assert.Contains(t, stderr, "maxCallsPerRun is 10, and must allow each of the 12 seats a call")
}

func TestARecordedThesisReplaysWithTheServerGone(t *testing.T) {
	s := newLanguageSession(t)
	const thesis = "thesis --config lm.yaml --set languageModel.maxCallsPerRun=120 --out lm"
	stdout, _ := s.bardo(0, thesis+" --dry-run --json")
	var forecast struct{ LanguageModel struct{ Calls int64 } }
	require.NoError(t, json.Unmarshal([]byte(stdout), &forecast))
	require.Zero(t, s.model.calls.Load())

	s.model.limit.Store(700)
	_, stderr := s.bardo(1, thesis+" --workers 3")
	assert.Contains(t, stderr, "the language model gave no answer")
	assert.Contains(t, stderr, "Run the same command again")
	s.model.limit.Store(0)
	_, stderr = s.bardo(0, thesis+" --workers 2")

	total, runs := s.consulted("lm")
	calls := total.Total()
	assert.Equal(t, forecast.LanguageModel.Calls, calls.Made)
	assert.InDelta(t, calls.Made, s.model.calls.Load(), 2, "only calls that were under way when it stopped are made twice")
	assert.InDelta(t, calls.Made/5, calls.Malformed, 3)
	assert.Contains(t, stderr, fmt.Sprintf("Of the language model's %d replies, %d were malformed", calls.Made, calls.Malformed))
	assert.Equal(t, total.Dreams.Usable, total.RulesAccepted)
	assert.Equal(t, total.Dreams.Usable, total.RulesRejected)
	assert.Nil(t, runs[0].Metrics.AffectiveHallucinationRate, "Baseline has no Daimon")
	assert.InDelta(t, runs[7].LanguageModel.Appraisals.CostUsdc, runs[7].Metrics.AppraisalCost, 1e-9)
	assert.InEpsilon(t, (0.15*float64(calls.InputTokens)+0.6*float64(calls.OutputTokens))/1e6, calls.CostUsdc, 1e-3)

	s.server.Close()
	t.Setenv("BARDO_LM_API_KEY", "")
	s.bardo(0, "verify --results lm --workers 5")
	s.bardo(0, "montecarlo --results lm --iterations 10")
	for _, line := range []string{"simplify --factorial lm", "verify-fix --baseline lm --set mortalConfig.dreams=false", "montecarlo --results lm --closed-loop"} {
		_, stderr = s.bardo(2, line)
		assert.Contains(t, stderr, "cannot have a language model")
	}
	assert.NoDirExists(t, "eval-results")
	story, _ := s.bardo(0, "inspect --results lm --run rep0-arm0 --all")
	assert.Contains(t, story, `Little\</b>`)
	assert.NotContains(t, story, " <b>")

	require.NoError(t, os.Remove("lm/runs.jsonl"))
	s.bardo(0, thesis+" --workers 1 --set languageModel.retries=0")
	_, again := s.consulted("lm")
	assert.Equal(t, runs, again)
	s.bardo(0, "merge lm --out copy")
	s.bardo(0, "verify --results copy --sample 4")

	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		data, err := os.ReadFile(path)
		assert.False(t, bytes.Contains(data, []byte(secret)), path)
		return err
	}))
	require.NoError(t, os.Remove(results.ExchangesPath("copy", "rep0-arm3")))
	_, stderr = s.bardo(1, "verify --results copy")
	assert.Contains(t, stderr, "a replay asks no model")
}

func TestRepliesThatAreThoughtAwayNameTheKeysThatHelp(t *testing.T) {
	s := newLanguageSession(t)
	thinker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"message": {"content": ""}, "finish_reason": "length"}], "usage": {"completion_tokens": 1024}}`)
	}))
	defer thinker.Close()
	_, stderr := s.bardo(0, "run --config lm.yaml --duration 1 --repetitions 2 --set languageModel.maxCallsPerRun=4 --set languageModel.endpoint="+thinker.URL)
	assert.Equal(t, 1, strings.Count(stderr, "To suit fickle, requests now have reasoning_effort none."))
	assert.Regexp(t, `8 oversized.*languageModel.maxReplyTokens.*languageModel.reasoningEffort`, stderr)
}

func TestEachUseOfALanguageModelHasItsOwnSwitch(t *testing.T) {
	s := newLanguageSession(t)
	for _, off := range []string{"dreams", "appraisal", "reviews"} {
		s.bardo(0, "run --config lm.yaml --duration 1.5 --set languageModel."+off+"=false --out "+off)
		total, _ := s.consulted(off)
		assert.Equal(t, map[string]bool{"dreams": off != "dreams", "appraisal": off != "appraisal", "reviews": off != "reviews"},
			map[string]bool{"dreams": total.Dreams.Made > 0, "appraisal": total.Appraisals.Made > 0, "reviews": total.Reviews.Made > 0})
	}
	s.bardo(0, "sweep --config lm.yaml --duration 1 --arm full --vary languageModel.appraisal=true,false --out swept")
	_, runs := s.consulted("swept")
	assert.Positive(t, runs[0].LanguageModel.Appraisals.Made)
	assert.Zero(t, runs[1].LanguageModel.Appraisals.Made)

	calls := s.model.calls.Load()
	require.NoError(t, os.WriteFile("spoken.yaml", fmt.Appendf(nil,
		`{criterion: none, checks: [every trades > 0], setup: {languageModel: {endpoint: "%s", model: m, maxCallsPerRun: 9}}}`, s.server.URL), 0o666))
	s.bardo(0, "thesis --config lm.yaml --repetitions 1 --set languageModel=null --set clades=1 --series=false --report json --out numeric")
	_, stderr := s.bardo(0, "gauntlet --config lm.yaml --scenario economic-clock")
	assert.Contains(t, stderr, "calls no language model")
	for line, want := range map[string]string{
		"run --set languageModel.endpoint=" + s.server.URL + " --set languageModel.model=m": "maxCallsPerRun is required",
		"run --config lm.yaml --set languageModel.endpoint=" + s.server.URL + "?key=1":      "no password or query",
		"run --config lm.yaml --set languageModel.endpoint=localhost":                       "must be a URL",
		"gauntlet --add spoken.yaml --scenario spoken":                                      "a scenario cannot have a language model",
		"verify-fix --baseline numeric --config lm.yaml":                                    "a fix cannot have a language model",
		"thesis --config lm.yaml --controls":                                                "cannot have a language model",
	} {
		_, stderr := s.bardo(2, line)
		assert.Contains(t, stderr, want)
	}
	s.bardo(0, "run --config lm.yaml --duration 1 --set languageModel=null --out none")
	assert.Equal(t, calls, s.model.calls.Load())
}
