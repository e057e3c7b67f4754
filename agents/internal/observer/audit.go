package observer

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

type insight struct {
	claim   grimoire.Claim
	novelty uint8
	regime  market.Regime
}

// Trusted notes that a rule has entered the seat's playbook, and reports whether
// it is a discovery: its holder found it, and no Golem of the seat has trusted it,
// or the same conclusion on fewer of its conditions. A discovery may prove a novel insight.
func (s *Seat) Trusted(rule *grimoire.Rule) (discovery bool) {
	discovery = rule.Origin.Own() && !s.lineage.covers(rule.Claim, rule.When)
	s.lineage.add(rule.Claim)
	if discovery && len(s.promoted) < cap(s.promoted) {
		s.promoted = append(s.promoted, insight{rule.Claim, rule.Novelty, s.regime})
	}
	return discovery
}

// audit scores the rules that were frozen a day ago on the day since, and then
// freezes today's. Age, confidence and demurrage play no part in a score.
func (s *Seat) audit(day *Day, actedOn []grimoire.Rule) {
	for _, claim := range s.frozen {
		if t := s.try(day, claim); t.cases > 0 {
			s.findings.Stale.Count(t.excess() <= 0)
		}
	}
	for _, insight := range s.novel {
		if s.try(day, insight.claim).beyondChance(insight.claim.Horizon) {
			s.findings.Novelty.Add(float64(insight.novelty) / 255)
			s.countInsight(insight.regime)
		}
	}
	s.findings.Entropy.Add(addEntropy(day.entropy, s.own[:]))
	clear(s.own[:])
	s.frozen, s.novel, s.promoted = s.frozen[:0], s.promoted, s.novel[:0]
	if actedOn == nil {
		return
	}
	for i := range actedOn {
		s.frozen = append(s.frozen, actedOn[i].Claim)
	}
	s.contradictions = contradictions(s.frozen)
}

// contradictions counts the pairs that expect different levels, although one
// applies whenever the other does. Claims of one dimension must be adjacent.
func contradictions(claims []grimoire.Claim) (pairs int) {
	// With a bit for each level of each probe, conditions are nested if one set holds the other.
	const lowBits = (1<<(2*market.Probes) - 1) / 3
	var sets [grimoire.Capacity]uint64
	first := 0
	for i, a := range claims {
		if a.Dimension != claims[first].Dimension {
			first = i
		}
		low, high := uint64(a.When&lowBits), uint64(a.When>>1&lowBits)
		set := low&^high | (high&^low)<<1 | (low&high)<<32
		sets[i] = set
		for j, other := range sets[first:i] {
			if both := set | other; both == set || both == other {
				b := &claims[first+j]
				pairs += int(portable.OneIf(a.Level != b.Level) & portable.OneIf(a.Horizon == b.Horizon))
			}
		}
	}
	return pairs
}

// trial is how a claim fared in a day: its hits in the cases that met its
// conditions, and its conclusion's hits in all.
type trial struct{ cases, hits, allCases, allHits int }

// excess is the hits beyond the base rate's, times allCases.
func (t trial) excess() int { return t.hits*t.allCases - t.allHits*t.cases }

// beyondChance is a one-sided test at 5%. Without it, half of the flukes that
// reach a playbook would pass for insights. Overlapping horizons count as one.
func (t trial) beyondChance(h grimoire.Horizon) bool {
	const criticalChiSquared = 2.706
	overlap := int(h.Ticks() / market.ForecastTicks)
	variance := t.cases * (t.allCases - t.cases) * t.allHits * (t.allCases - t.allHits) * overlap
	// Half a hit is taken off, which is Yates's correction for few cases.
	excess := t.excess() - t.allCases/2
	return excess > 0 && float64(excess*excess*t.allCases) > criticalChiSquared*float64(variance)
}

func (s *Seat) try(day *Day, claim grimoire.Claim) trial {
	conclusion, known := claim.Conclusion(), &day.known[claim.Horizon]
	a, b, c := known[0], known[1], known[2]
	for when := claim.When; when != 0; {
		p, level, rest := when.Cut()
		met := &s.readings(day, p)[level]
		a, b, c, when = a&met[0], b&met[1], c&met[2], rest
	}
	t, cameTrue := day.overall[conclusion], &day.cameTrue[conclusion]
	t.cases, t.hits = ones(a, b, c), ones(a&cameTrue[0], b&cameTrue[1], c&cameTrue[2])
	return t
}
