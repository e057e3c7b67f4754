package agents

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// world is what every Golem of a run shares, and none changes. It holds nothing
// of the market's course.
type world struct {
	Params
	on Mechanisms
	// v1 says that the model is version 1.
	v1 bool
	// clocks are those that kill. An immortal has none.
	clocks clocks.Running
	// replaced says that Golems have successors: they are mortal, or are reset
	// after a mean of resetEveryTicks.
	replaced        bool
	resetEveryTicks float64
	strategy        strategy
	plugins         *plugins
	guests          hosting
	language        Language
	// consults says that a language model was on offer, whether or not this arm has a use for it.
	consults bool
	terms    desk.Terms
	// zeroMs is the time of tick 0.
	zeroMs    int64
	scorer    *rules.Scorer
	demurrage *grimoire.Demurrage
	prices    kit.Prices
	// closingEquity is the equity below which a seat closes, in every arm.
	closingEquity market.Micros
	// measureEvery is 0 when nobody wants snapshots.
	measureEvery                      sim.Tick
	cladeSize                         int
	tracing, outlining, baldwinTrials bool
}

func newWorld(m *market.Market, setup *Setup, out Output) (*world, error) {
	strategy, err := newStrategy(setup.Strategy, setup.Playbook)
	if err != nil {
		return nil, err
	}
	if !observesPool(m) {
		if strategy.venues.Pool = false; !strategy.venues.Spot {
			return nil, fmt.Errorf("the strategy %s needs a tape that observes a pool's volume and liquidity", nameOf(setup.Strategy))
		}
	}
	p, on := &setup.Params, setup.Mechanisms.Effective()
	w := &world{
		Params: *p, on: on, v1: setup.ModelVersion == 1, clocks: on.clocks(),
		replaced: on.mortal() || setup.resetEveryTicks > 0, resetEveryTicks: setup.resetEveryTicks,
		strategy: strategy, plugins: new(setup.plugins()), language: setup.Language, consults: setup.Language.used(),
		terms:  desk.Terms{Params: desk.Params(p.Trading), Pool: m.Pool(), Faults: (*desk.Faults)(setup.Faults)},
		zeroMs: m.TimeMs(0), scorer: rules.NewScorer(m),
		prices: kit.NewPrices(kit.Costs(p.Costs)), closingEquity: market.ToMicros(p.MinimumSeatUsdc()),
		cladeSize: setup.GolemsPerClade, tracing: out.Trace != nil, outlining: out.Outline != nil, baldwinTrials: setup.BaldwinTrials && !setup.Language.used(),
	}
	w.language.Appraisal = w.language.Appraisal && on.ModelAppraisal
	if p.Traits.NeverForgets {
		w.Traits.StepFloor = 0
	} else if on.KnowledgeDemurrage {
		slowed, rate := w.Grimoire, w.Phases.Demurrage
		slowed.HeuristicHalfLifeDays, slowed.InsightHalfLifeDays, slowed.FragmentHalfLifeDays = slowed.HeuristicHalfLifeDays/rate, slowed.InsightHalfLifeDays/rate, slowed.FragmentHalfLifeDays/rate
		w.demurrage = grimoire.NewDemurrage(&slowed)
	}
	if setup.Mind != nil {
		w.admit(m, setup)
	}
	if out.Snapshot != nil {
		w.measureEvery = setup.MeasurementIntervalTicks
	}
	return w, nil
}

// capacity is the most rules that a Golem holds.
func (w *world) capacity() int {
	if w.v1 {
		return grimoire.Capacity
	}
	return mind.Capacity(&w.Grimoire)
}

// inherits reports that a successor has its predecessor's structure.
func (w *world) inherits() bool { return w.on.MemoryServices && w.Memory.Heredity }
