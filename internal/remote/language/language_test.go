package language

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const key = "sk-not-a-real-key"

func serve(t *testing.T, retries int, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	var config scenarios.LanguageModel
	config.SetDefaults()
	config.Endpoint, config.Model, config.Retries = server.URL+"/v1", "m", retries
	return NewClient(config, key, func(string) {})
}

func saying(content string) string {
	quoted, _ := json.Marshal(content)
	return fmt.Sprintf(`{"choices": [{"message": {"content": %s}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}`, quoted)
}

const calm = `{"pleasure": 0.5, "arousal": -1, "dominance": 0}`

var appraisal = record.Question{ID: "c0-s0-g0-q1", Purpose: record.Appraising, Prompt: "How do you feel?"}

func TestABadReplyIsAFlawAndNoAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		purpose record.Purpose
		body    string
		want    record.Flaw
	}{
		"plain":               {record.Appraising, saying(calm), ""},
		"fenced":              {record.Appraising, saying("```json\n" + calm + "\n```\n"), ""},
		"prose":               {record.Appraising, saying("I feel fine."), record.Malformed},
		"an axis missing":     {record.Appraising, saying(`{"pleasure": 0, "arousal": 0}`), record.Malformed},
		"an axis too far":     {record.Appraising, saying(`{"pleasure": 0, "arousal": 0, "dominance": 7}`), record.Malformed},
		"half a review":       {record.Reviewing, saying(`{"whatWorked": "Nothing."}`), record.Malformed},
		"another shape":       {record.Dreaming, saying(`{"rules": []}`), record.Malformed},
		"not JSON at all":     {record.Dreaming, "<html>", record.Malformed},
		"half a response":     {record.Dreaming, `{"choices": [`, record.Malformed},
		"no hypotheses":       {record.Dreaming, saying(`{"hypotheses": []}`), record.Empty},
		"no words":            {record.Dreaming, saying(" \n"), record.Empty},
		"no choices":          {record.Dreaming, `{"choices": []}`, record.Empty},
		"no body":             {record.Dreaming, "", record.Empty},
		"cut off":             {record.Appraising, strings.Replace(saying(calm), "stop", "length", 1), record.Oversized},
		"too many words":      {record.Appraising, saying(calm + strings.Repeat(" ", maxReplyBytes)), record.Oversized},
		"too large a body":    {record.Appraising, saying(strings.Repeat("a", 2*maxResponseBytes)), record.Oversized},
		"declined":            {record.Dreaming, `{"choices": [{"message": {"content": null, "refusal": "No."}}]}`, record.Refused},
		"filtered":            {record.Appraising, strings.Replace(saying(calm), "stop", "content_filter", 1), record.Refused},
		"filtered beforehand": {record.Dreaming, `{"error": {"code": "content_filter", "message": "No."}}`, record.Refused},
	} {
		e, err := serve(t, 0, func(w http.ResponseWriter, _ *http.Request) {
			if strings.HasPrefix(c.body, `{"error"`) {
				w.WriteHeader(http.StatusBadRequest)
			}
			fmt.Fprint(w, c.body)
		}).call(t.Context(), record.Question{Purpose: c.purpose, Prompt: "?"})
		require.NoError(t, err, name)
		reply, answer := e.Reply, e.Answer
		assert.Equal(t, c.want, answer.Flaw, name)
		assert.Positive(t, answer.InputTokens, "%s is paid for", name)
		assert.LessOrEqual(t, len(reply), maxReplyBytes, name)
		if c.want == "" {
			assert.Equal(t, record.Answer{InputTokens: 7, OutputTokens: 3, Feeling: &record.Feeling{Pleasure: 0.5, Arousal: -1}}, answer, name)
		} else {
			assert.True(t, answer.Feeling == nil && answer.Narrative == nil && answer.Proposals == nil, name)
		}
	}
}

func TestAModelsWordsAreKeptToOneLine(t *testing.T) {
	answer := forms[record.Reviewing].read(`{"whatWorked": "a\n\n# b\u001b[2J", "whatFailed": " c ", "hindsight": "d"}`)
	assert.Equal(t, &record.Narrative{WhatWorked: "a # b [2J", WhatFailed: "c", Hindsight: "d"}, answer.Narrative)
}

