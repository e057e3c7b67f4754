package agents

import (
	"math"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
)

// mortality is a Golem's clocks. The seat's pulse moves them from tick to tick, and
// they catch up when they are read.
type mortality struct {
	// Strictly between these, the clocks need no check.
	leastEquity, mostEquity market.Micros
	// phase is the clocks' when last heeded. An immortal's conduct ignores it.
	phase   clocks.Phase
	lagging clocks.Clocks
}

// setAlarm has the account say when its equity could matter to the clocks, close the seat or halt its trading.
func (s *seat) setAlarm() {
	s.account.SetAlarm(max(s.mortality.leastEquity, s.closingEquity, s.cage.floor), s.mortality.mostEquity)
}

// clocks are as of the latest heartbeat.
func (s *seat) clocks() *clocks.Clocks {
	c := &s.mortality.lagging
	s.pulse.Report(c.Pulse())
	if life := c.Pulse(); life.Age > 0 {
		life.Pnl = float64(float64(s.account.Passed()-s.life.birthEquity) * 1e-6)
	}
	return c
}

// checkClocks follows a change of phase, and returns the death that really comes.
func (s *seat) checkClocks() clocks.Death {
	m := &s.mortality
	// An immortal's clocks run only until they would have killed it.
	if s.life.wouldHaveDiedAt != 0 {
		m.leastEquity, m.mostEquity = 0, math.MaxInt64
		s.setAlarm()
		return clocks.Alive
	}
	c := s.clocks()
	death, calm := c.Check(), &c.Pulse().Calm
	s.pulse.Bound(calm)
	// The bounds move inward by more than rounding can have moved them out.
	inward := 2 + s.life.birthEquity>>40
	m.leastEquity = s.life.birthEquity + market.ToMicros(calm.LeastPnl) + inward
	m.mostEquity = s.life.birthEquity + market.ToMicros(calm.MostPnl) - inward
	s.setAlarm()
	if death == clocks.Alive && c.Phase() == m.phase {
		return death
	}
	m.phase = c.Phase()
	if !s.mortal {
		if death != clocks.Alive {
			s.life.wouldHaveDiedAt = s.now
			s.pulse.Stop()
		}
		return clocks.Alive
	}
	if m.phase != s.conduct.phase {
		s.reconsider()
		if s.tracing {
			s.note("phase", "%v at vitality %.2f", m.phase, c.Vitality())
		}
	}
	return death
}
