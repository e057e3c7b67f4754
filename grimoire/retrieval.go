package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
)

// rank packs all that retrieval needs of a rule, so that it reads one small
// array. From the top: the score, the emotion (3 bits) and the slot (8).
type rank uint32

func scoreRank(score float32) rank { return rank(int32(score*(1<<19))) << 11 }

// rank scores a rule by recency (0.20), which falls to nothing over two days
// without a confirmation, and by quality (0.25), which is confidence times the
// share of hits. A rule that matches is wholly similar to the present (0.40).
func (r *Rule) rank(slot uint8, now int32) rank {
	const span = 2 * market.TicksPerDay
	score := float32(float32(max(span+r.confirmedAt-now, 0)) * (0.20 / span))
	scale := &qualityScale[r.Dimension%16]
	score += float32(r.Confidence * (scale[0] + float32(scale[1]*r.Estimate)))
	return scoreRank((0.40+score)*boost[r.Origin%16]) | rank(r.Emotion)<<8 | rank(slot)
}

// qualityScale holds the offset and slope that turn an estimate into a share of
// hits, times quality's weight. A mean return of z standard deviations has the
// right sign about 0.5 + 0.4z of the time.
var qualityScale = [16][2]float32{
	Direction: {0.125, 0.1}, Volatility: {0, 0.25}, Yield: {0, 0.25}, Gas: {0, 0.25}, Liquidity: {0, 0.25},
	ExitGuard: {0.125, 0.1}, SizeGuard: {0, 0.25}, GasGuard: {0, 0.25}, RangeGuard: {0, 0.25},
}

var boost = func() (byOrigin [16]float32) {
	for i := range byOrigin {
		byOrigin[i] = 1
	}
	byOrigin[FromBloodstain] = 1.2
	return byOrigin
}()

// Bias is the part that mood plays in retrieval. The zero value plays none.
type Bias struct{ bonus [Emotions]rank }

// Set adds a score, from 0 to 1, to every rule with the given tag.
func (b *Bias) Set(emotion uint8, score float64) { b.bonus[emotion] = scoreRank(float32(score)) }

// Recall holds one rule for each dimension, or nil. It is valid until the store changes.
type Recall [Dimensions]*Rule

// Retrieve fills recalls with the rules that the reading meets: the first with
// each dimension's best, the second with its next best, and so on.
func (s *Store) Retrieve(reading market.Reading, bias *Bias, recalls []Recall) {
	const lowHalf, guardShelf = 1<<32 - 1, 1<<guardSlots - 1
	matched := s.index.match(reading)
	for i := range recalls {
		best := [Dimensions]rank{
			Direction:  max(s.best(0, matched[0], bias), s.best(64, matched[1]&lowHalf, bias)),
			Volatility: s.best(128, matched[2]&lowHalf, bias),
			Yield:      s.best(128, matched[2]&^lowHalf, bias),
			Gas:        s.best(192, matched[3]&lowHalf, bias),
			Liquidity:  s.best(192, matched[3]&^lowHalf, bias),
		}
		if guards := matched[1] >> 32; guards != 0 {
			for g := range Dimensions - int(ExitGuard) {
				best[ExitGuard+Dimension(g)] = s.best(firstGuardSlot, guards&(guardShelf<<(g*guardSlots)), bias)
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

// best is the highest rank among the slots of a word, which counts from first, or 0.
func (s *Store) best(first int, word uint64, bias *Bias) (best rank) {
	for ; word != 0; word &= word - 1 {
		r := s.ranks[uint8(first+bits.TrailingZeros64(word))]
		best = max(best, r+bias.bonus[r>>8%Emotions])
	}
	return best
}
