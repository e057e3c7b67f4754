package mind

import (
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// entry is a rule with what weighs it. Its Confidence and Evidence follow from its odds, and are brought up to date by told.
type entry struct {
	grimoire.Rule
	// odds are those of the rule being real, and prior what they were when it entered.
	odds, prior float32
	// stay is the lessons for which a rule of direction is expected to go on applying.
	stay float32
	// confirmedAt is the tick of its last gain, or of its entry.
	confirmedAt int32
}

func (e *entry) confidence() float32 { return e.odds / (1 + e.odds) }

func (e *entry) told() *grimoire.Rule {
	e.Confidence, e.Evidence = e.confidence(), e.odds/e.prior
	return &e.Rule
}

func oddsOf(confidence float32) float32 { return confidence / (1 - confidence) }

var playbookOdds = oddsOf(grimoire.PlaybookConfidence)

// inPlaybook reports that its holder's own outcomes have proven the rule, and have not since gone against it.
func (e *entry) inPlaybook() bool { return e.Proven && e.odds >= playbookOdds }

// set has a bit for each slot of a shelf.
type set uint64

const slots = 64

// first is the lowest slot, and rest the others. With them a loop visits every member.
func (s set) first() int { return bits.TrailingZeros64(uint64(s)) }
func (s set) rest() set  { return s & (s - 1) }

// shelf holds up to 64 rules, so that one word says which of them a reading meets.
type shelf struct {
	entries []entry
	used    set
	// open holds the rules whose outcome the next lesson brings.
	open set
	// excluded holds, for each level of each probe, the rules that it rules out.
	excluded  [market.Probes][market.High + 1]set
	unoffered set
}

func (s *shelf) reset(size int) {
	entries := s.entries
	if entries == nil {
		entries = make([]entry, size)
	}
	*s = shelf{entries: entries}
}

// match returns the rules that a reading meets.
func (s *shelf) match(reading market.Reading) set {
	var excluded set
	for p := range s.excluded {
		excluded |= s.excluded[p][reading&3]
		reading >>= 2
	}
	return s.used &^ excluded
}

// toggle enters the rule of a slot in the index, or takes it out.
func (s *shelf) toggle(slot int) {
	claim, bit := &s.entries[slot].Claim, set(1)<<slot
	s.used ^= bit
	for when := claim.When; when != 0; {
		p, needed, rest := when.Cut()
		for level := range market.High + 1 {
			s.excluded[p][level] ^= bit
		}
		s.excluded[p][needed] ^= bit
		when = rest
	}
	// A forecast of the level that a probe has already adds nothing to persistence.
	if subject := market.Probe(claim.Dimension); forecastsLevel(*claim) && claim.When.Level(subject) == market.Unset {
		s.excluded[subject][claim.Level] ^= bit
	}
}

// forecastsLevel is true of a claim about a probe's next level, as "price flat" is about momentum's.
func forecastsLevel(c grimoire.Claim) bool {
	return rules.SortOf(c) != grimoire.Direction && !c.Dimension.IsGuard()
}

// trivial reports a claim that a probe will stay as it is.
func trivial(c grimoire.Claim) bool {
	return forecastsLevel(c) && c.When.Level(market.Probe(c.Dimension)) == c.Level
}
