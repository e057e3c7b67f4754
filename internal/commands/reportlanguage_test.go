//go:build integration

package commands_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAReportAndABundleCallNoLanguageModel(t *testing.T) {
	s := newLanguageSession(t)
	stdout, _ := s.bardo(0, "run --config lm.yaml --duration 1 --out lm")
	consulted, _ := s.consulted("lm")
	assert.Contains(t, stdout, "A language model answered")
	assert.Equal(t, consulted.Total().Made, s.model.calls.Load(), "the timeline's second simulation must replay")
	assert.FileExists(t, "lm/lineage.json")
	s.server.Close()

	report, _ := s.bardo(0, "report --results lm --format md --bundle lm.zip")
	assert.Contains(t, report, "| Language model | fickle |")
	assert.Contains(t, report, "```sh\nbardo verify --results results\n```")
	assert.NotContains(t, report, "127.0.0.1")
	require.NoError(t, os.RemoveAll("lm"))
	s.bardo(0, "verify --results lm.zip")
}
