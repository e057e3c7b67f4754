package results_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

// BenchmarkCheckpoint saves Full Bardo to the disk on its fifth day, and restores it.
func BenchmarkCheckpoint(b *testing.B) {
	for _, golems := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(golems), func(b *testing.B) {
			r := newLongRun(b, func(c *scenarios.Config) {
				c.Clades, c.GolemsPerClade, c.DurationDays, c.Model = golems/4, 4, 60, agents.DefaultParams()
			})
			var saving, restoring time.Duration
			at := market.Days(5)
			r.timeCheckpoint(at)
			for b.Loop() {
				at += market.TicksPerDay / 4
				restore, save := r.timeCheckpoint(at)
				saving, restoring = saving+save, restoring+restore
			}
			state, err := os.Stat(r.file(".state"))
			require.NoError(b, err)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(state.Size())/1e6, "MB")
			b.ReportMetric(saving.Seconds()/float64(b.N), "s/save")
			b.ReportMetric(restoring.Seconds()/float64(b.N), "s/restore")
		})
	}
}

// timeCheckpoint takes up the run, saves it at one barrier, and stops it.
func (r *longRun) timeCheckpoint(at sim.Tick) (restoring, saving time.Duration) {
	folder, err := results.Open(r.dir, r.manifest, results.Shard{})
	require.NoError(r, err)
	defer func() { require.NoError(r, folder.Close()) }()
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	checkpoints := results.Checkpoints{Every: time.Nanosecond, Note: func(string, ...any) {}}
	err = checkpoints.Record(r.Context(), folder, longRunID, func(out agents.Output) (record.Run, error) {
		timed := out
		timed.Resume = func(restore func(io.Reader) error) {
			began := time.Now()
			out.Resume(restore)
			restoring = time.Since(began)
		}
		timed.Checkpoint = func(now sim.Tick, save func(context.Context, io.Writer) error) {
			if began := time.Now(); now == at && ctx.Err() == nil {
				out.Checkpoint(now, save)
				saving = time.Since(began)
				stop()
			}
		}
		_, err := agents.Simulate(ctx, r.market, r.setup, 2, timed)
		return record.Run{}, err
	})
	require.ErrorIs(r, err, context.Canceled)
	return restoring, saving
}
