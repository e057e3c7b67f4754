package observer

import (
	"github.com/bardo-sim/bardo/grimoire"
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
func (s *Seat) audit(day *Day, store *grimoire.Store) {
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
	s.findings.Entropy.Add(s.entropy(day))
	clear(s.own[:])
	s.frozen, s.novel, s.promoted = s.frozen[:0], s.promoted, s.novel[:0]
	if store == nil {
		return
	}
	for rule := range store.All {
		if rule.Obeyed(s.guardConfidence) {
			s.frozen = append(s.frozen, rule.Claim)
		}
	}
	s.contradictions = contradictions(s.frozen)
}

// contradictions counts the pairs that expect different levels, although one
// applies whenever the other does. Claims of one dimension must be adjacent.
func contradictions(claims []grimoire.Claim) (pairs int) {
	for i, a := range claims {
		for _, b := range claims[i+1:] {
			if b.Dimension != a.Dimension {
				break
			}
			if shared := a.When.Common(b.When); (shared == a.When || shared == b.When) && a.Level != b.Level && a.Horizon == b.Horizon {
				pairs++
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
	known, cameTrue := day.known[claim.Horizon], day.cameTrue[claim.Conclusion()]
	met := known
	for when := claim.When; when != 0; {
		p, level, rest := when.Cut()
		met, when = met.and(s.readings(day, p)[level]), rest
	}
	return trial{met.count(), met.and(cameTrue).count(), known.count(), cameTrue.count()}
}
