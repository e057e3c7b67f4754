package commands

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestARunThatPanicsIsRecordedAndTheRestGoOn(t *testing.T) {
	s := &simulation{console: &console{stdout: io.Discard, stderr: io.Discard}}
	command := &cobra.Command{Use: "run"}
	s.register(command)
	s.out, s.workers = filepath.Join(t.TempDir(), "it's"), 1
	s.record = func(folder *results.Folder, runID string, simulate func(agents.Output) (record.Run, error)) error {
		return folder.Record(runID, func(out agents.Output) (record.Run, error) {
			if runID == "rep1-arm7" {
				out.Snapshot = func(record.Snapshot) { panic("out of order") }
			}
			return simulate(out)
		})
	}
	config := scenarios.DefaultConfig()
	config.Repetitions, config.DurationDays, config.Clades, config.GolemsPerClade = 4, 0.5, 1, 1
	command.RunE = func(*cobra.Command, []string) error {
		return s.conduct(t.Context(), config, oneArm(scenarios.FullBardo))
	}
	classifyErrors(command)
	err := command.RunE(command, nil)
	assert.Equal(t, statusFailed, s.exit(command, err))
	require.ErrorContains(t, err, "the run rep1-arm7 failed: the simulation panicked: out of order")
	require.ErrorContains(t, err, "3 of 4 runs are saved")

	var failure results.Failure
	data, err := os.ReadFile(filepath.Join(s.out, "failures", "rep1-arm7.json"))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &failure))
	assert.Contains(t, failure.Error, "failure_test.go")
	assert.Regexp(t, `^bardo inspect --results '.*it'\\''s' --run rep1-arm7$`, failure.Command)

	// That command simulates the very run, which this time has no fault put into it.
	var stdout bytes.Buffer
	require.Equal(t, statusDone, Execute(t.Context(), []string{"inspect", "--results", s.out, "--run", "rep1-arm7", "--json"}, &stdout, io.Discard))
	s.record = nil
	require.NoError(t, command.RunE(command, nil))
	runs, err := results.ReadRuns(s.out)
	require.NoError(t, err)
	assert.Contains(t, stdout.String(), runs[1].Digest)
	assert.NoDirExists(t, filepath.Join(s.out, "failures"))
}

func TestWorkThatIgnoresAnInterruptIsLeftBehind(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	err := promptly(ctx, func() error {
		interrupt()
		<-t.Context().Done()
		return nil
	})
	require.ErrorIs(t, err, context.Canceled)
}
