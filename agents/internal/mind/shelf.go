package mind

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// entry is a rule with what weighs it. Its Confidence and Evidence follow from its odds, and are brought up to date by told.
type entry struct {
	grimoire.Rule
	// odds are those of the rule being real, and prior what they were when it entered.
	odds, prior float32
	// confirmedAt is the tick of its last gain, or of its entry.
	confirmedAt int32
	// weighedTo numbers the first lesson whose claim has not been weighed. It wraps round, as no rule waits for 127.
	weighedTo  int8
	conditions conditions
}

func (e *entry) confidence() float32 { return e.odds / (1 + e.odds) }

func (e *entry) told() *grimoire.Rule {
	e.tell(&e.Rule)
	return &e.Rule
}

func (e *entry) tell(rule *grimoire.Rule) {
	rule.Confidence, rule.Evidence = e.confidence(), e.odds/e.prior
}

func (e *entry) appendTo(rules []grimoire.Rule) []grimoire.Rule {
	rules = append(rules, e.Rule)
	e.tell(&rules[len(rules)-1])
	return rules
}

func oddsOf(confidence float32) float32 { return confidence / (1 - confidence) }

var playbookOdds = oddsOf(grimoire.PlaybookConfidence)

// inPlaybook reports that its holder's own outcomes have proven the rule, and have not since gone against it.
func (e *entry) inPlaybook() bool { return e.Proven && e.odds >= playbookOdds }

// set has a bit for each slot of a shelf.
type set uint64

const slots = 64

func only(slot int) set { return 1 << (uint(slot) % slots) }

func (s set) has(slot int) bool { return s&only(slot) != 0 }

// first is the lowest slot, and rest the others. With them a loop visits every member.
func (s set) first() int { return bits.TrailingZeros64(uint64(s)) }
func (s set) rest() set  { return s & (s - 1) }

// shelf holds up to 64 rules. Its index has a word for each thing that a claim can say, so that a search touches no rule.
type shelf struct {
	entries []entry
	used    set
	// heeded holds the rules that have a say in decisions, which takes odds of heededFrom. The rest are only tested.
	heeded, unoffered set
	heededFrom        float32
	// needing holds the rules with a condition of each level on each probe, and in the place of Unset those with any.
	needing    [market.Probes][market.High + 1]set
	concluding [market.High + 1][grimoire.Long + 1]set
	ofLength   [grimoire.MaxConditions + 1]set
}

func (s *shelf) reset(size int, heededFrom float64) {
	entries := s.entries
	if entries == nil {
		entries = make([]entry, size)
	}
	*s = shelf{entries: entries, heededFrom: float32(heededFrom)}
}

// toggle enters the rule of a slot in the index, or takes it out.
func (s *shelf) toggle(slot int) {
	claim, bit := &s.entries[slot].Claim, only(slot)
	s.used ^= bit
	s.concluding[claim.Level][claim.Horizon] ^= bit
	s.ofLength[claim.When.Len()] ^= bit
	for when := claim.When; when != 0; {
		p, level, rest := when.Cut()
		s.needing[p][level] ^= bit
		s.needing[p][market.Unset] ^= bit
		when = rest
	}
}

// match returns the rules whose conditions a reading of every probe meets.
func (s *shelf) match(reading market.Reading) set {
	var excluded set
	for p := range s.needing {
		excluded |= s.needing[p][market.Unset] ^ s.needing[p][reading&3]
		reading >>= 2
	}
	return s.used &^ excluded
}

// making returns the rules that make a claim, though perhaps of another dimension.
func (s *shelf) making(claim grimoire.Claim) set {
	found := s.concluding[claim.Level][claim.Horizon] & s.ofLength[claim.When.Len()]
	for when := claim.When; when != 0; {
		p, level, rest := when.Cut()
		found, when = found&s.needing[p][level], rest
	}
	return found
}

// nearest is the highest cosine to a rule with the same conclusion. A claim has a feature for each condition, and one for that.
func (s *shelf) nearest(claim grimoire.Claim, among set) (cosine float64) {
	// These share at least so many of its conditions.
	sharing := [grimoire.MaxConditions + 1]set{among & s.concluding[claim.Level][claim.Horizon]}
	for when := claim.When; when != 0; {
		p, level, rest := when.Cut()
		for common := grimoire.MaxConditions; common > 0; common-- {
			sharing[common] |= sharing[common-1] & s.needing[p][level]
		}
		when = rest
	}
	var most float32
	for length, rules := range &s.ofLength {
		var features uint64
		for _, sharers := range &sharing {
			features += portable.OneIf(sharers&rules != 0)
		}
		most = portable.Greater(most, float32(features*features)/float32(1+length))
	}
	return math.Sqrt(float64(most) / float64(1+claim.When.Len()))
}

// forecastsLevel is true of a claim about a probe's next level, as "price flat" is about momentum's.
func forecastsLevel(c grimoire.Claim) bool {
	return rules.SortOf(c) != grimoire.Direction && !c.Dimension.IsGuard()
}

// Trivial reports a claim that a probe will stay as it is.
func Trivial(c grimoire.Claim) bool {
	return forecastsLevel(c) && c.When.Level(market.Probe(c.Dimension)) == c.Level
}
