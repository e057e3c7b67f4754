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
	rule.Evidence, rule.Observations, rule.offered = 1, 0, false
	rule.Proven = rule.Origin == FromTemplate
	rule.Confidence = min(rule.Confidence, rule.limit())
	return rule.Confidence >= float32(s.params.RetireBelow) && s.insert(&rule, min(displaces, rule.limit()), now)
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
	first, end := s.params.shelf(claim.Dimension)
	conclusion := uint8(claim.Conclusion())
	// The squared cosine is shared²/(own·other), and fractions compare without a root.
	var nearest *Rule
	shared, size := 0, 1
	for i := first; i < end; i++ {
		if rule := &s.rules[uint8(i)]; rule.conclusion == conclusion && rule.Confidence > 0 {
			common, features := claim.When.Common(rule.When).Len()+1, rule.When.Len()+1
			if common*common*size > shared*shared*features {
				nearest, shared, size = rule, common, features
			}
		}
	}
	if nearest == nil {
		return 0
	}
	return claim.Similarity(nearest.Claim)
}
