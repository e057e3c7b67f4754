package clocks

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/pulse"
)

// newHazard gives a clock that does not run a ceiling of 0.
func newHazard(p *Params, luck float64, running bool) pulse.Hazard {
	if !running {
		return pulse.Hazard{}
	}
	return pulse.Hazard{
		Luck: luck, Base: p.BaseHazard, FromAge: p.GompertzScale, Growth: portable.Exp(p.GompertzRate * p.Ageing),
		Frailty: p.Frailty, Ceiling: p.MaxHazard,
	}
}
