package grimoire

import "github.com/bardo-sim/bardo/sim"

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
	if s.Find(c.Claim) != nil {
		return false
	}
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
	if s.Find(rule.Claim) != nil {
		return false
	}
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
	// There are few cases, so the cosine is ranked by a table and worked out once.
	nearest := 0
	for slot := range s.byConclusion[claim.Conclusion()].slots {
		other := s.rules[slot].When
		nearest = max(nearest, closeness[claim.When.Common(other).Len()%4][other.Len()%4]<<8|int(slot))
	}
	if nearest == 0 {
		return 0
	}
	return claim.Similarity(s.rules[uint8(nearest)].Claim)
}

// closeness is in the order of the cosine, by the conditions shared and the other rule's number of them.
var closeness = func() (table [MaxConditions + 1][MaxConditions + 1]int) {
	for shared := range table {
		for conditions := range table[shared] {
			table[shared][conditions] = 12 * (shared + 1) * (shared + 1) / (conditions + 1)
		}
	}
	return table
}()
