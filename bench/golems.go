package bench

import (
	"context"
	"runtime"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// measureGolems times one run of Full Bardo on the default synthetic market,
// from making the population to the last metric. The market is ready before.
func measureGolems(ctx context.Context, o Options) (Result, error) {
	plan, err := o.plan()
	if err != nil {
		return Result{}, err
	}
	result := Result{Workload: "golems", Unit: "Golem-tick", Cores: min(runtime.GOMAXPROCS(0), plan.Config().Clades)}
	if o.Workers > 0 {
		result.Cores = min(result.Cores, o.Workers)
	}
	// A run works out only the rows that somebody takes.
	measured := agents.Output{Snapshot: func(record.Snapshot) {}, Generation: func(record.Generation) {}}
	err = plan.Stream(ctx, plan.RunIDs(), result.Cores, func(_ string, simulate func(agents.Output) (record.Run, error)) error {
		return result.measure(func() (int64, error) {
			run, err := simulate(measured)
			return run.Counts.GolemTicks, err
		})
	})
	return result, err
}
