package mind

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// cache counts the deliberations in a row that have been on one reading.
type cache struct {
	reading  market.Reading
	analyses int
	expires  sim.Tick
}

// Knows reports that the Golem has lately thought enough about a reading to answer it for free. Otherwise it counts one more deliberation.
func (m *Mind) Knows(reading market.Reading) bool {
	c, now := &m.cache, m.Kit.Now
	needed, life := m.Policy.Cache()
	if c.reading != reading || now >= c.expires {
		c.reading, c.analyses = reading, 0
	}
	if c.analyses >= needed {
		return true
	}
	c.analyses, c.expires = c.analyses+1, now+life
	return false
}

// Unsettle drops the decision that is cached.
func (m *Mind) Unsettle() { m.cache.reading, m.stale = 0, true }
