package agents

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/sim"
)

// measurement is the state of some seats at one tick. Those of clades add up to
// that of the run.
type measurement struct {
	tally.Sheet
	findings  observer.Findings
	books     ledger.Statement
	behaviour behaviour
	tick      sim.Tick
}

// confirmedWithin is how lately an outcome must have confirmed a rule for it to count as validated.
const confirmedWithin = 1000

func (c *clade) measure() measurement {
	m := measurement{Sheet: c.Tally, tick: c.Now}
	var niches uint8
	for _, s := range c.seats {
		s.catchUp(c.Now)
		findings := s.observer.Findings()
		m.books.Enter(&s.desk.Account)
		m.findings.Merge(&findings)
		if !s.closed {
			m.Rates[tally.FitnessNow].Add(s.observer.Fitness)
			m.Rates[tally.Contradictions].Add(float64(s.observer.Contradictions()))
			if slope, known := s.observer.FitnessTrend(); known {
				m.Rates[tally.FitnessTrend].Add(slope)
			}
		}
		if !s.alive {
			continue
		}
		held := float64(s.book.Len())
		confidence, confirmed := s.book.Census(c.Now - confirmedWithin)
		m.Rates[tally.RulesHeld].Add(held)
		m.Rates[tally.RuleConfidence].Merge(tally.Mean{Sum: confidence, N: held})
		m.Rates[tally.RulesConfirmed].Merge(tally.Mean{Sum: float64(confirmed), N: held})
		if c.world.on.Dreams {
			m.Rates[tally.ThreatCoverage].Add(s.sleep.Imagination.ThreatCoverage())
		}
		m.behaviour.add(s)
		niches |= s.replicants.Niches.Filled
	}
	if c.world.on.Replicants {
		m.Rates[tally.NichesFilled].Add(float64(bits.OnesCount8(niches)))
	}
	return m
}

func (m *measurement) add(o *measurement) {
	m.Add(&o.Sheet)
	m.findings.Merge(&o.findings)
	m.books.Add(&o.books)
	m.behaviour.n += o.behaviour.n
	tally.AddEach(m.behaviour.sums[:], o.behaviour.sums[:])
	tally.AddEach(m.behaviour.squares[:], o.behaviour.squares[:])
}

// behaviour sums the vectors that describe how Golems trade.
type behaviour struct {
	n             float64
	sums, squares [6]float64
}

// add takes a Golem's style, its risk, and which venue it is in.
func (b *behaviour) add(s *seat) {
	var at [desk.InPool + 1]float64
	at[s.desk.Venue()] = 1
	style := &s.trader.Style
	b.n++
	for i, x := range [...]float64{style.Hurdle, style.Patience, style.Width, s.policy.Risk, at[desk.InSpot], at[desk.InPool]} {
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
