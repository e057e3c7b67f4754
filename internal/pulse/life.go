// Package pulse holds what moves in a life's clocks at every tick: its fitness, its age and its hazard.
// A released method of package clocks returns its type, which fixes its path.
package pulse

import "github.com/bardo-sim/bardo/internal/base/portable"

// Life is the moving part of one life's clocks.
type Life struct {
	Age          int
	Pnl, Fitness float64
	// Alpha is the weight of each forecast in Fitness, from the age of WarmUpTicks.
	Alpha       float64
	WarmUpTicks int
	Hazard      Hazard
	Calm        Calm
}

// Hazard is the Gompertz–Makeham clock: a constant risk, plus one that grows
// exponentially with age, both raised by poor fitness.
//
// Luck is drawn once. A life that ends when its summed hazard passes an Exp(1)
// draw lasts as long, in distribution, as one that rolls a die at every tick.
type Hazard struct {
	Luck, Base, FromAge, Growth, Frailty, Ceiling, Rate float64
	// leapGrowth is Growth over a leap of so many ticks.
	leap       int
	leapGrowth float64
}

// Calm bounds the profit, fitness and age within which the clocks have no news. The bounds themselves are outside.
type Calm struct {
	LeastPnl, MostPnl, LeastFitness, MostFitness float64
	Until                                        int
}

// Score takes in the accuracy of one forecast.
func (l *Life) Score(accuracy float64) {
	if l.Age >= l.WarmUpTicks {
		l.Fitness = portable.Toward(l.Fitness, accuracy, l.Alpha)
	}
}

// Grow counts one tick, and spends its luck. The hazard has struck once that is below 0.
func (l *Life) Grow() {
	h := &l.Hazard
	l.Age++
	// This may overflow to infinity, which the ceiling then cuts.
	h.FromAge = float64(h.FromAge * h.Growth)
	h.Rate = hazardRate(h.Base+h.FromAge, h.Frailty, l.Fitness, h.Ceiling)
	h.Luck -= h.Rate
}

func hazardRate(risk, frailty, fitness, ceiling float64) float64 {
	if rate := float64(risk * (1 + float64(frailty*(1-fitness)))); rate < ceiling {
		return rate
	}
	return ceiling
}

// IsCalm reports that the life is within its bounds, and has luck left.
func (l *Life) IsCalm() bool {
	b := &l.Calm
	return l.Fitness > b.LeastFitness && l.Fitness < b.MostFitness && l.Pnl > b.LeastPnl && l.Pnl < b.MostPnl &&
		l.Age < b.Until && l.Hazard.Luck >= 0
}

// Leap is Grow for several ticks, at the hazard of the last of them.
func (l *Life) Leap(ticks int) {
	h := &l.Hazard
	if ticks != h.leap {
		h.leap, h.leapGrowth = ticks, 1
		for range ticks {
			h.leapGrowth *= h.Growth
		}
	}
	l.Age += ticks
	h.FromAge = float64(h.FromAge * h.leapGrowth)
	h.Rate = hazardRate(h.Base+h.FromAge, h.Frailty, l.Fitness, h.Ceiling)
	h.Luck -= float64(h.Rate * float64(ticks))
}
