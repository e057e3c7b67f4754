package grimoire

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// Episodes remembers the probes at the last 64 lessons, which is nearly 11 hours. It
// keeps a word for each level of each probe, newest in the lowest bit, so that
// counting the episodes that meet a condition takes a few instructions.
type Episodes struct {
	levels            levelWords
	rose, fell, swung uint64 // over the Long horizon
	gasFell           uint64
	informed          [2]uint64
	lived             uint64
	readings          [8]market.Reading
	count             uint
}

type levelWords [market.Probes][market.High + 1]uint64

func pushLevels(levels *levelWords, reading market.Reading) {
	for p := range levels {
		words := &levels[p]
		*words = [...]uint64{words[0] << 1, words[1] << 1, words[2] << 1, words[3] << 1}
		words[reading>>(2*p)&3] |= 1
	}
}

// Record adds an episode. An empty reading is one that the Golem slept through.
func (e *Episodes) Record(lesson *Lesson, reading market.Reading) {
	e.add(reading, lesson.outcomes[Claim{Level: market.High, Horizon: Long}.Conclusion()].value, lesson.informed, lesson.outcomes[Guard(GasGuard, 0).Conclusion()].value > 0)
}

// Follow adds the episode that has just ended, for a caller with no Lesson. It has the market's probes alone.
func (e *Episodes) Follow(past *market.Past) {
	now := past.Ago(0)
	e.add(now.Reading, float32(move(past, Long)), [...]bool{now.Informed(Short.Ticks()), now.Informed(Long.Ticks())}, now.GasPriceUSD < past.Ago(Short.Ticks()).GasPriceUSD)
}

func (e *Episodes) add(reading market.Reading, move float32, informed [2]bool, gasFell bool) {
	e.count++
	e.readings[e.count%uint(len(e.readings))] = reading
	pushLevels(&e.levels, reading)
	push(&e.rose, move > 0)
	push(&e.fell, move < 0)
	push(&e.informed[Short], informed[Short])
	push(&e.informed[Long], informed[Long])
	push(&e.swung, math.Abs(float64(move)) > 1)
	push(&e.gasFell, gasFell)
	push(&e.lived, reading != 0)
}

func push(word *uint64, set bool) { *word = *word<<1 | portable.OneIf(set) }

const (
	// minSupport is the number of like episodes that an insight needs.
	minSupport          = 3
	insightConfidence   = 0.5
	episodesForFullCase = 12
)

// perCase divides by a number of episodes, in fixed point.
var perCase = func() (table [65]int) {
	for n := 1; n < len(table); n++ {
		table[n] = 1 << 16 / n
	}
	return table
}()

// Distil looks for what set apart the episodes that ended as the latest one did.
// It adds conditions while each raises the χ² by half.
// It may use the probes whose bits are set in attended. The episodes only suggest
// the rule: they count for nothing as evidence.
func (e *Episodes) Distil(d Dimension, h Horizon, attended uint16) (found Candidate, ok bool) {
	lag := uint(h.Ticks() / market.ForecastTicks)
	claim, alike := e.latestOutcome(d, h)
	// From here on, bit i stands for the episode whose outcome came i lessons ago.
	known := e.known(h)
	if known&alike&1 == 0 {
		return found, false
	}
	antecedent := e.readings[(e.count-lag)%uint(len(e.readings))]

	c := search{&e.levels, antecedent, lag, alike, bits.OnesCount64(known), bits.OnesCount64(known & alike)}
	met, bar, attended := known, 0, attended&(1<<market.Probes-1)
	for range MaxConditions {
		// A probe that does not help now is not tried again.
		best, helpful := bestCondition(&c, met, attended)
		if best>>4 <= bar {
			break
		}
		p := market.Probe(best & 15)
		claim.When = claim.When.With(p, antecedent.Level(p))
		met, bar, attended = met&c.meeting(p), best>>4*3/2, helpful&^(1<<p)
	}
	if claim.When == 0 {
		return found, false
	}
	hits := bits.OnesCount64(met & alike)
	hitRate, baseRate := float64(hits)/float64(bits.OnesCount64(met)), float64(c.allHits)/float64(c.all)
	// The best of many conditions flatters, so the estimate takes half its lift.
	estimate := float64((hitRate + baseRate) / 2)
	if d == Direction {
		estimate -= baseRate
	}
	// Field by field, since a whole struct would be built elsewhere and then copied.
	found.Claim, found.Estimate, found.Confidence, found.Kind, found.Origin = claim, float32(estimate), insightConfidence, Insight, FromEpisodes
	found.Utility, found.Factual, found.Recency = (hitRate-baseRate)/(1-baseRate), float64(min(hits, episodesForFullCase))/episodesForFullCase, 1
	return found, true
}

