package agents

import (
	"fmt"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// world is what every Golem of a run shares, and none changes. It holds nothing
// of the market's course.
type world struct {
	Params
	on     Mechanisms
	mortal bool
	// replaced says that Golems have successors: they are mortal, or are reset
	// after a mean of resetEveryTicks.
	replaced        bool
	resetEveryTicks float64
	faults          *Faults
	strategy        strategy
	plugins         *plugins
	language        Language
	callsPerSeat    int
	// consults says that a language model was on offer, whether or not this arm has a use for it.
	consults bool
	pool     market.Pool
	// zeroMs is the time of tick 0.
	zeroMs    int64
	scorer    scorer
	demurrage *grimoire.Demurrage
	prices    prices
	// closingEquity is the equity below which a seat closes, in every arm.
	closingEquity market.Micros
	// measureEvery is 0 when nobody wants snapshots.
	measureEvery           sim.Tick
	tracing, baldwinTrials bool
}

// prices are the CostParams as they are charged.
type prices struct {
	upkeepPerTick, admission, cryptPerWindow, lethePerWindow, birth market.Micros
	appraisal, scar, dreamAct, maxDream, phage, replicantPerLesson  market.Micros
	tier                                                            [tiers]market.Micros
}

func newWorld(m *market.Market, setup *Setup, out Output) (*world, error) {
	strategy, err := newStrategy(setup.Strategy, setup.Playbook)
	if err != nil {
		return nil, err
	}
	// One market's volume over another's liquidity would pay fees that no pool ever paid.
	if !m.Observes(market.Yield) || !m.Observes(market.Liquidity) {
		if strategy.provides = false; !strategy.tradesSpot {
			return nil, fmt.Errorf("the strategy %s needs a tape that observes a pool's volume and liquidity", nameOf(setup.Strategy))
		}
	}
	costs := &setup.Params.Costs
	w := &world{
		Params:   setup.Params,
		on:       setup.Mechanisms.Effective(),
		mortal:   setup.Mechanisms.mortal(),
		replaced: setup.Mechanisms.mortal() || setup.resetEveryTicks > 0, resetEveryTicks: setup.resetEveryTicks,
		faults:   setup.Faults,
		strategy: strategy, plugins: new(setup.plugins()),
		language: setup.Language, callsPerSeat: max(setup.Language.MaxCalls, 0) / (setup.Clades * setup.GolemsPerClade),
		pool:   m.Pool(),
		zeroMs: m.TimeMs(0),
		scorer: newScorer(m, setup.Params.Clocks.FitnessAlpha),
		prices: prices{
			upkeepPerTick:      market.ToMicros(costs.UpkeepPerDay / market.TicksPerDay),
			admission:          market.ToMicros(costs.Admission),
			cryptPerWindow:     market.ToMicros(costs.CryptPerDay * windowTicks / market.TicksPerDay),
			lethePerWindow:     market.ToMicros(costs.LethePerDay * windowTicks / market.TicksPerDay),
			birth:              market.ToMicros(costs.Birth),
			appraisal:          market.ToMicros(costs.ModelAppraisal),
			scar:               market.ToMicros(costs.Scar),
			dreamAct:           market.ToMicros(costs.DreamAct),
			maxDream:           market.ToMicros(costs.MaxDream),
			phage:              market.ToMicros(costs.Phage),
			replicantPerLesson: market.ToMicros(costs.ReplicantPerDay * market.ForecastTicks / market.TicksPerDay),
			tier:               [tiers]market.Micros{0, market.ToMicros(costs.Tier1 / costs.PromptCaching), market.ToMicros(costs.Tier2 / costs.PromptCaching)},
		},
		closingEquity: market.ToMicros(setup.Params.MinimumSeatUsdc()),
		tracing:       out.Trace != nil,
		baldwinTrials: setup.BaldwinTrials && !setup.Language.used(),
	}
	w.language.Appraisal = w.language.Appraisal && w.on.ModelAppraisal
	w.consults = setup.Language.used()
	if w.on.KnowledgeDemurrage {
		w.demurrage = grimoire.NewDemurrage(&w.Grimoire)
	}
	if out.Snapshot != nil {
		w.measureEvery = setup.MeasurementIntervalTicks
	}
	return w, nil
}
