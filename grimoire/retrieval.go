package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
)

// rank packs all that retrieval needs of a rule, so that it reads one small
// array. From the top: the score, the emotion (3 bits) and the slot (8).
type rank uint32

// A score of 1 is scoreUnit, which makes a tick of recency a whole number.
const (
	recencyUnit = 25
	scoreUnit   = recencyUnit * 2 * market.TicksPerDay / 0.20
)

// rank scores a rule by recency (0.20), which falls to nothing over two days
// without a confirmation, and by quality (0.25), which is confidence times the
// share of hits. A rule that matches is wholly similar to the present (0.40).
// A bloodstain scores a fifth more.
func (r *Rule) rank(slot uint8, now int32) rank {
	const span = 2 * market.TicksPerDay
	scale := &qualityScale[r.Dimension%16]
	score := int32(0.40*scoreUnit) + int32(r.Confidence*(scale[0]+float32(scale[1]*r.Estimate))) + max(span+r.confirmedAt-now, 0)*recencyUnit
	if r.Origin == FromBloodstain {
		score += score / 5
	}
	return rank(score)<<11 | rank(r.Emotion)<<8 | rank(slot)
}

// qualityScale holds the offset and slope that turn an estimate into a share of
// hits, times quality's weight. A mean return of z standard deviations has the
// right sign about 0.5 + 0.4z of the time.
var qualityScale = func() (scales [16][2]float32) {
	const weight = 0.25 * scoreUnit
	for d := range scales {
		scales[d] = [2]float32{0, weight}
	}
	scales[Direction], scales[ExitGuard] = [2]float32{0.5 * weight, 0.4 * weight}, [2]float32{0.5 * weight, 0.4 * weight}
	return scales
}()

// Bias is the part that mood plays in retrieval. The zero value plays none.
type Bias struct{ bonus [Emotions]rank }

// Set adds a score, from 0 to 1, to every rule with the given tag.
func (b *Bias) Set(emotion uint8, score float64) {
	b.bonus[emotion] = rank(int32(score*scoreUnit)) << 11
}

// Recall holds one rule for each dimension, or nil. It is valid until the store changes.
type Recall [Dimensions]*Rule

// Retrieve fills recalls with the rules that the reading meets: the first with
// each dimension's best, the second with its next best, and so on.
func (s *Store) Retrieve(reading market.Reading, bias *Bias, recalls []Recall) {
	matched := s.index.match(reading, &s.used)
	var best [Dimensions]rank
	for i := range recalls {
		if i > 0 {
			for _, r := range &best {
				// Where nothing matched, slot 0 is named, but with no bit to clear.
				matched[uint8(r)/64] &^= uint64(min(r, 1)) << (r % 64)
			}
		}
		bestRanks(&s.ranks, &matched, bias, &best)
		for d, r := range &best {
			rule := &s.rules[uint8(r)]
			if r == 0 {
				rule = nil
			}
			recalls[i][d] = rule
		}
	}
}

// plainBestRanks finds each shelf's highest biased rank among the matched slots,
// or 0. Where the processor allows, bestRanks does the same with vectors.
func plainBestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	highest := func(first int, word uint64) (highest rank) {
		for ; word != 0; word &= word - 1 {
			r := ranks[uint8(first+bits.TrailingZeros64(word))]
			highest = max(highest, r+bias.bonus[r>>8%Emotions])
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
