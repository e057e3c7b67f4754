package legacy

import (
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
)

const (
	maxScars       = 5
	scarConditions = 2
)

// Regrets are a life's worst trades, the worst first.
type Regrets [maxScars - 1]imagination.Trade

// Add keeps a trade if it is among the worst.
func (r *Regrets) Add(t *imagination.Trade) {
	for i := range r {
		if t.Net < r[i].Net {
			copy(r[i+1:], r[i:])
			r[i] = *t
			return
		}
	}
}

// scars appends the guards that a death leaves as its bloodstain: one against
// the conditions of each of the worst trades, and one against those in which the
// Golem lost its understanding of the market, if that is what killed it.
func (r *Regrets) scars(scars []grimoire.Claim, death clocks.Death, last market.Reading) []grimoire.Claim {
	add := func(guard grimoire.Dimension, reading market.Reading) {
		if when := r.Telltale(reading); when != 0 {
			scars = append(scars, grimoire.Guard(guard, when))
		}
	}
	for i := range r {
		switch t := &r[i]; {
		case t.Net >= 0:
		case 2*t.Gas > -t.Net:
			add(grimoire.GasGuard, market.Reading(0).With(market.Gas, t.Reading.Level(market.Gas)))
		default:
			add(grimoire.ExitGuard, t.Reading)
		}
	}
	if death == clocks.GraceExpired || death == clocks.Senescent {
		add(grimoire.SizeGuard, last)
	}
	return scars
}

// Telltale picks the extreme market probes of a reading under which most was lost.
func (r *Regrets) Telltale(reading market.Reading) (when market.Reading) {
	for range scarConditions {
		worst, mostLost := market.Probe(0), -1.0
		for p := range market.Probe(market.MarketProbes) {
			level := reading.Level(p)
			if level != market.Low && level != market.High || when.Level(p) != market.Unset {
				continue
			}
			lost := 0.0
			for i := range r {
				if r[i].Reading.Level(p) == level {
					lost -= r[i].Net
				}
			}
			if lost > mostLost {
				worst, mostLost = p, lost
			}
		}
		if mostLost >= 0 {
			when = when.With(worst, reading.Level(worst))
		}
	}
	return when
}