func TestADreamsSchemaHoldsAModelToTheGrammarAndTheNumberAskedFor(t *testing.T) {
	var schema struct {
		Properties struct {
			Hypotheses struct {
				MaxItems int
				Items    struct {
					Properties struct{ Rule struct{ Pattern string } }
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(dreamSchema("Imagine. Propose at most 12.\n")), &schema))
	assert.Equal(t, 12, schema.Properties.Hypotheses.MaxItems)
	pattern := regexp.MustCompile(schema.Properties.Hypotheses.Items.Properties.Rule.Pattern)
	for _, claim := range grimoire.Conclusions() {
		for probe := range market.Probe(market.Probes) {
			claim.When = 0
			for i := range grimoire.MaxConditions {
				claim.When = claim.When.With((probe+market.Probe(i))%market.Probes, market.Low+market.Level(i%3))
				assert.Regexp(t, pattern, claim.String())
			}
		}
	}
	for _, rule := range []string{"buy low", "when gas high then price up in 7 ticks", "when luck high then exit guard"} {
		assert.NotRegexp(t, pattern, rule)
	}
}

func TestRateLimitsAndTimeoutsAreTriedAgainAndThenStop(t *testing.T) {
	var calls atomic.Int64
	limited := func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer "+key, r.Header.Get("Authorization"))
		if calls.Add(1) <= 2 {
			w.Header().Set("Retry-After", "0")
			http.Error(w, `{"error": {"message": "slow down, `+key+`"}}`, http.StatusTooManyRequests)
			return
		}
		fmt.Fprint(w, saying(calm))
	}
	_, err := serve(t, 1, limited).call(t.Context(), appraisal)
	require.ErrorIs(t, err, ErrNoAnswer)
	assert.ErrorContains(t, err, "slow down, [key]")

	calls.Store(0)
	e, err := serve(t, 2, limited).call(t.Context(), appraisal)
	require.NoError(t, err)
	assert.NotNil(t, e.Answer.Feeling)

	calls.Store(0)
	stalling := serve(t, 1, func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		fmt.Fprint(w, `{"choices": [`)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	stalling.config.TimeoutSeconds = 0.3
	_, err = NewClient(stalling.config, key, nil).call(t.Context(), appraisal)
	require.ErrorIs(t, err, ErrNoAnswer)
	assert.EqualValues(t, 2, calls.Load())

	calls.Store(0)
	_, err = serve(t, 5, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		http.Error(w, "<html>", http.StatusUnauthorized)
	}).call(t.Context(), appraisal)
	assert.ErrorContains(t, err, "401")
	assert.EqualValues(t, 1, calls.Load(), "asking again would not help")
}

func TestAnErrorThatIsSentAsASuccessIsNoReply(t *testing.T) {
	for _, body := range []string{
		`{"error": {"code": 429, "message": "the provider is busy"}}`,
		`{"error": "the provider is busy"}`,
		`{"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": {"message": "the provider is busy"}}]}`,
	} {
		_, err := serve(t, 0, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }).call(t.Context(), appraisal)
		require.ErrorIs(t, err, ErrNoAnswer, body)
		assert.ErrorContains(t, err, "the provider is busy")
	}
}

func TestAKeyIsTakenWithoutTheSpaceAroundIt(t *testing.T) {
	config := serve(t, 0, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "refused: "+r.Header.Get("Authorization")+".", http.StatusUnauthorized)
	}).config
	for given, want := range map[string]string{key + "\r\n": "Bearer [key].", key + " ": "Bearer [key].", "": KeyVariable + " is not set"} {
		_, err := NewClient(config, given, nil).call(t.Context(), appraisal)
		assert.ErrorContains(t, err, want)
	}
}

func TestATranscriptAnswersOnceAndOutlastsATornLine(t *testing.T) {
	var calls atomic.Int64
	client := serve(t, 0, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		fmt.Fprint(w, saying(calm))
	})
	path, second := filepath.Join(t.TempDir(), "exchanges", "run.jsonl"), appraisal
	second.ID = "c0-s0-g0-q2"
	want, err := Converse(path, client)(t.Context(), appraisal)
	require.NoError(t, err)
	line, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(line, line[:20]...), 0o666))

	_, err = Replay(path)(t.Context(), second)
	require.ErrorContains(t, err, "lacks the language model's answer to c0-s0-g0-q2")
	for _, q := range []record.Question{appraisal, second} {
		_, err = Converse(path, client)(t.Context(), q)
		require.NoError(t, err)
		got, err := Replay(path)(t.Context(), q)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.EqualValues(t, 2, calls.Load())

	// An editor may drop the last line break, and that answer was paid for.
	require.NoError(t, os.WriteFile(path, line[:len(line)-1], 0o666))
	for _, ask := range []agents.Ask{Converse(path, client), Replay(path)} {
		for _, q := range []record.Question{appraisal, second} {
			_, err = ask(t.Context(), q)
			require.NoError(t, err)
		}
	}
	assert.EqualValues(t, 3, calls.Load())

	second.Prompt = "And now?"
	_, err = Converse(path, client)(t.Context(), second)
	assert.ErrorContains(t, err, "is not the one in")
}
