package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const ballastBytes = 48 << 20

// experiment is a simulation of several arms that ends in verdicts.
type experiment struct{ simulation }

func (e *experiment) register(command *cobra.Command) {
	e.simulation.register(command)
	e.page.register(command)
	e.registerDryRun(command)
}

// conduct simulates a plan, and then records and prints its conclusion.
func (s *simulation) conduct(ctx context.Context, config scenarios.Config, newPlan planner) error {
	err := promptly(ctx, func() error { return s.carryOut(ctx, config, newPlan) })
	if errors.Is(err, context.Canceled) {
		return s.withAdvice(err)
	}
	return err
}

func (s *simulation) carryOut(ctx context.Context, config scenarios.Config, newPlan planner) (err error) {
	if s.dryRun {
		p, err := s.prepare(ctx, config, newPlan)
		if err != nil {
			return err
		}
		return s.printDryRun(ctx, p)
	}
	plan, folder, err := s.open(ctx, config, newPlan)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	// Small runs leave so little alive that the collector would start after every few of them.
	// Memory that is never touched spaces it out, and unlike GOGC does not multiply a large heap.
	if plan.Layout().Runs() > 1 {
		defer runtime.KeepAlive(make([]byte, ballastBytes))
	}
	runs, err := s.complete(ctx, plan, folder)
	if err != nil {
		return err
	}
	if !s.shard.Whole() {
		return s.printShard(folder)
	}
	return s.withAdvice(s.publish(folder, runs))
}

// publish concludes an assembled folder, and records and prints its report.
func (c *console) publish(folder *results.Folder, runs []record.Run) error {
	found, err := conclude(folder.Dir(), folder.Manifest(), runs)
	if err != nil {
		return err
	}
	again := folder.Manifest().CompletedAt != nil
	if err := folder.Finish(found.report); err != nil {
		return err
	}
	page := c.leavePage(folder, found.report, runs, again)
	defer c.warnAll(found.fresh)
	return c.print(found.report, func(w io.Writer) {
		_ = found.summary(w)
		fmt.Fprintf(w, "\nDigest  %s\nResults %s\n", results.DigestOf(found.report), folder.Dir())
		if page != "" {
			fmt.Fprintf(w, "Report  %s\n", page)
		}
	})
}
