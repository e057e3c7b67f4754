package commands

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/pkg/profile"
	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// profiles gives each value of --profile its mode and the file that it writes.
var profiles = map[string]struct {
	mode func(*profile.Profile)
	file string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof"},
	"mem":   {profile.MemProfileAllocs, "mem.pprof"},
	"trace": {profile.TraceProfile, "trace.out"},
}

// simulation is what the simulating commands share: their flags, and the way
// from a plan to a full results folder.
type simulation struct {
	*console
	configFlags
	command string
	workers uint16
	out     string
	series  bool
	profile string
	shard   results.Shard
	// trace, if set, takes the events of every run.
	trace func(record.Event)
	// record takes a run into the folder. It is Folder.Record unless a command replaces it.
	record func(*results.Folder, string, func(agents.Output) (record.Run, error)) error
}

func (s *simulation) register(command *cobra.Command) {
	s.command, s.record = command.Name(), (*results.Folder).Record
	s.configFlags.register(command)
	flags := command.Flags()
	registerWorkers(command, &s.workers)
	flags.StringVar(&s.out, "out", "", "results folder `DIR` (default: one under eval-results/, named for the plan)")
	flags.Func("shard", "simulate only part `I/N` of the runs, with I from 0; 'bardo merge' joins the parts", s.shard.Set)
	flags.BoolVar(&s.series, "series", true, "write series.parquet; --series=false saves time and disk")
	flags.Func("profile", "simulate afresh, and leave a profile of one `KIND` with the results: cpu, mem or trace", func(kind string) error {
		if _, ok := profiles[kind]; !ok {
			return errors.New("choose cpu, mem or trace")
		}
		s.profile = kind
		return nil
	})
	command.MarkFlagsMutuallyExclusive("shard", "profile")
}

func registerWorkers(command *cobra.Command, workers *uint16) {
	command.Flags().Uint16Var(workers, "workers", 0, "simulate on `N` cores; the result is the same for any (default: all)")
}

// planner makes a plan from a configuration and its tape.
type planner func(scenarios.Config, *market.Tape) (*scenarios.Plan, error)

// loadPlan reads the tape that a configuration names, and plans runs on it.
func loadPlan(config scenarios.Config, newPlan planner) (*scenarios.Plan, results.Tape, error) {
	var tape *market.Tape
	source := results.Tape{Path: config.Tape}
	if !config.Synthetic() {
		var err error
		if tape, err = archive.Load(config.Tape); err != nil {
			if _, ok := market.Preset(config.Tape); ok {
				err = fmt.Errorf("%w. The synthetic market of that name is synthetic:%s", err, config.Tape)
			}
			return nil, source, badInput(err)
		}
		if source.Path, err = filepath.Abs(config.Tape); err != nil {
			return nil, source, err
		}
		source.Digest = new(tape.Digest())
	}
	plan, err := newPlan(config, tape)
	return plan, source, badInput(err)
}

// open plans the runs and takes their folder. Every fault in the input is found
// here, before anything is written.
func (s *simulation) open(ctx context.Context, config scenarios.Config, newPlan planner) (*scenarios.Plan, *results.Folder, error) {
	config, err := s.withMirage(ctx, config, newPlan)
	if err != nil {
		return nil, nil, err
	}
	plan, tape, err := loadPlan(config, newPlan)
	if err != nil {
		return nil, nil, err
	}
	manifest := results.NewManifest(s.command, plan, tape, s.series)
	dir := s.out
	if dir == "" {
		dir = manifest.DefaultDir()
	}
	if take, ok := ctx.Value(planTaker{}).(func(planned)); ok {
		take(planned{plan, manifest, dir})
		return nil, nil, errOnlyPlanned
	}
	folder, err := results.OpenShard(dir, manifest, s.shard)
	if err != nil {
		return nil, nil, badInput(err)
	}
	s.warnAll(plan.Warnings())
	return plan, folder, nil
}

// complete simulates the runs that the folder lacks, and returns all the plan's.
// A shard assembles nothing, and returns none.
func (s *simulation) complete(ctx context.Context, plan *scenarios.Plan, folder *results.Folder) ([]record.Run, error) {
	all := folder.RunIDs()
	pending := all
	// A trace or a profile can only come from a run that is simulated now.
	if s.trace == nil && s.profile == "" {
		pending = folder.Missing(all)
	}
	if kept := len(all) - len(pending); kept > 0 {
		s.note("%d of %d runs are already in %s, and are not simulated again.", kept, len(all), folder.Dir())
	}
	if kind, ok := profiles[s.profile]; ok {
		defer s.note("The profile is %s.", filepath.Join(folder.Dir(), kind.file))
		defer profile.Start(kind.mode, profile.ProfilePath(folder.Dir()), profile.NoShutdownHook, profile.Quiet).Stop()
	}

	var runs []record.Run
	err := s.stream(ctx, plan, pending, s.workers, func(runID string, simulate func(agents.Output) (record.Run, error)) error {
		return s.record(folder, runID, func(out agents.Output) (record.Run, error) {
			out.Trace = s.trace
			return simulate(out)
		})
	})
	if err == nil && s.shard.Whole() {
		runs, err = folder.Assemble(ctx, all)
	}
	if err == nil {
		return runs, nil
	}
	advice := fmt.Sprintf("%d of %d runs are saved in %s. Run the same command again to go on", len(all)-len(folder.Missing(all)), len(all), folder.Dir())
	if errors.Is(err, context.Canceled) {
		return nil, statusError{fmt.Errorf("%w: %s", errInterrupted, advice), statusInterrupted}
	}
	return nil, fmt.Errorf("%w\n%s", err, advice)
}
