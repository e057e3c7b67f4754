package commands

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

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
	dryRun  bool
	// trace, if set, takes the events of every run.
	trace func(record.Event)
	// record takes a run into the folder. If it is nil, Folder.Record does.
	record func(*results.Folder, string, func(agents.Output) (record.Run, error)) error
	// tally is nil until there is a folder.
	tally atomic.Pointer[tally]
}

func (s *simulation) register(command *cobra.Command) {
	s.command = command.Name()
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

// prepare plans the runs and names their folder. It writes no results.
func (s *simulation) prepare(ctx context.Context, config scenarios.Config, newPlan planner) (p planned, err error) {
	if config, err = s.withMirage(ctx, config, newPlan); err != nil {
		return p, err
	}
	plan, tape, err := loadPlan(config, newPlan)
	if err != nil {
		return p, err
	}
	p = planned{plan, results.NewManifest(s.command, plan, tape, s.series), s.out}
	if p.dir == "" {
		p.dir = p.manifest.DefaultDir()
	}
	if take, ok := ctx.Value(planTaker{}).(func(planned)); ok {
		take(p)
		return p, errOnlyPlanned
	}
	return p, nil
}

// open plans the runs and takes their folder. Every fault in the input is found
// here, before anything is written.
func (s *simulation) open(ctx context.Context, config scenarios.Config, newPlan planner) (*scenarios.Plan, *results.Folder, error) {
	p, err := s.prepare(ctx, config, newPlan)
	if err != nil {
		return nil, nil, err
	}
	converse(p.plan, p.dir)
	if err := s.checkRoom(p); err != nil {
		return nil, nil, badInput(err)
	}
	folder, err := results.OpenShard(p.dir, p.manifest, s.shard)
	if err != nil {
		return nil, nil, badInput(err)
	}
	s.warnAll(p.manifest.Warnings)
	return p.plan, folder, nil
}
