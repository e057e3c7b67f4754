package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// growth follows a life hour by hour, for the record alone.
type growth struct {
	hours  int
	equity market.Micros
	// scores are as of each of the last 24 hours.
	scores [24]observer.Scores
}

// maturity is what is kept of a life's growth.
type maturity struct {
	// steadyAt is the age at which its first steady day began, or 0.
	steadyAt         sim.Tick
	firstDay, steady moments
}

const (
	// steadyShare is how much a steady day closes of the gap between knowing the base
	// rates and expecting no change. On the default market a first day closes about
	// two fifths of it, and a veteran's three quarters.
	steadyShare = 2.0 / 3
	// fewestHours is the least that a life's Sharpe ratio may rest on.
	fewestHours = 6
)

// watchGrowth runs on the hour. A steady state is a bar that every generation
// shares: by its own plateau, a Golem that learned nothing would be steady at birth.
func (s *seat) watchGrowth(now *observer.Moment) {
	g, m := &s.growth, &s.life.maturity
	equity, scores := s.account.Equity(), now.Scores(s.skill())
	change, dayAgo := relative(equity-g.equity, g.equity), &g.scores[g.hours%len(g.scores)]
	switch {
	case g.hours == 0:
	case m.steadyAt != 0:
		m.steady.add(change)
	case g.hours <= len(g.scores):
		m.firstDay.add(change)
	}
	if m.steadyAt == 0 && g.hours >= len(g.scores) && steady(*dayAgo, scores) {
		m.steadyAt = max(s.now-market.TicksPerDay-s.life.bornAt, 1)
	}
	g.hours, g.equity, *dayAgo = g.hours+1, equity, scores
}

func steady(from, to observer.Scores) bool {
	naive := to.BaseRates - from.BaseRates
	return to.Own-from.Own-naive > steadyShare*max(to.Reference-from.Reference-naive, 0)
}

func hourlySharpe(m *moments) (sharpe float64, known bool) {
	sharpe, known = m.sharpe(hoursPerYear)
	return sharpe, known && m.n >= fewestHours
}

func (m *maturity) timeToSteadyState() *int64 {
	return optional(int64(m.steadyAt), m.steadyAt != 0)
}
