package grimoire

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Lesson is how the market turned out, as known at a tick that is a multiple of
// market.ForecastTicks. It is the same for every Golem.
type Lesson struct {
	tick sim.Tick
	// informed says, for each horizon, whether it spanned a row.
	informed [2]bool
	// outcomes holds what each conclusion came to, and from beyondPersistence on
	// the same against a harder standard.
	outcomes [2 * beyondPersistence]outcome
}

const beyondPersistence = 32

// subject is the probe whose level a claim forecasts, if it is about one.
func (c Claim) subject() (market.Probe, bool) {
	if c.Dimension == SizeGuard {
		return market.Volatility, true
	}
	return market.Probe(c.Dimension), c.Dimension > Direction && !c.Dimension.IsGuard()
}

// standard is the index of the outcome that a claim is judged by. A rule that looks
// at the probe it forecasts must beat the base rate. Any other must beat that
// probe's persistence, or an irrelevant condition could ride one long run of
// high gas into the playbook.
func (c Claim) standard() uint8 {
	if probe, ok := c.subject(); ok && c.When.Level(probe) == market.Unset {
		return uint8(c.Conclusion()) + beyondPersistence
	}
	return uint8(c.Conclusion())
}

// outcome is what an estimate moves toward, and what evidence is multiplied by.
// Under a worthless rule the factor has mean 1.
type outcome struct {
	value, factor float32
	beatChance    bool
}

// maxMove bounds a return, in standard deviations, so that no one outcome can
// prove or ruin a rule.
const maxMove = 2

var conclusions = Conclusions()

// Read fills the lesson from the market's past.
func (l *Lesson) Read(past *market.Past, p *Params) {
	now, before := past.Ago(0), past.Ago(Short.Ticks())
	l.tick = past.Tick()
	l.informed = [2]bool{now.Informed(Short.Ticks()), now.Informed(Long.Ticks())}
	moves := [2]float64{move(past, Short), move(past, Long)}
	rates, sequels := past.BaseRates(Short.Ticks()), past.Sequels(Short.Ticks())
	for i, c := range &conclusions {
		value, chance, bet := 0.0, 0.5, p.ClassBet
		switch c.Dimension {
		case Direction, ExitGuard:
			value, chance, bet = float64(c.Sign()*moves[c.Horizon]), 0, p.DirectionBet
		case GasGuard:
			value = indicator(now.GasPriceUSD < before.GasPriceUSD)
		case RangeGuard:
			// A normal variable passes one standard deviation this often.
			value, chance = indicator(math.Abs(moves[Long]) > 1), 0.317
		default:
			probe, _ := c.subject()
			value, chance = indicator(now.Reading.Level(probe) == c.Level), float64(rates[probe][c.Level])
			l.outcomes[i+beyondPersistence] = newOutcome(value, min(float64(sequels[probe][c.Level])+p.PersistenceMargin, 1), bet)
		}
		l.outcomes[i] = newOutcome(value, chance, bet)
	}
}

func newOutcome(value, chance, bet float64) outcome {
	return outcome{float32(value), float32(1 + float64(bet*(value-chance))), value > chance}
}

func indicator(happened bool) float64 {
	one := 0
	if happened {
		one = 1
	}
	return float64(one)
}

// move is the return over the horizon that has just ended, in the standard
// deviations that were expected at its start.
func move(past *market.Past, h Horizon) float64 {
	start := past.Ago(h.Ticks())
	expected := float64(start.Sigma) * math.Sqrt(float64(h.Ticks()))
	return portable.Clamp((past.Ago(0).Price/start.Price-1)/expected, -maxMove, maxMove)
}

// Known reports whether the horizon that ends at the lesson spanned a row.
func (l *Lesson) Known(h Horizon) bool { return l.informed[h] }

// BeatChance reports whether a claim made one horizon ago did, by its Claim.Conclusion.
func (l *Lesson) BeatChance(conclusion int) bool { return l.outcomes[conclusion].beatChance }

// Learn settles the predictions that the lesson decides, and then opens one for
// each rule that the reading meets. A rule has one open at a time, because
// overlapping outcomes would count the same evidence twice.
func (s *Store) Learn(lesson *Lesson, reading market.Reading) {
	n := uint(lesson.tick / market.ForecastTicks)
	due := &s.due[n%uint(len(s.due))]
	for w, word := range due {
		if !lesson.informed[Short] {
			word &= s.long[w]
		}
		if lesson.informed[Long] {
			s.observe(64*w, word, lesson)
		}
	}
	const longLessons = market.TicksPerHour / market.ForecastTicks
	nextShort, nextLong := &s.due[(n+1)%uint(len(s.due))], &s.due[(n+longLessons)%uint(len(s.due))]
	for w, matched := range s.index.match(reading, &s.used) {
		s.open[w] &^= due[w]
		opening := matched &^ s.open[w]
		s.open[w] |= opening
		nextShort[w] |= opening &^ s.long[w]
		nextLong[w] |= opening & s.long[w]
	}
	*due = set{}
}

// observe takes one step of a sequential test for each slot in a word of a set.
// A rule bets a fixed share of its evidence on beating chance. For a worthless
// rule the bet is fair, so by Ville's inequality its evidence ever reaches 1/α
// with probability at most α. The odds of its confidence move by the same factor.
//
// This is the hottest loop of a simulation. It stays in float32, and avoids
// branches on outcomes, which no processor can predict.
func (s *Store) observe(first int, word uint64, lesson *Lesson) {
	p, now := s.params, int32(lesson.tick)
	retireBelow, prior := float32(p.RetireBelow), uint32(p.PriorObservations)
	// For a rule that is unproven and one that is proven: the most confidence, and the evidence that promotes.
	limits := [2][2]float32{{unprovenConfidence, float32(1 / p.FalsePromotionRate)}, {float32(p.MaxConfidence), math.MaxFloat32}}
	for ; word != 0; word &= word - 1 {
		slot := uint8(first + bits.TrailingZeros64(word))
		rule := &s.rules[slot]
		o := &lesson.outcomes[rule.test%uint8(len(lesson.outcomes))]
		proven, confirmedAt := 0, rule.confirmedAt
		if rule.Proven {
			proven = 1
		}
		if o.beatChance {
			confirmedAt = now
		}
		rule.confirmedAt = confirmedAt
		rule.Observations++
		rule.Estimate += (o.value - rule.Estimate) / float32(int32(min(rule.Observations+prior, s.memory)))
		rule.Evidence = lesser(rule.Evidence*o.factor, 1e20)

		raised := float32(rule.Confidence * o.factor)
		confidence := raised / (raised + (1 - rule.Confidence))
		rule.Confidence = lesser(confidence, limits[proven][0])
		if rule.Evidence >= limits[proven][1] && confidence >= PlaybookConfidence {
			s.promote(rule, lesser(confidence, limits[1][0]))
		}
		if confidence < retireBelow {
			s.weak.add(slot)
		}
		s.ranks[slot] = rule.rank(slot, now)
	}
}

// lesser is the minimum of two positive numbers, without min's care for NaN.
func lesser(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}

func (s *Store) promote(rule *Rule, confidence float32) {
	rule.Proven, rule.Confidence = true, confidence
	if rule.Dimension.IsGuard() {
		rule.Kind = Warning
	} else if rule.Kind != CausalLink {
		rule.Kind = Heuristic
	}
	s.watcher.Promoted(rule)
}
