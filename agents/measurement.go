package agents

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/sim"
)

// The things that a clade counts.
const (
	births = iota
	closedSeats
	cacheHits
	trades
	swaps
	mints
	dreams
	dreamt
	dreamtStaged
	dreamtPromoted
	phages
	replicants
	reviews
	inherited
	inheritedTested
	counts
)

// The things that a clade averages: over the run so far, and from fitnessNow on
// over its seats as they stand.
const (
	exposure = iota
	liquidityShare
	hallucinations
	reversals
	admissions
	adoptions
	retrievalHits
	contextUse
	fillAccuracy
	heuristicSurvival
	phageKills
	phageConfirmations
	successorsFirstDay
	avoidance
	fitnessNow
	fitnessTrend
	rulesHeld
	ruleConfidence
	rulesConfirmed
	contradictions
	nichesFilled
	threatCoverage
	rates
)

// tally is what a clade counts as it goes.
type tally struct {
	// ticks counts Golem-ticks by phase and tier.
	ticks  [clocks.Phases][tiers]int64
	deaths [3]int64
	counts [counts]int64
	rates  [rates]observer.Mean
	volume float64
	// These two are outside the digest.
	shared, events int64
	// trail is a running hash of every swap and death, for the digest.
	trail uint64
}

func (t *tally) mark(now sim.Tick, seat int, what int64) {
	for _, word := range [...]uint64{uint64(now), uint64(seat), uint64(what)} {
		t.trail = (t.trail ^ word) * 0x9e3779b97f4a7c15
		t.trail ^= t.trail >> 32
	}
}

func (t *tally) inTier(used tier) (ticks int64) {
	for phase := range t.ticks {
		ticks += t.ticks[phase][used]
	}
	return ticks
}

func (t *tally) inPhase(p clocks.Phase) int64 {
	return t.ticks[p][tier0] + t.ticks[p][tier1] + t.ticks[p][tier2]
}

func (t *tally) golemTicks() int64 { return t.inTier(tier0) + t.inTier(tier1) + t.inTier(tier2) }

// measurement is the state of some seats at one tick. Those of clades add up to
// that of the run.
type measurement struct {
	tally
	findings  observer.Findings
	books     ledger.Statement
	behaviour behaviour
	tick      sim.Tick
}

// confirmedWithin is how lately an outcome must have confirmed a rule for it to count as validated.
const confirmedWithin = 1000

func (c *clade) measure() measurement {
	m := measurement{tally: c.tally, tick: c.now}
	var niches uint8
	for _, s := range c.seats {
		findings := s.observer.Findings()
		m.books.Enter(&s.account)
		m.findings.Merge(&findings)
		if !s.closed {
			m.rates[fitnessNow].Add(s.skill().Fitness)
			m.rates[contradictions].Add(float64(s.observer.Contradictions()))
			if slope, known := s.observer.FitnessTrend(); known {
				m.rates[fitnessTrend].Add(slope)
			}
		}
		if !s.alive {
			continue
		}
		held := float64(s.store.Len())
		confidence, confirmed := s.store.Census(c.now - confirmedWithin)
		m.rates[rulesHeld].Add(held)
		m.rates[ruleConfidence].Merge(observer.Mean{Sum: confidence, N: held})
		m.rates[rulesConfirmed].Merge(observer.Mean{Sum: float64(confirmed), N: held})
		if c.on.Dreams {
			m.rates[threatCoverage].Add(s.mind.ThreatCoverage())
		}
		m.behaviour.add(s)
		niches |= s.niches.filled
	}
	if c.on.Replicants {
		m.rates[nichesFilled].Add(float64(bits.OnesCount8(niches)))
	}
	return m
}

func (m *measurement) add(o *measurement) {
	for phase := range m.ticks {
		addEach(m.ticks[phase][:], o.ticks[phase][:])
	}
	addEach(m.deaths[:], o.deaths[:])
	addEach(m.counts[:], o.counts[:])
	for i := range m.rates {
		m.rates[i].Merge(o.rates[i])
	}
	m.volume, m.shared, m.events = m.volume+o.volume, m.shared+o.shared, m.events+o.events
	m.findings.Merge(&o.findings)
	m.books.Add(&o.books)
	m.behaviour.n += o.behaviour.n
	addEach(m.behaviour.sums[:], o.behaviour.sums[:])
	addEach(m.behaviour.squares[:], o.behaviour.squares[:])
	m.mark(0, 0, int64(o.trail))
}

func addEach[N int64 | float64](sums, terms []N) {
	for i := range sums {
		sums[i] += terms[i]
	}
}

// ratio is nil when there is nothing to divide by.
func ratio(count, of int64) *float64 {
	return observer.Mean{Sum: float64(count), N: float64(of)}.Value()
}

// behaviour sums the vectors that describe how Golems trade.
type behaviour struct {
	n             float64
	sums, squares [6]float64
}

// add takes a Golem's style, its risk, and which venue it is in.
func (b *behaviour) add(s *seat) {
	var at [inPool + 1]float64
	at[s.venue()] = 1
	b.n++
	for i, x := range [...]float64{s.style.hurdle, s.style.patience, s.style.width, s.conduct.risk, at[inSpot], at[inPool]} {
		b.sums[i] += x
		b.squares[i] += float64(x * x)
	}
}

// spread is the root mean square distance of the vectors from their mean. It needs two.
func (b *behaviour) spread() *float64 {
	if b.n < 2 {
		return nil
	}
	variance := 0.0
	for i, sum := range b.sums {
		variance += (b.squares[i] - sum*sum/b.n) / b.n
	}
	return new(math.Sqrt(max(variance, 0)))
}
