package clocks

import "github.com/bardo-sim/bardo/internal/portable"

// hazard is the Gompertz–Makeham clock: a constant risk, plus one that grows
// exponentially with age, both raised by poor fitness.
//
// Luck is drawn once. A life that ends when its summed hazard passes an Exp(1)
// draw lasts as long, in distribution, as one that rolls a die at every tick.
type hazard struct {
	luck, base, fromAge, growth, frailty, ceiling, rate float64
}

// newHazard gives a clock that does not run a ceiling of 0.
func newHazard(p *Params, luck float64, running bool) hazard {
	if !running {
		return hazard{}
	}
	return hazard{
		luck: luck, base: p.BaseHazard, fromAge: p.GompertzScale, growth: portable.Exp(p.GompertzRate * p.Ageing),
		frailty: p.Frailty, ceiling: p.MaxHazard,
	}
}

// count spends one tick's luck. The hazard has struck once that is below 0.
func (h *hazard) count(fitness float64) {
	// This may overflow to infinity, which the ceiling then cuts.
	h.fromAge = float64(h.fromAge * h.growth)
	rate := float64((h.base + h.fromAge) * (1 + float64(h.frailty*(1-fitness))))
	if rate > h.ceiling {
		rate = h.ceiling
	}
	h.rate, h.luck = rate, h.luck-rate
}
