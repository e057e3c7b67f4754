package scenarios

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// A block of a week keeps the weekly cycle of volume, and most spells of turbulence, whole.
	blockDays        = 7
	minBootstrapDays = 2 * blockDays
)

func (c Config) bootstraps() bool { return c.Markets == "bootstrap" }

// resample draws one repetition's market from the plan's tape. A block that
// passes the last day goes on from the first, so that every day is as likely.
func (p *Plan) resample(repetition int) *market.Tape {
	stream := sim.Key{Seed: p.config.Seed, Repetition: repetition}.For("market bootstrap")
	available, days := wholeDays(p.tape), make([]int, p.daysNeeded())
	for i := range days {
		if i%blockDays == 0 {
			days[i] = stream.IntN(available)
		} else {
			days[i] = (days[i-1] + 1) % available
		}
	}
	return splice(p.tape, days)
}
