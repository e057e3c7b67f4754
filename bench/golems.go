package bench

import (
	"context"
	"fmt"
	"sync"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// population is a workload of Full Bardo on the default synthetic market.
type population struct {
	name                string
	runs, clades, cores int
	days                float64
	// batch gives each core whole runs, as an experiment does. Otherwise the cores share one run at a time.
	batch bool
}

func (p population) workload() Workload {
	config := scenarios.DefaultConfig()
	config.Clades, config.DurationDays, config.Repetitions = p.clades, p.days, p.runs
	plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
	w := Workload{Name: p.name, Size: english.Sprintf("%d Golems × %v days", p.clades*config.GolemsPerClade, p.days)}
	if err != nil {
		w.Refusal = fmt.Errorf("cannot measure %s: %w", p.name, err)
	}
	if p.runs > 1 {
		w.Size = english.Sprintf("%d runs of %s", p.runs, w.Size)
	}
	if p.batch {
		w.Cores = min(p.cores, p.runs)
		w.Prepare = func(ctx context.Context) (Work, error) { return inBatch(ctx, plan, w.Cores), nil }
	} else {
		w.Cores = min(p.cores, p.clades)
		w.Prepare = func(ctx context.Context) (Work, error) { return inTurn(ctx, plan, w.Cores) }
	}
	return w
}

// measured takes every row, since a run works out only those that somebody does.
func measured() agents.Output {
	return agents.Output{Snapshot: func(record.Snapshot) {}, Generation: func(record.Generation) {}}
}

// inTurn times each run from making the population to the last metric. The markets are ready before.
func inTurn(ctx context.Context, plan *scenarios.Plan, cores int) (Work, error) {
	var runs []func() (record.Outcome, error)
	for _, id := range plan.RunIDs() {
		market, setup, err := plan.Recipe(id)
		if err != nil {
			return nil, err
		}
		runs = append(runs, func() (record.Outcome, error) { return agents.Simulate(ctx, market, setup, cores, measured()) })
	}
	return func() (counts Counts, _ error) {
		for _, simulate := range runs {
			outcome, err := simulate()
			if err != nil {
				return counts, err
			}
			counts.Add(outcome.Counts)
		}
		return counts, nil
	}, nil
}

// inBatch times the markets too, which the pool of workers makes as it goes.
func inBatch(ctx context.Context, plan *scenarios.Plan, cores int) Work {
	return func() (counts Counts, _ error) {
		var mutex sync.Mutex
		err := plan.Stream(ctx, plan.RunIDs(), cores, func(_ string, simulate func(agents.Output) (record.Run, error)) error {
			run, err := simulate(measured())
			mutex.Lock()
			defer mutex.Unlock()
			counts.Add(run.Counts)
			return err
		})
		return counts, err
	}
}
