package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

// simulation is a command that carries out one experiment.
type simulation struct {
	*console
	configFlags
	command *cobra.Command
	// choose sets the request's kind and configuration, from the command's own flags and arguments.
	choose  func(args []string) error
	request experiment.Request
	dryRun  bool
	// trace is the --trace of bardo run, if it was given.
	trace *results.Trace
}

func simulations(c *console) []*simulation {
	return []*simulation{newThesis(c), newAblation(c), newCompare(c), newRun(c), newSweep(c), newTune(c)}
}

// register adds the flags that every simulation has, after the command's own.
func (s *simulation) register() *simulation {
	command, flags, request := s.command, s.command.Flags(), &s.request
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := s.read(command.Context(), args); err != nil {
			return err
		}
		return s.run(command.Context())
	}
	s.configFlags.register(command)
	registerWorkers(command, &s.runner.Workers)
	flags.StringVar(&request.Dir, "out", "", "results folder `DIR` (default: one under eval-results/, named for the plan)")
	flags.Func("shard", "simulate only part `I/N` of the runs, with I from 0; 'bardo merge' joins the parts", request.Shard.Set)
	flags.BoolVar(&request.Series, "series", true, "write series.parquet; --series=false saves time and disk")
	flags.Func("profile", "simulate afresh, and leave a profile of one `KIND` with the results: cpu, mem or trace", func(kind string) error {
		request.Profile = kind
		return experiment.CheckProfile(kind)
	})
	s.registerPage(command)
	s.registerVerbose(command)
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the runs and an estimate of time, disk and calls to a language model; write nothing")
	command.MarkFlagsMutuallyExclusive("shard", "profile")
	return s
}

// read completes the request, once the flags are parsed.
func (s *simulation) read(ctx context.Context, args []string) error {
	// A folder that exists keeps its version of the model. Whatever else is wrong with it is said when it is opened.
	if earlier, err := results.ReadManifest(s.request.Dir); err == nil && s.request.Dir != "" {
		s.defaults = []scenarios.Setting{{Key: "modelVersion", Value: strconv.Itoa(earlier.ModelVersion), Origin: s.request.Dir, Default: true}}
	}
	if err := s.choose(args); err != nil {
		return fault.Input(err)
	}
	return s.useNode(ctx, s.runner, s.request.Kind, &s.request.Config)
}

func (s *simulation) run(ctx context.Context) (err error) {
	if s.dryRun {
		f, err := fault.RunCancellable(ctx, func() (*experiment.Forecast, error) { return s.runner.Forecast(ctx, s.request) })
		if err != nil {
			return err
		}
		return s.tell(f, report.DryRun(f))
	}
	if s.trace != nil {
		s.request.Trace = s.trace.Write
		defer func() { err = errors.Join(err, s.trace.Close()) }()
	}
	outcome, err := s.runner.Run(ctx, s.request)
	switch {
	case err != nil:
		return err
	case outcome.Conclusion == nil:
		return s.printShard(outcome.Job)
	}
	return s.publish(ctx, outcome.Conclusion)
}

func (c *console) printShard(job *experiment.Job) error {
	layout := job.Plan.Layout()
	runs := len(job.Shard.RunIDs(layout))
	done := struct {
		Shard  int `json:"shard"`
		Shards int `json:"shards"`
		// Runs of the plan's PlanRuns are the shard's.
		Runs     int    `json:"runs"`
		PlanRuns int    `json:"planRuns"`
		Results  string `json:"results"`
		Folder   string `json:"folder"`
		Headline string `json:"headline"`
	}{
		job.Shard.Index, job.Shard.Count, runs, layout.Runs(), job.Dir, job.Dir,
		fmt.Sprintf("Shard %s is done: its %d of the plan's %d runs are in %s.", job.Shard, runs, layout.Runs(), job.Dir),
	}
	return c.print(done, func(w io.Writer) {
		fmt.Fprintf(w, "%s\nWhen every shard is done, 'bardo merge' joins them.\n", done.Headline)
	})
}

// publish leaves a finished folder's page, and prints its conclusion.
func (c *console) publish(ctx context.Context, found *experiment.Conclusion) error {
	page, err := fault.RunCancellable(ctx, func() (string, error) { return c.leavePage(found), nil })
	if err != nil {
		return fault.Advise(err, "the results are saved in "+found.Dir+". 'bardo report' makes their page")
	}
	return c.printConclusion(found.Report, found, page)
}

// printConclusion prints the answer under --json. The page may be empty.
func (c *console) printConclusion(answer any, found *experiment.Conclusion, page string) error {
	detail := report.Brief
	if c.verbose {
		detail = report.Summary
	}
	summary, err := report.Of(found, detail)
	if err != nil {
		return err
	}
	defer c.warnAll(found.Warnings)
	return c.print(answer, func(w io.Writer) {
		_ = summary.WriteText(w)
		fmt.Fprintf(w, "\nDigest  %s\nResults %s\n", found.Digest, found.Dir)
		if page != "" {
			fmt.Fprintf(w, "Report  %s\n", page)
		}
		if !c.verbose {
			fmt.Fprintln(w, "Add --verbose for the whole summary.")
		}
	})
}
