package commands

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

// stream simulates runs into a sink under a progress bar, which is drawn only
// on a terminal. The bar counts ticks, so that it moves within one long run.
func (c *console) stream(ctx context.Context, plan *scenarios.Plan, runIDs []string, workers uint16, sink scenarios.Sink) error {
	if len(runIDs) == 0 {
		return nil
	}
	var finished atomic.Int64
	display := mpb.New(mpb.WithOutput(c.stderr), mpb.WithWidth(40))
	bar := display.AddBar(int64(len(runIDs))*int64(market.Days(plan.Config().DurationDays)),
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Any(func(decor.Statistics) string {
			return fmt.Sprintf("%d of %d runs", finished.Load(), len(runIDs))
		})),
		mpb.AppendDecorators(decor.NewPercentage("%d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")),
	)
	defer display.Wait()
	defer bar.Abort(true)

	return plan.Stream(ctx, runIDs, int(workers), func(runID string, simulate func(agents.Output) (record.Run, error)) error {
		err := sink(runID, func(out agents.Output) (record.Run, error) {
			var shown sim.Tick
			out.Progress = func(now sim.Tick) {
				bar.IncrInt64(int64(now - shown))
				shown = now
			}
			return simulate(out)
		})
		if err == nil {
			finished.Add(1)
		}
		return err
	})
}
