package clocks

import "github.com/bardo-sim/bardo/internal/portable"

// hazard is the Gompertz–Makeham clock: a constant risk, plus one that grows
// exponentially with age, both raised by poor fitness.
//
// Luck is drawn once. A life that ends when its summed hazard passes an Exp(1)
// draw lasts as long, in distribution, as one that rolls a die at every tick.
type hazard struct {
	luck, fromAge, growth, rate float64
}

func newHazard(p *Params, luck float64) hazard {
	return hazard{luck: luck, fromAge: p.GompertzScale, growth: portable.Exp(p.GompertzRate * p.Ageing)}
}

// strikes counts one tick.
func (h *hazard) strikes(p *Params, fitness float64) bool {
	if h.fromAge < 1 {
		h.fromAge = float64(h.fromAge * h.growth)
	}
	h.rate = float64((p.BaseHazard + h.fromAge) * (1 + float64(p.Frailty*(1-fitness))))
	if h.rate > p.MaxHazard {
		h.rate = p.MaxHazard
	}
	h.luck -= h.rate
	return h.luck < 0
}
