package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// tally is what a clade counts as it goes.
type tally struct {
	byTier                                 [tiers]int64
	byPhase                                [clocks.Phases]int64
	deaths                                 [3]int64
	births, closedSeats, cacheHits, trades int64
	volume                                 float64
	exposure, hallucination, admission     observer.Mean
	// trail is a running hash of every swap and death, for the digest.
	trail uint64
}

func (t *tally) mark(now sim.Tick, seat int, what int64) {
	for _, word := range [...]uint64{uint64(now), uint64(seat), uint64(what)} {
		t.trail = (t.trail ^ word) * 0x9e3779b97f4a7c15
		t.trail ^= t.trail >> 32
	}
}

func (t *tally) golemTicks() int64 { return t.byTier[tier0] + t.byTier[tier1] + t.byTier[tier2] }

// measurement is the state of some seats at one tick. Those of clades add up to
// that of the run.
type measurement struct {
	tally
	observer.Findings
	tick                       sim.Tick
	equity, gross              market.Micros
	spent                      [ledger.Costs]market.Micros
	fitness, rules, confidence observer.Mean
}

func (c *clade) measure() measurement {
	m := measurement{tally: c.tally, tick: c.now}
	for _, s := range c.seats {
		m.equity += s.account.Equity()
		m.gross += s.account.Gross()
		for cost := range ledger.Costs {
			m.spent[cost] += s.account.Spent(cost)
		}
		m.addFindings(s.observer.Findings())
		if !s.closed {
			m.fitness.Add(s.observer.Fitness())
		}
		if s.alive {
			rules := float64(s.store.Len())
			m.rules.Add(rules)
			m.confidence.Merge(observer.Mean{Sum: s.store.TotalConfidence(), N: rules})
		}
	}
	return m
}

func (m *measurement) addFindings(f observer.Findings) {
	m.Fitness.Merge(f.Fitness)
	m.Stale.Merge(f.Stale)
	m.AdaptationTicks.Merge(f.AdaptationTicks)
	m.NovelInsights += f.NovelInsights
}

func (m *measurement) add(o *measurement) {
	addEach(m.byTier[:], o.byTier[:])
	addEach(m.byPhase[:], o.byPhase[:])
	addEach(m.deaths[:], o.deaths[:])
	addEach(m.spent[:], o.spent[:])
	m.births += o.births
	m.closedSeats += o.closedSeats
	m.cacheHits += o.cacheHits
	m.trades += o.trades
	m.volume += o.volume
	m.equity += o.equity
	m.gross += o.gross
	m.exposure.Merge(o.exposure)
	m.hallucination.Merge(o.hallucination)
	m.admission.Merge(o.admission)
	m.fitness.Merge(o.fitness)
	m.rules.Merge(o.rules)
	m.confidence.Merge(o.confidence)
	m.addFindings(o.Findings)
	m.mark(0, 0, int64(o.trail))
}

func addEach[N ~int64](sums, terms []N) {
	for i := range sums {
		sums[i] += terms[i]
	}
}

// perGolemTick is a count over the Golem-ticks so far.
func (m *measurement) perGolemTick(count int64) *float64 {
	return observer.Mean{Sum: float64(count), N: float64(m.golemTicks())}.Value()
}
