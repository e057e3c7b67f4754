package observer

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

type insight struct {
	claim   grimoire.Claim
	novelty uint8
}

// Trusted notes that a rule has entered the seat's playbook. It may prove a novel
// insight if its holder found it, and no Golem of the seat has trusted it before.
func (s *Seat) Trusted(rule *grimoire.Rule) {
	if s.lineage.add(rule.Claim) && rule.Origin.Own() && len(s.promoted) < cap(s.promoted) {
		s.promoted = append(s.promoted, insight{rule.Claim, rule.Novelty})
	}
}

// audit scores the rules that were frozen a day ago on the day since, and then
// freezes today's. Age, confidence and demurrage play no part in a score.
func (s *Seat) audit(day *Day, store *grimoire.Store) {
	for _, claim := range s.frozen {
		if predicted, applied := s.predicted(day, claim); applied {
			s.findings.Stale.Count(!predicted)
		}
	}
	for _, insight := range s.novel {
		if predicted, _ := s.predicted(day, insight.claim); predicted {
			s.findings.Novelty.Add(float64(insight.novelty) / 255)
		}
	}
	s.findings.Entropy.Add(s.entropy())
	clear(s.readings[:])
	s.frozen, s.novel, s.promoted = s.frozen[:0], s.promoted, s.novel[:0]
	if store == nil {
		return
	}
	for rule := range store.All {
		if rule.Actionable() {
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

// predicted reports whether a claim came true more often when its conditions
// held than over the whole day, and whether they held at all.
func (s *Seat) predicted(day *Day, claim grimoire.Claim) (predicted, applied bool) {
	known, cameTrue := day.known[claim.Horizon], day.cameTrue[claim.Conclusion()]
	met := known
	for p := range s.readings {
		if level := claim.When.Level(market.Probe(p)); level != market.Unset {
			met = met.and(s.readings[p][level])
		}
	}
	return met.and(cameTrue).count()*known.count() > cameTrue.count()*met.count(), met.count() > 0
}

// claimSet has a bit for every possible claim.
type claimSet [(conditionCount*grimoire.ConclusionCount + 63) / 64]uint64

// There are C(11, k)·3ᵏ conditions on k probes. firstOfLength[k] counts those on fewer.
const conditionCount = 1 + 33 + 495 + 4455

var firstOfLength = [grimoire.MaxConditions + 1]int{0, 1, 34, 529}

// add reports whether the claim is new.
func (c *claimSet) add(claim grimoire.Claim) bool {
	// The combinatorial number system ranks the probes, and base 3 their levels.
	k, probes, levels, power := 0, 0, 0, 1
	for p := range market.Probes {
		if level := claim.When.Level(market.Probe(p)); level != market.Unset {
			probes += [...]int{p, p * (p - 1) / 2, p * (p - 1) * (p - 2) / 6}[k]
			k, levels, power = k+1, 3*levels+int(level-market.Low), 3*power
		}
	}
	i := (firstOfLength[k]+probes*power+levels)*grimoire.ConclusionCount + claim.Conclusion()
	isNew := c[i/64]>>(i%64)&1 == 0
	c[i/64] |= 1 << (i % 64)
	return isNew
}
