package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/scenarios"
)

// The least that bardo thesis accepts.
const leastThesisRepetitions, leastThesisDays = 2, 30

// thesisWorkload is the command's work, in a folder that is then removed. With
// the default options it is the default experiment.
func thesisWorkload(o bench.Options) bench.Workload {
	config := scenarios.DefaultConfig()
	config.Repetitions = max(leastThesisRepetitions, config.Repetitions*o.Golems/bench.DefaultOptions().Golems)
	config.DurationDays = max(leastThesisDays, o.Days)
	work := func(ctx context.Context) (counts bench.Counts, err error) {
		dir, err := os.MkdirTemp("", "bardo-bench-")
		if err != nil {
			return counts, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		c := newConsole(io.Discard, io.Discard)
		c.runner.Workers = uint16(o.Cores())
		outcome, err := c.runner.Run(ctx, experiment.Request{Kind: experiment.Thesis(), Config: config, Dir: dir, Series: true})
		if err != nil {
			// The advice on resuming is no use once the folder has gone.
			return counts, cmp.Or(ctx.Err(), err)
		}
		for _, run := range outcome.Conclusion.Runs {
			counts.Add(run.Counts)
		}
		return counts, c.publish(ctx, outcome.Conclusion)
	}
	return bench.Workload{
		Name: "thesis", Cores: o.Cores(),
		Size: fmt.Sprintf("%d runs of %d Golems × %v days", config.Repetitions*(scenarios.FullBardo+1), config.Clades*config.GolemsPerClade, config.DurationDays),
		Prepare: func(ctx context.Context) (bench.Work, error) {
			return func() (bench.Counts, error) { return work(ctx) }, nil
		},
	}
}
