package observer

import (
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// recoveryLessons are the six hours after a regime shift.
const recoveryLessons = 6 * market.ForecastsPerHour

// recovery adds up the ticks for which a seat's forecast is wrong in the hours after a shift. It is in
// proportion to its misses, so a seat that guesses more often does not recover sooner by luck.
type recovery struct {
	left      int
	lostTicks float64
}

func (r *recovery) watch(now *Moment, accuracy float64, ticks *tally.Mean) {
	if r.left > 0 {
		if now.informed {
			r.lostTicks += float64(market.ForecastTicks * (1 - accuracy))
		}
		if r.left--; r.left == 0 || now.shifted {
			ticks.Add(r.lostTicks)
		}
	}
	if now.shifted {
		*r = recovery{left: recoveryLessons}
	}
}

// pursuit times how long a seat takes to find a planted edge, from the start and from each move of it.
type pursuit struct {
	up      market.Reading
	lessons int
	found   bool
}

func (p *pursuit) watch(edge market.Edge, ticks *tally.Mean) {
	if edge.Up != p.up {
		p.censor(ticks)
		*p = pursuit{up: edge.Up}
	}
	p.lessons++
}

func (p *pursuit) censor(ticks *tally.Mean) {
	if p.up != 0 && !p.found {
		ticks.Add(float64(p.lessons * market.ForecastTicks))
	}
}

// Pursuing reports that it is the hour, and that the seat has yet to find the edge that is planted.
func (s *Seat) Pursuing(now *Moment) bool {
	return s.pursuit.up != 0 && !s.pursuit.found && now.onTheHour()
}

// Pursue looks in a playbook for a rule that has the whole of the planted signal, and the right way round.
func (s *Seat) Pursue(playbook []grimoire.Rule) {
	for i := range playbook {
		if rule := &playbook[i]; rule.Level == market.High && rule.When.Meets(s.pursuit.up) ||
			rule.Level == market.Low && rule.When.Meets(market.Edge{Up: s.pursuit.up}.Down()) {
			s.pursuit.censor(&s.findings.EdgeTicks)
			s.pursuit.found = true
		}
	}
}
