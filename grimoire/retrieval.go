package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// rank packs all that retrieval needs of a rule, so that it reads one small
// array. From the top: the score, emotion (3 bits), dimension (3) and slot (8).
type rank uint32

const scoreUnit = 1 << 28

// rerank scores a rule by recency (0.20) and quality (0.25). Every rule that
// matches is wholly similar to the present, which adds 0.40 to each.
func (s *Store) rerank(slot uint8, now sim.Tick) {
	rule := &s.rules[slot]
	recency := market.TicksPerDay / float64(market.TicksPerDay+int32(now)-rule.confirmedAt)
	scale := &hitRateScale[rule.Dimension%Dimensions]
	quality := float64(rule.Confidence) * (scale.offset + float64(scale.slope*float64(rule.Estimate)))
	score := 0.40 + float64(0.20*recency) + float64(0.25*quality)
	if rule.Origin == FromBloodstain {
		score *= 1.2
	}
	s.ranks[slot] = rank(int32(score*scoreUnit))&^(1<<14-1) | rank(rule.Emotion)<<11 | rank(rule.Dimension)<<8 | rank(slot)
}

// hitRateScale turns an estimate into a share of hits. A mean return of z
// standard deviations has the right sign about 0.5 + 0.4z of the time.
var hitRateScale = [Dimensions]struct{ offset, slope float64 }{
	Direction: {0.5, 0.4}, Volatility: {0, 1}, Yield: {0, 1}, Gas: {0, 1}, Liquidity: {0, 1},
	ExitGuard: {0.5, 0.4}, SizeGuard: {0, 1}, GasGuard: {0, 1},
}

// Bias is the part that mood plays in retrieval. The zero value plays none.
type Bias struct{ bonus [Emotions]rank }

// Set adds a score, from 0 to 1, to every rule with the given tag.
func (b *Bias) Set(emotion uint8, score float64) {
	b.bonus[emotion] = rank(int32(score*scoreUnit)) &^ (1<<14 - 1)
}

// Recall holds one rule for each dimension, or nil. It is valid until the store changes.
type Recall [Dimensions]*Rule

// Retrieve fills recalls with the rules that the reading meets: the first with
// each dimension's best, the second with its next best, and so on.
func (s *Store) Retrieve(reading market.Reading, bias *Bias, recalls []Recall) {
	matched := s.index.match(reading)
	for i := range recalls {
		var best [Dimensions]rank
		for w, word := range &matched {
			for ; word != 0; word &= word - 1 {
				r := s.ranks[uint8(w*64+bits.TrailingZeros64(word))]
				d := r >> 8 % Dimensions
				best[d] = max(best[d], r+bias.bonus[r>>11%Emotions])
			}
		}
		for d, r := range &best {
			recalls[i][d] = nil
			if r != 0 {
				recalls[i][d] = &s.rules[uint8(r)]
				matched.remove(uint8(r))
			}
		}
	}
}
