package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// spell follows for how many lessons a probe reads one extreme before it first reads the other.
// A position bought on one is sold on the other, so this is the time over which it earns.
type spell struct {
	// These two fade over about spellLessons.
	lessons, swings float32
	last            market.Level
}

const spellLessons = 7 * market.TicksPerDay / market.ForecastTicks

func (s *spell) add(level market.Level) {
	const kept = 1 - 1.0/spellLessons
	s.lessons, s.swings = float32(s.lessons*kept), float32(s.swings*kept)
	if level == market.Middle {
		return
	}
	if s.lessons++; level != s.last {
		s.swings, s.last = s.swings+1, level
	}
}

// A probe can leave the middle on either side, and so does so sooner.
const middleHaste = 3

// stay is the number of lessons for which a claim that applies can be expected to go on applying.
// Its conditions end independently. Before anything is seen, and for the Golem's own probes, a spell is taken to last an hour.
func (x *experience) stay(claim grimoire.Claim, p *Params) float32 {
	var ending float32
	for when := claim.When; when != 0; {
		probe, level, rest := when.Cut()
		var seen spell
		if when = rest; probe < market.MarketProbes && x.lesson != nil {
			seen = x.lesson.spells[probe]
		}
		rate := (seen.swings + 1) / (seen.lessons + lessonsPerHour)
		if level == market.Middle {
			rate = float32(rate * middleHaste)
		}
		ending += rate
	}
	return min(1/ending+float32(claim.Horizon.Ticks()/market.ForecastTicks-1), float32(p.MostHoldTicks)/market.ForecastTicks)
}
