package mind

import (
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// leastWins is the number of episodes that a guess needs in its favour, and fullCase the number that fully back it.
const leastWins, fullCase = 3, 12

// Distil asks what has lately followed readings like the present one. It proposes the rule that would have
// beaten persistence most clearly, unless it holds that already. The episodes only suggest it, and are no evidence.
func (m *Mind) Distil(attention *traits.Attention, found *grimoire.Candidate) bool {
	if m.past.lesson == nil {
		return false
	}
	now, choices := m.Kit.Frame.Reading, draws(m.distilling.Uint64())
	claim := grimoire.Claim{Dimension: m.Scorer.Pick(choices.next()), Level: market.High}
	if draw := choices.next(); claim.Dimension != grimoire.Direction {
		// It tries one of the two levels that the probe does not have.
		claim.Level = market.Low + (now.Level(market.Probe(claim.Dimension))+market.Level(2*draw))%3
	} else if draw < m.Params.FlatShare {
		claim.Level = market.Middle
	}
	s := search{&m.past.lesson.recent.history, m.past.lived(claim, m.Kit.Age()), now, attention.Attend(m.distilling.Uint64()) & (1<<market.MarketProbes - 1)}
	guess, wins, losses := s.narrow(claim)
	for wins > 0 && guess.When.Len() < grimoire.MaxConditions && choices.next() < m.Params.Refinement {
		claim.When = guess.When
		guess, wins, losses = s.narrow(claim)
	}
	if wins == 0 || m.find(guess) != nil {
		return false
	}
	*found = grimoire.Candidate{Utility: float64(wins-losses) / float64(wins+losses), Factual: float64(min(wins, fullCase)) / fullCase, Recency: 1}
	found.Claim, found.Confidence, found.Kind, found.Origin = guess, guessConfidence, grimoire.Insight, grimoire.FromEpisodes
	return true
}

// draws are random bits, enough for four choices.
type draws uint64

// next draws from [0, 1).
func (d *draws) next() float64 {
	*d = draws(bits.RotateLeft64(uint64(*d), 16))
	return float64(float64(uint16(*d)) / (1 << 16))
}

// search is one distillation.
type search struct {
	seen   *history
	record record
	now    market.Reading
	// attended has a bit for each probe that it may yet use.
	attended uint16
}

// narrow adds the condition that gives a claim the highest χ², from those that hold now. A claim about
// direction counts its reverse too, and may be turned round. It returns no wins if no condition helps.
func (s *search) narrow(claim grimoire.Claim) (_ grimoire.Claim, wins, losses int) {
	when, eitherWay := conditionsOf(claim.When), int(portable.OneIf(!forecastsLevel(claim)))
	met, reverse := s.seen.meeting(when), s.seen.reverse(when)&-lessons(eitherWay)
	written, reversed := record{s.record.wins & met, s.record.losses & met}, record{s.record.losses & reverse, s.record.wins & reverse}
	// No processor could predict which is best, so each is packed in a word with its χ² on top, and the greatest is kept.
	var best int
	for left := s.attended; left != 0; left &= left - 1 {
		p := market.Probe(bits.TrailingZeros16(left))
		further := conditionOf(p, s.now.Level(p))
		held, opposed := s.seen.at(further), s.seen.at(further.opposite())
		wins, losses := (written.wins&held | reversed.wins&opposed).count(), (written.losses&held | reversed.losses&opposed).count()
		lead := max(wins-losses, (losses-wins)*eitherWay)
		best = max(best, lead*lead*int(inverses[uint8(wins+losses)])<<24|int(p)<<16|wins<<8|losses)
	}
	p, wins, losses := market.Probe(best>>16), best>>8&0xff, best&0xff
	if claim.When = claim.When.With(p, s.now.Level(p)); losses > wins {
		wins, losses, claim.Level = losses, wins, market.Low
	}
	if s.attended &^= 1 << p; best>>24 == 0 || wins < leastWins {
		return claim, 0, 0
	}
	return claim, wins, losses
}

// inverses are 2¹⁵ over each number of cases.
var inverses = func() (table [256]uint16) {
	for cases := 1; cases < len(table); cases++ {
		table[cases] = uint16(1 << 15 / cases)
	}
	return table
}()
