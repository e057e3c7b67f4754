package grimoire

import (
	"math"

	"github.com/bardo-sim/bardo/market"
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

// Score is the candidate's case for admission, given its cosine to the nearest rule held.
func (c *Candidate) Score(nearest float64) float64 {
	return float64(0.25*c.Utility) + float64(0.25*c.Factual) + float64(0.20*(1-nearest)) +
		float64(0.15*c.Recency) + float64(0.15*admissionPrior[c.Kind])
}

// Admit weighs a candidate, and reports whether it entered the store.
func (s *Store) Admit(c *Candidate, now sim.Tick) bool {
	nearest := s.nearest(c.Claim)
	score := c.Score(nearest)
	if nearest > s.params.DuplicateSimilarity || score < s.params.AdmissionFloor {
		return false
	}
	rule := c.Rule
	if rule.Novelty = novelty(nearest); score <= s.params.AdmissionFloor+doubtfulMargin {
		rule.Confidence = min(rule.Confidence, doubtfulConfidence)
	}
	return s.enrol(&rule, rule.Confidence, now)
}

func novelty(nearest float64) uint8 { return uint8(255 * (1 - nearest)) }

// Stage takes in a dream's hypothesis, unless it is too like a rule held. It may
// displace a doubtful rule, but never one that has been proven.
func (s *Store) Stage(rule Rule, now sim.Tick) bool {
	nearest := s.nearest(rule.Claim)
	rule.Novelty = novelty(nearest)
	return nearest <= s.params.DuplicateSimilarity && s.enrol(&rule, doubtfulConfidence, now)
}

// Adopt takes in a rule without weighing it, unless the store has its claim
// already or no room for it.
func (s *Store) Adopt(rule Rule, now sim.Tick) bool {
	return s.Find(rule.Claim) == nil && s.enrol(&rule, rule.Confidence, now)
}

// enrol starts a rule's evidence afresh: whatever others saw, only the holder's
// own outcomes can promote it. A template's rules are trusted by decree.
func (s *Store) enrol(rule *Rule, displaces float32, now sim.Tick) bool {
	var limit float32 = unprovenConfidence
	if rule.Origin == FromTemplate {
		limit = 1
	}
	if rule.Dimension == Direction && rule.Level == market.Middle || rule.Confidence < s.terms.retireBelow || math.IsNaN(float64(rule.Confidence)) {
		return false
	}
	slot, found := s.room(rule.Dimension, min(displaces, limit))
	if !found || rule.Origin == FromDream && s.rules[slot].Proven {
		return false
	}
	rule.Confidence = min(rule.Confidence, limit)
	s.insert(rule, slot, now)
	return true
}

// nearest is the highest similarity to a rule with conditions and the same conclusion.
func (s *Store) nearest(claim Claim) (highest float64) {
	// shared is the most features that a rule of each length has in common with the claim.
	var shared [MaxConditions + 1]int
	for slot := range s.byConclusion[claim.Conclusion()].slots {
		other := s.rules[slot].When
		most := &shared[other.Len()]
		*most = max(*most, claim.When.Common(other).Len()+1)
	}
	for length := 1; length <= MaxConditions; length++ {
		highest = max(highest, cosine(shared[length], claim.When.Len()+1, length+1))
	}
	return highest
}

// cosine is between two sets of features. A claim has one for each condition, and one for its conclusion.
func cosine(shared, a, b int) float64 { return float64(shared) / math.Sqrt(float64(a*b)) }
