package experiment

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestARunThatPanicsIsRecordedAndTheRestGoOn(t *testing.T) {
	x, births := Runner{Workers: 1}.Quiet(), 0
	request := Request{Kind: OneArm(scenarios.FullBardo), Config: scenarios.DefaultConfig(), Dir: filepath.Join(t.TempDir(), "it's")}
	request.Config.Repetitions, request.Config.DurationDays, request.Config.Clades, request.Config.GolemsPerClade = 4, 0.5, 1, 1
	request.Trace = func(e record.Event) {
		if e.Kind == "birth" && e.Tick == 0 {
			if births++; births == 2 {
				panic("out of order")
			}
		}
	}
	_, err := x.Run(t.Context(), request)
	require.ErrorContains(t, err, "the run rep1-arm7 failed: the simulation panicked: out of order")
	require.ErrorContains(t, err, "3 of 4 runs are saved")
	assert.False(t, fault.IsInput(err))

	failure, err := results.ReadBeside[results.Failure](request.Dir, "failures/rep1-arm7.json")
	require.NoError(t, err)
	assert.Contains(t, failure.Error, "failure_test.go")
	assert.Regexp(t, `^bardo inspect --results '.*it'\\''s' --run rep1-arm7$`, failure.Command)

	// That command simulates the very run, which this time has no fault put into it.
	alone, err := x.Inspect(t.Context(), Source{Dir: request.Dir}, "rep1-arm7", "c0-s0", "")
	require.NoError(t, err)
	request.Trace = nil
	outcome, err := x.Run(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, outcome.Conclusion.Runs[1].Digest, alone.Digest)
	assert.NoDirExists(t, filepath.Join(request.Dir, "failures"))
}
