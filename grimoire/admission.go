package grimoire

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/sim"
)

// Candidate is a rule that asks to be admitted, with its case in scores from 0 to 1.
type Candidate struct {
	Rule
	// Utility is how much it would help if true, and Factual how much backs it.
	Utility, Factual, Recency float64
}

const (
	// A candidate that scores within doubtfulMargin of the floor enters with at
	// most doubtfulConfidence.
	doubtfulMargin     = 0.1
	doubtfulConfidence = 0.3
	// unprovenConfidence is the most that a rule can have without its holder's own proof.
	unprovenConfidence = PlaybookConfidence - 0.01
)

var admissionPrior = [kinds]float64{Insight: 0.5, Heuristic: 0.6, Warning: 0.9, Fragment: 0.4, CausalLink: 0.7}

// Admit weighs a candidate, and reports whether it entered the store.
func (s *Store) Admit(c *Candidate, now sim.Tick) bool {
	nearest := s.nearest(c.Claim)
	score := float64(0.25*c.Utility) + float64(0.25*c.Factual) + float64(0.20*(1-nearest)) +
		float64(0.15*c.Recency) + float64(0.15*admissionPrior[c.Kind])
	if nearest > s.params.DuplicateSimilarity || score < s.params.AdmissionFloor {
		return false
	}
	rule := c.Rule
	rule.Novelty = uint8(255 * (1 - nearest))
	if score <= s.params.AdmissionFloor+doubtfulMargin {
		rule.Confidence = min(rule.Confidence, doubtfulConfidence)
	}
	return s.enrol(rule, rule.Confidence, now)
}

// Stage takes in a dream's hypothesis, unless it is too like a rule held. It may
// displace a doubtful rule, but never one that has been proven.
func (s *Store) Stage(rule Rule, now sim.Tick) bool {
	nearest := s.nearest(rule.Claim)
	rule.Novelty = uint8(255 * (1 - nearest))
	return nearest <= s.params.DuplicateSimilarity && s.enrol(rule, doubtfulConfidence, now)
}

// Adopt takes in a rule without weighing it, unless the store has its claim
// already or no room for it.
func (s *Store) Adopt(rule Rule, now sim.Tick) bool {
	return s.Find(rule.Claim) == nil && s.enrol(rule, rule.Confidence, now)
}

// enrol starts a rule's evidence afresh: whatever others saw, only the holder's
// own outcomes can promote it. A template's rules are trusted by decree.
func (s *Store) enrol(rule Rule, displaces float32, now sim.Tick) bool {
	rule.Evidence, rule.Observations = 1, 0
	rule.Proven = rule.Origin == FromTemplate
	rule.Confidence = min(rule.Confidence, rule.limit())
	slot, found := s.room(rule.Dimension, min(displaces, rule.limit()))
	if !found || rule.Confidence < float32(s.params.RetireBelow) || rule.Origin == FromDream && s.rules[slot].Proven {
		return false
	}
	s.insert(&rule, slot, now)
	return true
}

// limit is the most confidence that a newcomer can have.
func (r *Rule) limit() float32 {
	if r.Proven {
		return 1
	}
	return unprovenConfidence
}

// nearest is the highest similarity to a rule with the same conclusion.
func (s *Store) nearest(claim Claim) float64 {
	length, alike := claim.When.Len(), &s.byConclusion[claim.Conclusion()]
	first, last := claim.Dimension.words()
	// Bit i is set if a rule has the overlap i.
	var found uint
	for w := first; w <= last; w++ {
		if among := alike[w&3]; among != 0 {
			_, one, two, three := s.index.sharing(claim.When, w)
			short, middling, long := among&s.byLength[1][w&3], among&s.byLength[2][w&3], among&s.byLength[3][w&3]
			found |= nonzero(long&three) | nonzero(middling&two)<<1 | nonzero(long&two)<<2 | nonzero(short&one)<<3 |
				nonzero(middling&one)<<4 | nonzero(long&one)<<5 | nonzero(short)<<6 | nonzero(middling)<<7 | nonzero(long)<<8
		}
	}
	if found == 0 {
		return 0
	}
	o := overlaps[bits.TrailingZeros(found)]
	return cosine(int(o.shared)+1, length+1, int(o.length)+1)
}

func nonzero(word uint64) (one uint) {
	if word != 0 {
		one = 1
	}
	return one
}

// overlaps lists the conditions that another rule can share with a claim, and
// have in all, from the highest cosine to the lowest.
var overlaps = [...]struct{ shared, length uint8 }{{3, 3}, {2, 2}, {2, 3}, {1, 1}, {1, 2}, {1, 3}, {0, 1}, {0, 2}, {0, 3}}

// cosine is between two sets of features. A claim has one for each condition, and one for its conclusion.
func cosine(shared, a, b int) float64 { return float64(shared) / math.Sqrt(float64(a*b)) }
