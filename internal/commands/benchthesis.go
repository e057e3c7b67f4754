package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// The least that bardo thesis accepts.
const leastThesisRepetitions, leastThesisDays = 2, 30

// thesisWorkload is the command itself, in a folder that is then removed. With
// the default options it is the default experiment.
func thesisWorkload(o bench.Options) bench.Workload {
	config := scenarios.DefaultConfig()
	repetitions := max(leastThesisRepetitions, config.Repetitions*o.Golems/bench.DefaultOptions().Golems)
	days := max(leastThesisDays, o.Days)
	work := func(ctx context.Context) (counts bench.Counts, err error) {
		dir, err := os.MkdirTemp("", "bardo-bench-")
		if err != nil {
			return counts, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		command := newThesisCommand(&console{stdout: io.Discard, stderr: io.Discard})
		command.SilenceErrors, command.SilenceUsage = true, true
		command.SetArgs([]string{"--out", dir, "--repetitions", strconv.Itoa(repetitions), "--duration", fmt.Sprint(days), "--workers", strconv.Itoa(o.Cores())})
		if err := command.ExecuteContext(ctx); err != nil {
			// The command's advice on resuming is no use once its folder has gone.
			return counts, cmp.Or(ctx.Err(), err)
		}
		err = results.EachRun(dir, func(run record.Run) error {
			counts.Add(run.Counts)
			return nil
		})
		return counts, err
	}
	return bench.Workload{
		Name: "thesis", Cores: o.Cores(),
		Size: fmt.Sprintf("%d runs of %d Golems × %v days", repetitions*(scenarios.FullBardo+1), config.Clades*config.GolemsPerClade, days),
		Prepare: func(ctx context.Context) (bench.Work, error) {
			return func() (bench.Counts, error) { return work(ctx) }, nil
		},
	}
}
