package scenarios

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// job is one run of a plan.
type job struct {
	id string
	// plan is that of the run's cell, in a sweep.
	plan       *Plan
	repetition int
	arm        *Variant
	// keepsDays marks a run whose record has the yardsticks day by day.
	keepsDays bool
	shared    *sharedMarket
	answerer  func(runID string, model LanguageModel) agents.Ask
}

func (p *Plan) job(layout Layout, position int) (_ job, err error) {
	repetition, cell, arm := layout.Locate(position)
	own := p.cell(cell)
	j := job{id: layout.RunID(position), plan: own, repetition: repetition, keepsDays: arm == 0 && p.sweep == nil, answerer: p.answerer}
	if p.search == nil {
		j.arm = &own.arms[arm]
	} else {
		j.arm, err = p.search.variant(own.config, position)
	}
	return j, err
}

// Recipe returns all that decides one of the plan's runs, for agents.Simulate.
func (p *Plan) Recipe(runID string) (*market.Market, agents.Setup, error) {
	layout := p.Layout()
	position, ok := layout.Position(runID)
	if !ok {
		return nil, agents.Setup{}, fmt.Errorf("the plan has no run %q", runID)
	}
	j, err := p.job(layout, position)
	if err != nil {
		return nil, agents.Setup{}, err
	}
	m, err := j.buildMarket()
	return m, j.setup(), err
}

// sharedMarket is a market under construction. Only jobs refer to it, so it is
// freed with the last of them.
type sharedMarket struct {
	key    marketKey
	ready  chan struct{}
	market *market.Market
	err    error

	mutex      sync.Mutex
	yardsticks map[yardstickKey]measuredYardsticks
}

type measuredYardsticks struct {
	final record.Yardsticks
	daily record.DailyYardsticks
}

// yardstickKey is all that the yardsticks read of a setup.
type yardstickKey struct {
	seats   int
	budget  market.Micros
	trading agents.TradingParams
}

// yardsticksFor works them out once for all the runs that have the same.
func (s *sharedMarket) yardsticksFor(setup agents.Setup) measuredYardsticks {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := yardstickKey{setup.Clades * setup.GolemsPerClade, setup.Budget, setup.Params.Trading}
	y, known := s.yardsticks[key]
	if !known {
		y.final, y.daily = agents.Yardsticks(s.market, setup)
		s.yardsticks[key] = y
	}
	return y
}

// marketKey is the same for runs that meet the same market.
type marketKey struct {
	cell, index int
	noise       bool
}

func (j job) market() marketKey {
	if j.arm.onNoise {
		return marketKey{index: j.repetition, noise: true}
	}
	return marketKey{cell: j.plan.marketCell, index: j.plan.marketIndex(j.repetition)}
}

func (j job) buildMarket() (*market.Market, error) {
	if j.arm.onNoise {
		return j.plan.noiseMarket(j.repetition), nil
	}
	return j.plan.Market(j.repetition)
}

func (j job) shareMarket() *sharedMarket {
	shared := &sharedMarket{key: j.market(), ready: make(chan struct{}), yardsticks: map[yardstickKey]measuredYardsticks{}}
	go func() {
		defer close(shared.ready)
		defer recoverInto(&shared.err)
		shared.market, shared.err = j.buildMarket()
	}()
	return shared
}

func (j job) work(ctx context.Context, workers int, sink Sink) error {
	select {
	case <-j.shared.ready:
	case <-ctx.Done():
		return ctx.Err()
	}
	return sink(j.id, func(out agents.Output) (run record.Run, err error) {
		defer recoverInto(&err)
		run = record.Run{RunID: j.id, Arm: j.arm.Arm, RepetitionIndex: j.repetition, Unit: j.plan.unit(j.repetition, j.arm)}
		if j.shared.err != nil {
			return run, j.shared.err
		}
		run.Start, run.End = j.shared.market.TimeMs(0), j.shared.market.TimeMs(j.shared.market.Ticks())
		setup := j.setup()
		if run.Outcome, err = agents.Simulate(ctx, j.shared.market, setup, workers, labelled(out, j.id)); err == nil {
			y := j.shared.yardsticksFor(setup)
			if run.Yardsticks = &y.final; j.keepsDays {
				run.DailyYardsticks = &y.daily
			}
		}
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

func (j job) setup() agents.Setup {
	c := j.plan.config.with(*j.arm)
	seed := c.Seed
	if c.AgentSeed != nil {
		seed = *c.AgentSeed
	}
	var ask agents.Ask
	if c.LanguageModel.used() && j.answerer != nil {
		ask = j.answerer(j.id, *c.LanguageModel)
	}
	return agents.Setup{
		Dreamer: dreamers.named(c.Dreamer), Language: c.LanguageModel.language(), Ask: ask,
		Mind: c.Mind.species(), Clockless: c.Mind != nil && !c.Mind.Clocks,
		Seed: seed, Repetition: j.repetition, SharedPool: c.SharedPool,
		Clades: c.Clades, GolemsPerClade: c.GolemsPerClade, Budget: market.ToMicros(*c.BudgetPerGroupUsdc),
		Strategy: strategies.named(c.StrategyTemplate), Playbook: c.Playbook, Mechanisms: c.MortalConfig, ModelVersion: c.ModelVersion, Params: c.Model,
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
