package grimoire

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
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

// subjects have the bits of the probe whose level a dimension forecasts, if it is about one.
var subjects = [Dimensions]market.Reading{
	Volatility: 3 << (2 * market.Volatility), Yield: 3 << (2 * market.Yield), Gas: 3 << (2 * market.Gas),
	Liquidity: 3 << (2 * market.Liquidity), SizeGuard: 3 << (2 * market.Volatility),
}

// standard is the index of the outcome that a claim is judged by. A rule that looks
// at the probe it forecasts must beat the base rate. Any other must beat that
// probe's persistence, or an irrelevant condition could ride one long run of
// high gas into the playbook.
func (c Claim) standard() uint8 {
	subject := subjects[c.Dimension]
	return uint8(c.Conclusion()) + beyondPersistence*uint8(portable.OneIf(subject != 0)&portable.OneIf(c.When&subject == 0))
}

// outcome is what an estimate moves toward, and what evidence is multiplied by.
// Under a worthless rule the factor has mean 1.
type outcome struct {
	value, factor float32
	// confirmedAt is the lesson's tick if the claim beat chance, and otherwise never.
	confirmedAt int32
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
	of := func(c Claim) *outcome { return &l.outcomes[c.Conclusion()] }
	var hour float64
	for h := Short; h <= Long; h++ {
		hour = move(past, h)
		*of(Claim{Level: market.High, Horizon: h}) = l.outcome(hour, 0, p.DirectionBet)
		*of(Claim{Level: market.Low, Horizon: h}) = l.outcome(-hour, 0, p.DirectionBet)
	}
	rates, sequels := past.BaseRates(Short.Ticks()), past.Sequels(Short.Ticks())
	for d := Volatility; d <= Liquidity; d++ {
		first := Claim{Dimension: d, Level: market.Low}.Conclusion() - int(market.Low)
		for level := market.Low; level <= market.High; level++ {
			hit, i := indicator(now.Reading.Level(market.Probe(d)) == level), first+int(level)
			l.outcomes[i] = l.outcome(hit, float64(rates[d][level]), p.ClassBet)
			l.outcomes[i+beyondPersistence] = l.outcome(hit, min(float64(sequels[d][level])+p.PersistenceMargin, 1), p.ClassBet)
		}
	}
	*of(Guard(ExitGuard, 0)) = *of(Claim{Level: market.Low, Horizon: Long})
	size, volatile := Guard(SizeGuard, 0).Conclusion(), Claim{Dimension: Volatility, Level: market.High}.Conclusion()
	l.outcomes[size], l.outcomes[size+beyondPersistence] = l.outcomes[volatile], l.outcomes[volatile+beyondPersistence]
	*of(Guard(GasGuard, 0)) = l.outcome(indicator(now.GasPriceUSD < before.GasPriceUSD), 0.5, p.ClassBet)
	// A normal variable passes one standard deviation this often.
	*of(Guard(RangeGuard, 0)) = l.outcome(indicator(math.Abs(hour) > 1), 0.317, p.ClassBet)
}

const never = math.MinInt32

func (l *Lesson) outcome(value, chance, bet float64) outcome {
	confirmedAt := int32(never)
	if value > chance {
		confirmedAt = int32(l.tick)
	}
	return outcome{float32(value), float32(1 + float64(bet*(value-chance))), confirmedAt}
}

func indicator(happened bool) float64 {
	return float64(int64(portable.OneIf(happened)))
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
func (l *Lesson) BeatChance(conclusion int) bool { return l.outcomes[conclusion].confirmedAt != never }

// Learn settles the predictions that the lesson decides, and then opens one for
// each rule that the reading meets. A rule has one open at a time, because
// overlapping outcomes would count the same evidence twice.
func (s *Store) Learn(lesson *Lesson, reading market.Reading) {
	n := uint(lesson.tick / market.ForecastTicks)
	due := &s.due[n%uint(len(s.due))]
	if lesson.informed[Long] {
		decided, earned := due, set{}
		if !lesson.informed[Short] {
			decided = &set{due[0] & s.long[0], due[1] & s.long[1], due[2] & s.long[2], due[3] & s.long[3]}
		}
		if observe(s, decided, lesson, &earned); earned[0]|earned[1]|earned[2]|earned[3] != 0 {
			for slot := range earned.slots {
				s.promote(slot, lesson.tick)
			}
		}
	}
	nextShort, nextLong := &s.due[(n+1)%uint(len(s.due))], &s.due[(n+market.ForecastsPerHour)%uint(len(s.due))]
	for w, matched := range s.matching(reading) {
		s.open[w] &^= due[w]
		opening := matched &^ s.open[w]
		s.open[w] |= opening
		nextShort[w] |= opening &^ s.long[w]
		nextLong[w] |= opening & s.long[w]
	}
	*due = set{}
}

// mostEvidence keeps a long run of hits from overflowing.
const mostEvidence = 1e20

// terms are the Params of the sequential test, as it uses them.
type terms struct {
	// memory is the number of observations from which an estimate's step stops shrinking.
	prior, memory uint32
	// proof is the evidence that promotes a rule, and ceiling the most confidence that it can then have.
	proof, ceiling, retireBelow float32
}

func newTerms(p *Params, stepFloor float64) terms {
	return terms{
		uint32(p.PriorObservations), uint32(math.Round(1 / max(stepFloor, 1e-9))),
		float32(1 / p.FalsePromotionRate), float32(p.MaxConfidence), float32(p.RetireBelow),
	}
}

// observe takes one step of a sequential test for each slot that is due.
// A rule bets a fixed share of its evidence on beating chance. For a worthless
// rule the bet is fair, so by Ville's inequality its evidence ever reaches 1/α
// with probability at most α. The odds of its confidence move by the same factor.
//
// It adds to earned the slots that have earned promotion.
//
// This is the hottest loop of model version 1. It stays in float32, and avoids
// branches on outcomes, which no processor can predict.
func observe(s *Store, due *set, lesson *Lesson, earned *set) {
	now, t := int32(lesson.tick), &s.terms
	for slot := range due.slots {
		rule := &s.rules[slot]
		o := &lesson.outcomes[rule.test%uint8(len(lesson.outcomes))]
		rule.confirmedAt = max(rule.confirmedAt, o.confirmedAt)
		rule.Observations++
		rule.Estimate += (o.value - rule.Estimate) / float32(int32(min(rule.Observations+t.prior, t.memory)))
		rule.Evidence = portable.Lesser(rule.Evidence*o.factor, mostEvidence)

		raised := float32(rule.Confidence * o.factor)
		confidence := raised / (raised + (1 - rule.Confidence))
		rule.Confidence = portable.Lesser(confidence, [...]float32{unprovenConfidence, t.ceiling}[portable.OneIf(rule.Proven)])
		if portable.OneIf(!rule.Proven)&portable.OneIf(rule.Evidence >= t.proof)&portable.OneIf(confidence >= PlaybookConfidence) != 0 {
			rule.Confidence = confidence
			earned.add(slot)
		}
		s.ranks[slot] = rule.rank(now)
		if confidence < t.retireBelow {
			s.weak.add(slot)
		}
	}
}

func (s *Store) promote(slot uint8, now sim.Tick) {
	rule := &s.rules[slot]
	rule.Proven = true
	rule.Confidence = portable.Lesser(rule.Confidence, s.terms.ceiling)
	s.discount(slot, 1, now)
	if rule.Dimension.IsGuard() {
		rule.Kind = Warning
	} else if rule.Kind != CausalLink {
		rule.Kind = Heuristic
	}
	s.watcher.Promoted(rule)
}
