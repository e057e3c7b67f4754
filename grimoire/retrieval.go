package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
)

// rank packs all that retrieval needs of a rule, so that it reads one small
// array. From the top: a bit that is always set, the score, the slot (8 bits) and
// the emotion (3). Anything without the top bit stands for no rule.
type rank uint32

const (
	ranked     rank = 1 << 31
	scoreShift      = 11
	// A score of 1 is scoreUnit, which makes a tick of recency a whole number.
	recencyUnit = 20
	recencySpan = 2 * market.TicksPerDay
	scoreUnit   = recencyUnit * recencySpan / 0.20
)

func (r rank) slot() uint8 { return uint8(r / Emotions) }

// identity is the part of a rule's rank that does not change. A rule that
// matches is wholly similar to the present, which scores 0.40. A bloodstain gets
// a fifth more of that and of the most that it could score otherwise.
func (r *Rule) identity(slot uint8) rank {
	score := rank(0.40 * scoreUnit)
	if r.Origin == FromBloodstain {
		score += 0.85 / 5 * scoreUnit
	}
	return ranked | score<<scoreShift | rank(slot)*Emotions | rank(r.Emotion%Emotions)
}

// rank adds recency (0.20), which falls to nothing over two days without a
// confirmation, and quality (0.25), which is confidence times the share of hits.
func (r *Rule) rank(now int32) rank {
	scale := qualityScales[r.Dimension&15]
	return r.baseRank + rank(int32(r.Confidence*(scale.offset+float32(scale.slope*r.Estimate)))+max(recencySpan+r.confirmedAt-now, 0)*recencyUnit)<<scoreShift
}

// qualityScale turns an estimate into a share of hits, times quality's weight.
type qualityScale struct{ offset, slope float32 }

var (
	ofHits = qualityScale{0, 0.25 * scoreUnit}
	// A mean return of z standard deviations has the right sign about 0.5 + 0.4z of the time.
	ofReturns     = qualityScale{0.5 * 0.25 * scoreUnit, 0.4 * 0.25 * scoreUnit}
	qualityScales = [16]qualityScale{Direction: ofReturns, ofHits, ofHits, ofHits, ofHits, ExitGuard: ofReturns, ofHits, ofHits, ofHits}
)

// Bias is the part that mood plays in retrieval. The zero value plays none.
type Bias struct{ bonus [Emotions]rank }

// Set adds a score, from 0 to 1, to every rule with the given tag.
func (b *Bias) Set(emotion uint8, score float64) {
	b.bonus[emotion] = rank(int32(score*scoreUnit)) << scoreShift
}

// Recall names at most one rule for each dimension. It is valid until the store changes.
type Recall struct {
	// slots has the spare slot, Capacity, for no rule.
	slots [Dimensions]uint32
}

// Obeyed has a bit, at its Dimension, for each recalled guard that is Rule.Obeyed.
func (s *Store) Obeyed(recall *Recall, guardConfidence float64) (guards uint16) {
	for d := ExitGuard; d < Dimensions; d++ {
		if rule := s.Recalled(recall, d); rule.Confidence > 0 && rule.Obeyed(guardConfidence) {
			guards |= 1 << d
		}
	}
	return guards
}

// Recalled returns a recall's rule for a dimension. If it has none, the rule is
// empty, with no confidence and no estimate. It must not be changed.
func (s *Store) Recalled(recall *Recall, d Dimension) *Rule { return &s.rules[recall.slots[d]] }

// Retrieve fills recalls with the rules that the reading meets: the first with
// each dimension's best, the second with its next best, and so on.
func (s *Store) Retrieve(reading market.Reading, bias *Bias, recalls []Recall) {
	matched := s.matching(reading)
	for i := range recalls {
		var best [Dimensions]rank
		bestRanks(&s.ranks, &matched, bias, &best)
		for d, r := range best {
			if recalls[i].slots[d] = Capacity; r >= ranked {
				recalls[i].slots[d] = uint32(r.slot())
				matched.remove(r.slot())
			}
		}
	}
}

// bestRanks finds each shelf's highest biased rank among the matched slots.
func bestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	highest := func(first int, word uint64) (highest rank) {
		for ; word != 0; word &= word - 1 {
			r := ranks[uint8(first+bits.TrailingZeros64(word))]
			highest = max(highest, r+bias.bonus[r%Emotions])
		}
		return highest
	}
	best[Direction] = max(highest(0, matched[0]), highest(64, matched[1]&(1<<(directionSlots-64)-1)))
	for d := Volatility; d < Dimensions; d++ {
		first, shelf := firstSlot[d], uint64(1<<forecastSlots-1)
		if d.IsGuard() {
			shelf = 1<<guardSlots - 1
		}
		best[d] = highest(first, matched[first/64]>>(first%64)&shelf)
	}
}
