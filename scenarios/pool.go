package scenarios

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Sink takes a plan's results. It is called once for each run, from several
// goroutines at a time. It calls simulate with the outputs that it wants, and
// keeps what that returns. An error stops the plan.
type Sink func(runID string, simulate func(agents.Output) (record.Run, error)) error

// Run simulates the whole plan and returns its runs in plan order. With 0
// workers it uses every core. The result does not depend on their number.
func (p *Plan) Run(ctx context.Context, workers int) ([]record.Run, error) {
	ids := p.RunIDs()
	positions, runs := positionsOf(ids), make([]record.Run, len(ids))
	err := p.Stream(ctx, ids, workers, func(id string, simulate func(agents.Output) (record.Run, error)) (err error) {
		runs[positions[id]], err = simulate(agents.Output{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return runs, nil
}

// Stream simulates the named runs into a sink, and keeps nothing of them.
// Workers take a run each; when runs are fewer, they share a run's clades.
func (p *Plan) Stream(ctx context.Context, runIDs []string, workers int, sink Sink) error {
	positions := positionsOf(p.RunIDs())
	for _, id := range runIDs {
		if _, ok := positions[id]; !ok {
			return fmt.Errorf("the plan has no run %q", id)
		}
	}
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	takers := min(workers, len(runIDs))
	group, ctx := errgroup.WithContext(ctx)
	// The queue is one repetition long, so that the next market is built while
	// the workers are still busy with this one.
	jobs := make(chan job, len(p.arms))
	group.Go(func() error {
		defer close(jobs)
		var shared *sharedMarket
		for _, id := range runIDs {
			repetition, arm := positions[id]/len(p.arms), &p.arms[positions[id]%len(p.arms)]
			if key := p.marketOf(repetition, arm); shared == nil || shared.key != key {
				shared = p.shareMarket(key)
			}
			select {
			case jobs <- job{id, repetition, arm, shared}:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range takers {
		group.Go(func() error {
			for j := range jobs {
				if err := p.work(ctx, j, 1+(workers-1)/takers, sink); err != nil {
					return fmt.Errorf("run %s: %w", j.id, err)
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func positionsOf(ids []string) map[string]int {
	positions := make(map[string]int, len(ids))
	for position, id := range ids {
		positions[id] = position
	}
	return positions
}

type job struct {
	id         string
	repetition int
	arm        *Variant
	shared     *sharedMarket
}

// sharedMarket is a market under construction. Only jobs refer to it, so it is
// freed with the last of them.
type sharedMarket struct {
	key    marketKey
	ready  chan struct{}
	market *market.Market
	err    error
}

// marketKey is the same for runs that meet the same market.
type marketKey struct {
	index int
	noise bool
}

func (p *Plan) marketOf(repetition int, arm *Variant) marketKey {
	if arm.onNoise {
		return marketKey{repetition, true}
	}
	return marketKey{p.marketIndex(repetition), false}
}

func (p *Plan) build(key marketKey) (*market.Market, error) {
	if key.noise {
		return p.noiseMarket(key.index)
	}
	return p.newMarket(key.index)
}

// Recipe returns all that decides one of the plan's runs, for agents.Simulate.
func (p *Plan) Recipe(runID string) (*market.Market, agents.Setup, error) {
	position := slices.Index(p.RunIDs(), runID)
	if position < 0 {
		return nil, agents.Setup{}, fmt.Errorf("the plan has no run %q", runID)
	}
	j := job{repetition: position / len(p.arms), arm: &p.arms[position%len(p.arms)]}
	m, err := p.build(p.marketOf(j.repetition, j.arm))
	return m, p.setup(j), err
}

func (p *Plan) shareMarket(key marketKey) *sharedMarket {
	shared := &sharedMarket{key: key, ready: make(chan struct{})}
	go func() {
		defer close(shared.ready)
		defer recoverInto(&shared.err)
		shared.market, shared.err = p.build(key)
	}()
	return shared
}

func (p *Plan) work(ctx context.Context, j job, workers int, sink Sink) error {
	select {
	case <-j.shared.ready:
	case <-ctx.Done():
		return ctx.Err()
	}
	if j.shared.err != nil {
		return j.shared.err
	}
	return sink(j.id, func(out agents.Output) (run record.Run, err error) {
		defer recoverInto(&err)
		run = record.Run{RunID: j.id, Arm: j.arm.Arm, RepetitionIndex: j.repetition, Unit: p.unit(j.repetition, j.arm)}
		run.Outcome, err = agents.Simulate(ctx, j.shared.market, p.setup(j), workers, labelled(out, j.id))
		return run, err
	})
}

// recoverInto turns a panic into an error. On a goroutine of ours it would end
// the process, with no chance for the caller to keep what had finished.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the simulation panicked: %v\n%s", cause, debug.Stack())
	}
}

func (p *Plan) setup(j job) agents.Setup {
	c := p.config.with(*j.arm)
	seed := c.Seed
	if c.AgentSeed != nil {
		seed = *c.AgentSeed
	}
	return agents.Setup{
		Seed: seed, Repetition: j.repetition,
		Clades: c.Clades, GolemsPerClade: c.GolemsPerClade, Budget: market.ToMicros(*c.BudgetPerGroupUsdc),
		Strategy: c.StrategyTemplate, Playbook: c.Playbook, Mechanisms: c.MortalConfig, Params: c.Model,
		MeasurementIntervalTicks: sim.Tick(c.MeasurementIntervalTicks),
		Yoke:                     j.arm.yoke, BaldwinTrials: j.arm.baldwinTrials,
	}
}

// labelled puts the run's ID on each row that goes to the outputs.
func labelled(out agents.Output, runID string) agents.Output {
	if take := out.Snapshot; take != nil {
		out.Snapshot = func(row record.Snapshot) {
			row.RunID = runID
			take(row)
		}
	}
	if take := out.Generation; take != nil {
		out.Generation = func(row record.Generation) {
			row.RunID = runID
			take(row)
		}
	}
	return out
}
