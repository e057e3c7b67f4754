//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis"
)

// small makes each command as cheap as it allows, on another seed than the page's.
func small(args []string) []string {
	const seats = " --set clades=1 --set golemsPerClade=1"
	more := map[string]string{
		"run":      "--repetitions 3 --duration 2" + seats,
		"thesis":   "--repetitions 2 --duration 30 --report json" + seats,
		"ablation": "--repetitions 2 --report json" + seats,
		"tune":     "--repetitions 1 --duration 2 --trials 2 --holdout 2 --folds 1 --set model.clocks.hayflickTicks=1000 --report json" + seats,
		"sweep":    "--repetitions 2 --duration 2 --vary clades=1,2 --report json",
	}[args[0]]
	switch {
	case args[0] == "gauntlet":
		args = strings.Fields("gauntlet --scenario economic-clock --out gauntlet")
	case args[1] == "experiments/crowd.yaml":
		more = "--repetitions 2 --duration 2 --set clades=1 --report json"
	}
	return append(args, strings.Fields(more+" --seed 7")...)
}

func TestEveryTableAndFigureOfThePageIsWritten(t *testing.T) {
	docs, out := t.TempDir(), t.TempDir()
	program := filepath.Join(out, "learner")
	built, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../../examples/learner").CombinedOutput()
	require.NoError(t, err, string(built))
	l := &lab{bardo: program, learner: program, experiments: must(filepath.Abs("../../../experiments")), data: out, out: out, adapt: small}
	for _, tape := range []string{"binance.parquet", "pool.parquet"} {
		require.NoError(t, l.execute(program, "tape synth base --duration 61 --out "+tape))
	}
	places := regexp.MustCompile(`(?s)(<!--\w+-->).*?(<!--end-->)`)
	page, blank := filepath.Join(docs, "findings.md"), places.ReplaceAll(must(os.ReadFile("../../../docs/findings.md")), []byte("$1$2"))
	require.NoError(t, os.WriteFile(page, blank, 0o666))

	l.rewrite(docs)

	written := must(os.ReadFile(page))
	assert.Equal(t, string(blank), string(places.ReplaceAll(written, []byte("$1$2"))), "the prose is left alone")
	for _, place := range places.FindAllString(string(written), -1) {
		assert.Regexp(t, `\d`, place)
		assert.NotRegexp(t, `NaN|Inf\b|%!`, place)
	}
	figures := regexp.MustCompile(`\((\w+\.svg)\)`).FindAllSubmatch(written, -1)
	require.NotEmpty(t, figures)
	for _, name := range figures {
		assert.FileExists(t, filepath.Join(docs, string(name[1])))
	}
}

func TestAnAmountIsWrittenWithHalfItsInterval(t *testing.T) {
	assert.Equal(t, "−3,028 ±262", within(-3028.2, &analysis.Interval{-3290, -2766}, 1, 0))
	assert.Equal(t, "+1.5 ±0.5", within(0.015, &analysis.Interval{0.01, 0.02}, 100, 1))
}
