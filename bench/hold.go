package bench

import (
	"context"

	"github.com/bardo-sim/bardo/bench/internal/hold"
	"github.com/bardo-sim/bardo/sim"
)

// holdEvents is enough for a steady figure, and takes a fraction of a second.
const holdEvents = 10_000_000

// measureHold times the kernel alone, on the hold model.
func measureHold(ctx context.Context) (Result, error) {
	model := hold.NewModel()
	run, now := hold.Kernel(model), sim.Tick(hold.WarmUpTicks)
	run(now)
	model.Handled = 0
	result := Result{Workload: "hold", Unit: "event", Cores: 1}
	err := result.measure(func() (int64, error) {
		for model.Handled < holdEvents && ctx.Err() == nil {
			now += hold.MaxDelay
			run(now)
		}
		return model.Handled, ctx.Err()
	})
	return result, err
}
