package grimoire

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable"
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
	when := conditionsOf(c.When)
	nearest := s.nearest(c.Claim, when)
	score := c.Score(nearest)
	if nearest > s.params.DuplicateSimilarity || score < s.params.AdmissionFloor {
		return false
	}
	e := entrant{&c.Rule, when, c.Confidence, novelty(nearest)}
	if score <= s.params.AdmissionFloor+doubtfulMargin && e.confidence > doubtfulConfidence {
		e.confidence = doubtfulConfidence
	}
	return s.enrol(e, e.confidence, now)
}

// entrant is a rule on its way in, and what it is to enter with.
type entrant struct {
	*Rule
	when       conditions
	confidence float32
	novelty    uint8
}

func novelty(nearest float64) uint8 { return uint8(255 * (1 - nearest)) }

// Stage takes in a dream's hypothesis, unless it is too like a rule held. It may
// displace a doubtful rule, but never one that has been proven.
func (s *Store) Stage(rule Rule, now sim.Tick) bool {
	when := conditionsOf(rule.When)
	nearest := s.nearest(rule.Claim, when)
	return nearest <= s.params.DuplicateSimilarity && s.enrol(entrant{&rule, when, rule.Confidence, novelty(nearest)}, doubtfulConfidence, now)
}

// Adopt takes in a rule without weighing it, unless the store has its claim
// already or no room for it.
func (s *Store) Adopt(rule Rule, now sim.Tick) bool {
	return s.Find(rule.Claim) == nil && s.enrol(entrant{&rule, conditionsOf(rule.When), rule.Confidence, rule.Novelty}, rule.Confidence, now)
}

// enrol starts a rule's evidence afresh: whatever others saw, only the holder's
// own outcomes can promote it. A template's rules are trusted by decree.
func (s *Store) enrol(e entrant, displaces float32, now sim.Tick) bool {
	var limit float32 = unprovenConfidence
	if e.Origin == FromTemplate {
		limit = 1
	}
	if e.Dimension == Direction && e.Level == market.Middle || e.confidence < s.terms.retireBelow || math.IsNaN(float64(e.confidence)) {
		return false
	}
	slot, found := s.room(e.Dimension, lesser(displaces, limit))
	if !found || e.Origin == FromDream && s.rules[slot].Proven {
		return false
	}
	e.confidence = lesser(e.confidence, limit)
	s.insert(e, slot, now)
	return true
}

// nearest is the highest similarity to a rule with the same conclusion.
func (s *Store) nearest(claim Claim, when conditions) float64 {
	alike, found := &s.byConclusion[claim.Conclusion()], uint64(1)<<len(overlaps)
	for w, last := claim.Dimension.words(); w <= last; w++ {
		one, two, three := s.index.sharing(when, w)
		short, middling, long := alike[w&3]&s.byLength[1][w&3], alike[w&3]&s.byLength[2][w&3], alike[w&3]&s.byLength[3][w&3]
		// Bit i is set if a rule has the overlap i.
		found |= nonzero(long&three) | nonzero(middling&two)<<1 | nonzero(long&two)<<2 | nonzero(short&one)<<3 |
			nonzero(middling&one)<<4 | nonzero(long&one)<<5 | nonzero(short)<<6 | nonzero(middling)<<7 | nonzero(long)<<8
	}
	return cosines[when.len()][bits.TrailingZeros64(found)]
}

func nonzero(word uint64) uint64 { return portable.OneIf(word != 0) }

// overlaps lists the conditions that another rule can share with a claim, and
// have in all, from the highest cosine to the lowest.
var overlaps = [...]struct{ shared, length int }{{3, 3}, {2, 2}, {2, 3}, {1, 1}, {1, 2}, {1, 3}, {0, 1}, {0, 2}, {0, 3}}

// cosines go by a claim's length and then by overlap. The last of each row is for no rule.
var cosines = func() (table [MaxConditions + 1][len(overlaps) + 1]float64) {
	for length := range table {
		for i, o := range overlaps {
			table[length][i] = cosine(o.shared+1, length+1, o.length+1)
		}
	}
	return table
}()

// cosine is between two sets of features. A claim has one for each condition, and one for its conclusion.
func cosine(shared, a, b int) float64 { return float64(shared) / math.Sqrt(float64(a*b)) }
