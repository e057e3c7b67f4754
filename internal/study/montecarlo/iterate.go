package montecarlo

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Backtest is a run as it went, with what it takes to disturb it.
type Backtest struct {
	record.Run
	market *market.Market
	setup  agents.Setup
	script *agents.Script
}

// NewBacktest simulates a run, and takes down its decisions. With 0 workers it
// uses every core, as does Disturb.
func NewBacktest(ctx context.Context, runID string, m *market.Market, setup agents.Setup, workers int) (*Backtest, error) {
	setup.BaldwinTrials = false
	outcome, script, err := agents.Transcribe(ctx, m, setup, cmp.Or(workers, runtime.GOMAXPROCS(0)))
	return &Backtest{record.Run{RunID: runID, Outcome: outcome}, m, setup, script}, err
}

// Disturb makes the iterations of a valid configuration, and calls progress
// after each, from several goroutines. An iteration's luck depends on its number
// alone, so the result does not depend on the workers.
func (b *Backtest) Disturb(ctx context.Context, c Config, workers int, progress func()) (Result, error) {
	if reason := b.untestable(); reason != "" {
		return b.without(c, reason), nil
	}
	courses := make([]agents.Course, c.Iterations)
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(cmp.Or(workers, runtime.GOMAXPROCS(0)), c.Iterations) {
		group.Go(func() (err error) {
			for i := int(taken.Add(1)) - 1; i < c.Iterations; i = int(taken.Add(1)) - 1 {
				if courses[i], err = b.iterate(ctx, c, i); err != nil {
					return err
				}
				// A million iterations' returns would fill the memory.
				courses[i].DailyReturns = nil
				progress()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return b.conclude(c, b.script.Course(), courses), nil
}

func (b *Backtest) iterate(ctx context.Context, c Config, iteration int) (agents.Course, error) {
	if c.Iteration = iteration; !c.ClosedLoop {
		return b.script.Perform(c.Faults), ctx.Err()
	}
	setup := b.setup
	setup.Faults = &c.Faults
	_, script, err := agents.Transcribe(ctx, b.market, setup, 1)
	if err != nil {
		return agents.Course{}, err
	}
	return script.Course(), nil
}
