package grimoire

import (
	"math"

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
	// outcomes holds what a claim of each dimension, horizon and level came to.
	outcomes [Dimensions][2][market.High + 1]outcome
}

// outcome is what an estimate moves toward, and how far that beat chance. Under
// a worthless rule the excess has mean 0.
type outcome struct{ value, excess float64 }

// maxMove bounds a return, in standard deviations, so that no one outcome can
// prove or ruin a rule.
const maxMove = 2

// Read fills the lesson from the market's past.
func (l *Lesson) Read(past *market.Past) {
	now, before := past.Ago(0), past.Ago(Short.Ticks())
	l.tick = past.Tick()
	for h := Short; h <= Long; h++ {
		l.informed[h] = now.Informed(h.Ticks())
		move := Move(past, 0, h)
		l.outcomes[Direction][h][market.High] = outcome{move, move}
		l.outcomes[Direction][h][market.Low] = outcome{-move, -move}
	}
	rates := past.BaseRates(Short.Ticks())
	for d := Volatility; d <= Liquidity; d++ {
		for level := market.Low; level <= market.High; level++ {
			l.outcomes[d][Short][level] = hit(now.Reading.Level(market.Probe(d)) == level, float64(rates[d][level]))
		}
	}
	l.outcomes[ExitGuard][Long] = l.outcomes[Direction][Long]
	l.outcomes[SizeGuard][Short] = l.outcomes[Volatility][Short]
	l.outcomes[GasGuard][Short][market.Low] = hit(now.GasPriceUSD < before.GasPriceUSD, 0.5)
}

// Move is the return over a horizon that ended the given number of ticks ago,
// in the standard deviations that were expected at its start, and at most 2 in size.
func Move(past *market.Past, ago sim.Tick, h Horizon) float64 {
	start := past.Ago(ago + h.Ticks())
	expected := float64(start.Sigma) * math.Sqrt(float64(h.Ticks()))
	return portable.Clamp((past.Ago(ago).Price/start.Price-1)/expected, -maxMove, maxMove)
}

func hit(happened bool, baseRate float64) outcome {
	if happened {
		return outcome{1, 1 - baseRate}
	}
	return outcome{0, -baseRate}
}

// Excess is how far a claim made one horizon ago beat chance. It is not known
// if that horizon spanned no row.
func (l *Lesson) Excess(c Claim) (excess float64, known bool) {
	return l.outcomes[c.Dimension][c.Horizon][c.Level].excess, l.informed[c.Horizon]
}

// Learn settles the predictions that the lesson decides, and then opens one for
// each rule that the reading meets. A rule has one open at a time, because
// overlapping outcomes would count the same evidence twice.
func (s *Store) Learn(lesson *Lesson, reading market.Reading) {
	n := uint(lesson.tick / market.ForecastTicks)
	due := &s.due[n%uint(len(s.due))]
	for slot := range due.slots {
		if rule := &s.rules[slot]; lesson.informed[rule.Horizon&1] {
			s.observe(slot, &lesson.outcomes[rule.Dimension%Dimensions][rule.Horizon&1][rule.Level&3], lesson.tick)
		}
	}
	const longLessons = market.TicksPerHour / market.ForecastTicks
	nextShort, nextLong := &s.due[(n+1)%uint(len(s.due))], &s.due[(n+longLessons)%uint(len(s.due))]
	for w, matched := range s.index.match(reading) {
		s.open[w] &^= due[w]
		opening := matched &^ s.open[w]
		s.open[w] |= opening
		nextShort[w] |= opening &^ s.long[w]
		nextLong[w] |= opening & s.long[w]
	}
	*due = set{}
}

// observe is one step of a sequential test. The rule bets a fixed share of its
// evidence on beating chance. For a worthless rule the bet is fair, so by
// Ville's inequality its evidence ever reaches 1/α with probability at most α.
// The odds of its confidence move by the same factor.
func (s *Store) observe(slot uint8, o *outcome, now sim.Tick) {
	rule, p := &s.rules[slot], s.params
	factor := 1 + float64(p.bet(rule.Dimension)*o.excess)

	if rule.Observations < math.MaxUint16 {
		rule.Observations++
	}
	step := s.stepFloor
	if n := float64(int(rule.Observations) + p.PriorObservations); n*step < 1 {
		step = 1 / n
	}
	rule.Estimate = float32(portable.Toward(float64(rule.Estimate), o.value, step))
	evidence := portable.Clamp(float64(rule.Evidence)*factor, 1e-20, 1e20)
	rule.Evidence = float32(evidence)

	confirmedAt := rule.confirmedAt
	if o.excess > 0 {
		confirmedAt = int32(now)
	}
	rule.confirmedAt = confirmedAt

	confidence := float64(rule.Confidence)
	raised := float64(confidence * factor)
	confidence = raised / (raised + (1 - confidence))
	earned := !rule.Proven && confidence >= PlaybookConfidence && evidence*p.FalsePromotionRate >= 1
	rule.Proven = rule.Proven || earned
	s.setConfidence(slot, confidence, now)
	if earned {
		if !rule.Dimension.IsGuard() {
			rule.Kind = Heuristic
		}
		s.watcher.Promoted(rule)
	}
}

func (p *Params) bet(d Dimension) float64 {
	return [2]float64{p.ClassBet, p.DirectionBet}[(1<<Direction|1<<ExitGuard)>>(d&7)&1]
}

// setConfidence is the only way in which a held rule's confidence changes.
func (s *Store) setConfidence(slot uint8, confidence float64, now sim.Tick) {
	rule, limit := &s.rules[slot], unprovenConfidence
	if rule.Proven {
		limit = s.params.MaxConfidence
	}
	kept := float32(min(confidence, limit))
	s.totalConfidence += float64(kept) - float64(rule.Confidence)
	rule.Confidence = kept
	if confidence < s.params.RetireBelow {
		s.weak.add(slot)
	}
	s.rerank(slot, now)
}
