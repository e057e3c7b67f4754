package release_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A result is one of the folders that pin.sh stores with two repetitions.
type result struct {
	pin
	name string
	// The release gave these digests for two repetitions, and for three.
	stored, extended string
}

func eachResult(t *testing.T, test func(result)) {
	t.Helper()
	eachRelease(t, func(t *testing.T, release string) {
		commands, err := fs.Glob(packed(t, release), "*.args")
		require.NoError(t, err)
		require.NotEmpty(t, commands)
		for _, command := range commands {
			name := strings.TrimSuffix(command, ".args")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				p := unpack(t, release)
				digests := strings.Fields(p.text(name + ".digests"))
				require.Len(t, digests, 2)
				test(result{p, name, digests[0], digests[1]})
			})
		}
	})
}

// flags name the folder, and its tape, which has moved since it was stored.
func (r result) flags() string {
	if r.name == "run" {
		return " --results run --tape pool.parquet"
	}
	return " --results " + r.name
}

// command is the one that made the result.
func (r result) command(more string) string { return r.text(r.name+".args") + more }

func TestStoredResultsVerify(t *testing.T) {
	eachResult(t, func(r result) {
		assert.Equal(r, r.stored, r.digest("verify"+r.flags()))
	})
}

func TestStoredRunsAreInspected(t *testing.T) {
	eachResult(t, func(r result) {
		var last string
		walk(r.T, r.text(r.name+"/runs.jsonl"), func(path string, value any) {
			if path == ".runId" {
				last = value.(string)
			}
		})
		story, _ := r.bardo("inspect --run " + last + r.flags())
		assert.Contains(r, story, "c0-s0-g0")
	})
}

func TestUnfinishedResultsResume(t *testing.T) {
	eachResult(t, func(r result) {
		stdout, stderr := r.bardo(r.command("--repetitions 2 --report json --out " + r.name + ".unfinished"))
		assert.Regexp(r, `[1-9]\d* of \d+ runs are already in`, stderr)
		assert.Contains(r, stdout, r.stored)
	})
}

// Only the build that wrote a checkpoint can read it, so that run starts again.
func TestAnInterruptedRunResumes(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		p := unpack(t, release)
		stdout, stderr := p.bardo(p.text("interrupted.command") + "--report json --out interrupted")
		assert.Contains(t, stderr, "1 of 3 runs are already in")
		assert.Contains(t, stdout, strings.TrimSpace(p.text("interrupted.digest")))
	})
}

func TestAStoredTapeAndBundleVerify(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		p := unpack(t, release)
		assert.Equal(t, p.text("pool.digest"), p.digest("tape info pool.parquet")+"\n")
		assert.Equal(t, strings.Fields(p.text("run.digests"))[0], p.digest("verify --results bundle.zip"))
	})
}

// The first release made this run, whose dreams, appraisals and review a stand-in gave at random.
func TestAStoredTranscriptReplays(t *testing.T) {
	const folder, digest = "eval-results/run-e9f8d374d8-x1", "9582082a01bd744343432a8355cca6ec56708bb6a49eafbc47ad6a14ff933759"
	p := unpack(t, "language/a8a19d8")
	assert.Equal(t, digest, p.digest("verify --results "+folder))

	// Without --out, only the plan's fingerprint leads to the transcript.
	silent := httptest.NewServer(http.NotFoundHandler())
	defer silent.Close()
	require.NoError(t, os.Remove(filepath.Join(p.dir, folder, "runs.jsonl")))
	assert.Equal(t, digest, p.digest("run --config language.yaml --series=false --report json --set modelVersion=1 --set languageModel.endpoint="+silent.URL))
}

func TestAStoredMonteCarloIsReportedAndRepeats(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		p := unpack(t, release)
		page, _ := p.bardo("report --results run --format md")
		assert.Contains(t, page, "bardo montecarlo")

		for folder, flags := range map[string]string{"run": "--iterations 50", "closed-loop": "--iterations 3 --closed-loop"} {
			again, _ := p.bardo("montecarlo --results run --tape pool.parquet --report json --out again --json " + flags)
			got := map[string]any{}
			walk(t, again, func(path string, value any) { got[path] = value })
			walk(t, p.text(folder+"/montecarlo.json"), func(path string, value any) {
				switch value.(type) {
				case float64:
					assert.InDelta(t, value, got[path], 1e-9, "%s%s", folder, path)
				case bool:
					assert.Equal(t, value, got[path], "%s%s", folder, path)
				}
			})
		}
	})
}
