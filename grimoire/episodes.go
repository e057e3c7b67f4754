package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
)

// Episodes remembers the probes at the last 64 lessons, which is 16 hours. It
// keeps a word for each level of each probe, newest in the lowest bit, so that
// counting the episodes that meet a condition takes a few instructions.
type Episodes struct {
	levels     [market.Probes][market.High + 1]uint64
	rose, fell uint64 // over the Long horizon
	informed   [2]uint64
	lived      uint64
	readings   [8]market.Reading
	count      uint
}

// Record adds an episode.
func (e *Episodes) Record(lesson *Lesson, reading market.Reading) {
	e.count++
	e.readings[e.count%uint(len(e.readings))] = reading
	for p := range e.levels {
		words := &e.levels[p]
		words[market.Low] <<= 1
		words[market.Middle] <<= 1
		words[market.High] <<= 1
		words[reading.Level(market.Probe(p))] |= 1
	}
	move := lesson.outcomes[Claim{Level: market.High, Horizon: Long}.Conclusion()].value
	push(&e.rose, move > 0)
	push(&e.fell, move < 0)
	push(&e.informed[Short], lesson.informed[Short])
	push(&e.informed[Long], lesson.informed[Long])
	push(&e.lived, true)
}

func push(word *uint64, bit bool) {
	*word <<= 1
	if bit {
		*word |= 1
	}
}

const (
	// minSupport is the number of like episodes that an insight needs.
	minSupport = 3
	// A further condition must multiply the χ² of those before it by this much.
	minImprovement      = 1.5
	insightConfidence   = 0.5
	episodesForFullCase = 12
)

// Distil looks for what set apart the episodes that ended as the latest one did.
// It may use the probes whose bits are set in attended. The episodes only suggest
// the rule: they count for nothing as evidence.
func (e *Episodes) Distil(d Dimension, h Horizon, attended uint16) (Candidate, bool) {
	lag := uint(h.Ticks() / market.ForecastTicks)
	claim, alike := e.latestOutcome(d, h)
	// From here on, bit i stands for the episode whose outcome came i lessons ago.
	known := e.lived >> lag & e.informed[h]
	if known&alike&1 == 0 {
		return Candidate{}, false
	}
	baseRate := float64(bits.OnesCount64(known&alike)) / float64(bits.OnesCount64(known))
	antecedent := e.readings[(e.count-lag)%uint(len(e.readings))]

	met, bar := known, 0.0
	for range MaxConditions {
		best, bestMet := market.Probe(market.Probes), met
		for left := attended; left != 0; left &= left - 1 {
			p := market.Probe(bits.TrailingZeros16(left))
			narrowed := met & (e.levels[p][antecedent.Level(p)] >> lag)
			hits, n := bits.OnesCount64(narrowed&alike), float64(bits.OnesCount64(narrowed))
			if lift := float64(hits) - float64(baseRate*n); hits >= minSupport && lift > 0 && lift*lift > bar*n {
				best, bestMet, bar = p, narrowed, lift*lift/n
			}
		}
		if best == market.Probes {
			break
		}
		claim.When = claim.When.With(best, antecedent.Level(best))
		met, bar, attended = bestMet, bar*minImprovement, attended&^(1<<best)
	}
	if claim.When == 0 {
		return Candidate{}, false
	}
	hits := float64(bits.OnesCount64(met & alike))
	hitRate := hits / float64(bits.OnesCount64(met))
	// The best of many conditions flatters, so the estimate takes half its lift.
	estimate := float64((hitRate + baseRate) / 2)
	if d == Direction {
		estimate -= baseRate
	}
	return Candidate{
		Rule:    Rule{Claim: claim, Estimate: float32(estimate), Confidence: insightConfidence, Kind: Insight, Origin: FromEpisodes},
		Utility: (hitRate - baseRate) / (1 - baseRate),
		Factual: min(hits/episodesForFullCase, 1),
		Recency: 1,
	}, true
}

// latestOutcome returns the claim that came true last, and the episodes in which it did.
func (e *Episodes) latestOutcome(d Dimension, h Horizon) (Claim, uint64) {
	claim := Claim{Dimension: d, Horizon: h, Level: e.readings[e.count%uint(len(e.readings))].Level(market.Probe(d))}
	switch {
	case h == Long && e.rose&1 != 0:
		claim.Level = market.High
		return claim, e.rose
	case h == Long:
		claim.Level = market.Low
		return claim, e.fell
	case d == Direction && claim.Level == market.Middle:
		return claim, 0
	}
	return claim, e.levels[d][claim.Level]
}
