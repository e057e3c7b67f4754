package commands

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8/decor"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

const barStep = 100 * time.Millisecond

// stream simulates runs into a sink under a progress bar, which is drawn only
// on a terminal. The bar counts ticks, so that it moves within one long run.
func (c *console) stream(ctx context.Context, plan *scenarios.Plan, runIDs []string, workers uint16, sink scenarios.Sink) error {
	if len(runIDs) == 0 {
		return nil
	}
	var finished atomic.Int64
	label := decor.Any(func(decor.Statistics) string { return fmt.Sprintf("%d of %d runs", finished.Load(), len(runIDs)) })
	ticks := c.labelledCounter(label, 0, plan.Ticks(runIDs))
	defer ticks.close()

	// Each step of the bar wakes its goroutine, so the ticks are gathered into a few steps a second.
	var passed, shown atomic.Int64
	catchUp := func() { ticks.bar.IncrInt64(passed.Swap(0)) }
	began := time.Now()
	defer catchUp()

	return plan.Stream(ctx, runIDs, int(workers), func(runID string, simulate func(agents.Output) (record.Run, error)) error {
		err := sink(runID, func(out agents.Output) (record.Run, error) {
			var counted sim.Tick
			out.Progress = func(now sim.Tick) {
				passed.Add(int64(now - counted))
				counted = now
				if slot := int64(time.Since(began) / barStep); shown.Swap(slot) != slot {
					catchUp()
				}
			}
			return simulate(out)
		})
		if err == nil {
			finished.Add(1)
		}
		return err
	})
}
