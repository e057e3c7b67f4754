package yardstick

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// The reference learner's constants.
const (
	halfLifeLessons = 5 * market.TicksPerDay / market.ForecastTicks
	// A return is clipped at mostMove standard deviations.
	mostMove = 4
	// A probe has priorOdds of mattering, and if it does its effect has a standard deviation of effectSpread.
	priorOdds, effectSpread = 0.1, 0.15
	// It prices a trade over heldLessons, and sells when they would lose leastLoss.
	heldLessons, leastLoss = 12, 0.0002
	// mostExponent keeps the odds finite.
	mostExponent = 50
)

// Learner is the reference learner. For each market probe it regresses the next lesson's return on
// whether that reads low, middle or high, and shrinks the slope by the chance that it is real.
func (t *Trader) Learner() float64 {
	var products, squares [market.MarketProbes]float64
	kept, rootLesson := portable.Exp(portable.Log(0.5)/halfLifeLessons), math.Sqrt(market.ForecastTicks)
	feature := func(f *market.Frame, p int) float64 {
		return float64(int(f.Reading.Level(market.Probe(p))) - int(market.Middle))
	}
	return t.trade(market.ForecastTicks, func() {
		if t.Now == 0 {
			return
		}
		now, before := t.Frame, t.Past.Ago(market.ForecastTicks)
		move := portable.Clamp((now.Price/before.Price-1)/(float64(before.Sigma)*rootLesson), -mostMove, mostMove)
		expected := 0.0
		for p := range products {
			x := feature(before, p)
			products[p], squares[p] = float64(kept*products[p])+float64(x*move), float64(kept*squares[p])+float64(x*x)
			if x = feature(now, p); x != 0 {
				precision := squares[p] + 1/(effectSpread*effectSpread)
				slope := products[p] / precision
				odds := priorOdds * portable.Exp(min(slope*slope*precision/2, mostExponent)) / (effectSpread * math.Sqrt(precision))
				expected += slope * x * odds / (1 + odds)
			}
		}
		gain := heldLessons * expected * float64(now.Sigma) * rootLesson
		t.steer(gain > 2*t.desk.OneWay(t.desk.Limit()), gain < -leastLoss)
	})
}
