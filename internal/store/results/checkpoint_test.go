package results_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

const longRunID = "rep0-arm7"

// longRun is a plan of one run in a folder, which can be stopped and taken up again.
type longRun struct {
	testing.TB
	dir      string
	manifest results.Manifest
	market   *market.Market
	setup    agents.Setup
	// first is the first barrier of the latest attempt, and notes is what it said.
	first sim.Tick
	notes string
}

func newLongRun(t testing.TB, change func(*scenarios.Config)) *longRun {
	config := scenarios.DefaultConfig()
	config.Repetitions, config.DurationDays, config.Clades, config.GolemsPerClade = 1, 3, 1, 2
	config.Model.Clocks.HayflickTicks = market.TicksPerDay
	change(&config)
	plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
	require.NoError(t, err)
	r := &longRun{TB: t, dir: t.TempDir(), manifest: results.NewManifest("run", plan, results.Tape{Path: config.Tape}, true)}
	r.market, r.setup, err = plan.Recipe(longRunID)
	require.NoError(t, err)
	return r
}

func (r *longRun) file(suffix string) string { return filepath.Join(r.dir, "parts", longRunID+suffix) }

// attempt calls atBarrier before each chance of a checkpoint. If the run ends, it returns the final files.
func (r *longRun) attempt(every time.Duration, atBarrier func(now sim.Tick, interrupt func())) (files [][]byte, err error) {
	folder, err := results.Open(r.dir, r.manifest, results.Shard{})
	require.NoError(r, err)
	defer func() { require.NoError(r, folder.Close()) }()
	ctx, interrupt := context.WithCancel(r.Context())
	defer interrupt()
	r.first, r.notes = 0, ""
	checkpoints := results.Checkpoints{Every: every, Note: func(format string, args ...any) { r.notes += fmt.Sprintf(format+"\n", args...) }}
	err = checkpoints.Record(ctx, folder, longRunID, func(out agents.Output) (run record.Run, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v", cause)
			}
		}()
		out.Progress = func(now sim.Tick) {
			if r.first == 0 {
				r.first = now
			}
			atBarrier(now, interrupt)
		}
		run.RunID = longRunID
		run.Outcome, err = agents.Simulate(ctx, r.market, r.setup, 2, out)
		return run, err
	})
	if err != nil {
		return nil, err
	}
	left, err := filepath.Glob(r.file(".[sr]*"))
	require.Empty(r, left, err)
	err = folder.Assemble(ctx)
	for _, name := range []string{"runs.jsonl", "series.parquet", "generations.parquet"} {
		data, readErr := os.ReadFile(filepath.Join(r.dir, name))
		files, err = append(files, data), errors.Join(err, readErr)
	}
	return files, err
}

func (r *longRun) finish() [][]byte {
	files, err := r.attempt(time.Hour, func(sim.Tick, func()) {})
	require.NoError(r, err)
	return files
}

func (r *longRun) interruptAt(tick sim.Tick) {
	_, err := r.attempt(time.Nanosecond, func(now sim.Tick, interrupt func()) {
		if now == tick {
			interrupt()
		}
	})
	require.ErrorIs(r, err, context.Canceled)
}

func TestAnInterruptedRunGoesOnToTheSameFiles(t *testing.T) {
	want, r := newLongRun(t, asItIs).finish(), newLongRun(t, asItIs)
	r.interruptAt(1080)
	assert.Equal(t, "rep0-arm7 is saved as far as day 0.5.\n", r.notes)
	r.interruptAt(4860)
	assert.Equal(t, sim.Tick(1620), r.first)
	assert.Equal(t, want, r.finish())
	assert.Equal(t, sim.Tick(5400), r.first)
	assert.Equal(t, "rep0-arm7 goes on from its checkpoint at day 2.25.\n", r.notes)
}