// search is a distillation's episodes, and the reading from which it takes conditions.
type search struct {
	levels       *levelWords
	antecedent   market.Reading
	lag          uint
	alike        uint64
	all, allHits int
}

// meeting returns the episodes that began with a probe as it is in the antecedent.
func (c *search) meeting(p market.Probe) uint64 {
	return c.levels[p][c.antecedent.Level(p)] >> (c.lag % 64)
}

// bestCondition tries each attended probe on the episodes that have met the
// conditions so far. It returns 16 times the highest χ² plus its probe, and the probes that help at all.
func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16) {
	for ; attended != 0; attended &= attended - 1 {
		p := bits.TrailingZeros16(attended)
		narrowed := met & c.meeting(market.Probe(p))
		hits, n := bits.OnesCount64(narrowed&c.alike), bits.OnesCount64(narrowed)
		// The lift of a condition, scaled by the number of episodes, is a whole number.
		lift := max(hits*c.all-c.allHits*n, 0)
		if hits < minSupport {
			lift = 0
		}
		best, helpful = max(best, lift*lift*perCase[n]<<4|p), helpful|uint16(min(lift, 1))<<p
	}
	return best, helpful
}

// latestOutcome returns the claim that came true last, and the episodes in which it did.
func (e *Episodes) latestOutcome(d Dimension, h Horizon) (Claim, uint64) {
	claim := Claim{Dimension: d, Horizon: h, Level: e.readings[e.count%uint(len(e.readings))].Level(market.Probe(d))}
	if h == Long {
		claim.Level = market.Low + 2*market.Level(e.rose&1)
	}
	if d == Direction && claim.Level == market.Middle {
		return claim, 0
	}
	return claim, e.cameTrue(claim)
}

// known has bit i set if the Golem saw both ends of the horizon that closed i lessons ago.
func (e *Episodes) known(h Horizon) uint64 {
	return e.lived & (e.lived >> uint(h.Ticks()/market.ForecastTicks)) & e.informed[h]
}

// cameTrue has bit i set if the claim's conclusion held i lessons ago.
func (e *Episodes) cameTrue(c Claim) uint64 {
	switch {
	case c.Dimension == RangeGuard:
		return e.swung
	case c.Dimension == GasGuard:
		return e.gasFell
	case c.Dimension == SizeGuard:
		return e.levels[market.Volatility][market.High]
	case c.Horizon == Short:
		return e.levels[c.Dimension][c.Level]
	case c.Level == market.High:
		return e.rose
	}
	return e.fell
}

// Meeting has bit i set if the Golem saw the condition hold i lessons ago.
func (e *Episodes) Meeting(condition market.Reading) uint64 {
	met := e.lived
	for condition != 0 {
		p, level, rest := condition.Cut()
		met, condition = met&e.levels[p][level], rest
	}
	return met
}

// Replay tests a claim on the episodes. It returns the number of cases that met
// its conditions, and by how much its share of hits among them beat that among all.
func (e *Episodes) Replay(c Claim) (cases int, lift float64) {
	known, cameTrue := e.known(c.Horizon), e.cameTrue(c)
	met := known & (e.Meeting(c.When) >> uint(c.Horizon.Ticks()/market.ForecastTicks))
	if met == 0 {
		return 0, 0
	}
	share := func(among uint64) float64 {
		return float64(bits.OnesCount64(among&cameTrue)) / float64(bits.OnesCount64(among))
	}
	return bits.OnesCount64(met), share(met) - share(known)
}