func TestRowsBeyondTheCheckpointAreNotReportedTwice(t *testing.T) {
	// A row at every tick is more than the log holds in memory.
	dense := func(c *scenarios.Config) { c.DurationDays, c.GolemsPerClade, c.MeasurementIntervalTicks = 8.5, 1, 1 }
	want, r := newLongRun(t, dense).finish(), newLongRun(t, dense)
	r.interruptAt(540)
	before, err := os.Stat(r.file(".rows"))
	require.NoError(t, err)
	_, err = r.attempt(time.Hour, func(now sim.Tick, _ func()) {
		if now == r.market.Ticks() {
			panic("killed")
		}
	})
	require.EqualError(t, err, "killed")
	after, err := os.Stat(r.file(".rows"))
	require.NoError(t, err)
	require.Greater(t, after.Size(), before.Size())

	assert.Equal(t, want, r.finish())
	assert.Equal(t, sim.Tick(1080), r.first)
}

func TestAShortRunWritesNoCheckpoint(t *testing.T) {
	r := newLongRun(t, asItIs)
	_, err := r.attempt(time.Hour, func(sim.Tick, func()) {
		assert.NoFileExists(t, r.file(".state"))
		assert.NoFileExists(t, r.file(".rows"))
	})
	require.NoError(t, err)
	assert.Empty(t, r.notes)
}

func TestACheckpointThatCannotBeTrustedIsSetAside(t *testing.T) {
	rewrite := func(suffix string, change func([]byte) []byte) func(*longRun) {
		return func(r *longRun) {
			data, err := os.ReadFile(r.file(suffix))
			require.NoError(r, err)
			require.NoError(r, os.WriteFile(r.file(suffix), change(data), 0o666))
		}
	}
	flip := func(data []byte) []byte {
		// One bit is too few: in a compressed stream it may only choose another copy of the same bytes.
		for i := range 64 {
			data[len(data)/2+i] ^= 0xff
		}
		return data
	}
	cut := func(data []byte) []byte { return data[:len(data)-1] }
	want := newLongRun(t, asItIs).finish()
	for _, c := range []struct {
		name, note string
		spoil      func(*longRun)
	}{
		{"part of the state", ".state is damaged", rewrite(".state", flip)},
		{"the state cut short", ".state is damaged", rewrite(".state", cut)},
		{"an empty state", ".state is damaged", rewrite(".state", func([]byte) []byte { return nil })},
		{"part of the rows", ".rows is damaged", rewrite(".rows", flip)},
		{"the rows cut short", ".rows is damaged", rewrite(".rows", cut)},
		{"no rows", ".rows", func(r *longRun) { require.NoError(r, os.Remove(r.file(".rows"))) }},
		{"another build", "is from another build", func(r *longRun) { r.manifest.Build.Version = "v9.9.9" }},
		{"another plan", "is from another plan", func(r *longRun) {
			other := newLongRun(r, func(c *scenarios.Config) { c.Seed++ })
			other.interruptAt(1080)
			for _, suffix := range []string{".state", ".rows"} {
				require.NoError(r, os.Rename(other.file(suffix), r.file(suffix)))
			}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newLongRun(t, asItIs)
			r.interruptAt(1080)
			c.spoil(r)
			got, err := r.attempt(time.Hour, func(sim.Tick, func()) { assert.FileExists(t, r.file(".state.aside")) })
			require.NoError(t, err)
			assert.Equal(t, want, got)
			assert.Equal(t, sim.Tick(540), r.first)
			assert.Contains(t, r.notes, "warning: rep0-arm7 starts afresh")
			assert.Contains(t, r.notes, c.note)
		})
	}
}

func TestARunOutlivesACheckpointThatCannotBeWritten(t *testing.T) {
	want, r := newLongRun(t, asItIs).finish(), newLongRun(t, asItIs)
	got, err := r.attempt(time.Nanosecond, func(sim.Tick, func()) { require.NoError(t, os.MkdirAll(r.file(".rows"), 0o777)) })
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, 1, strings.Count(r.notes, "warning: rep0-arm7 takes no more checkpoints"), r.notes)
}
