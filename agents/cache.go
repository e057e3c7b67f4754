package agents

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// decisionCache answers, for free, a reading that has lately led to the same
// decision several times. Each reading has one place in it, by hash.
type decisionCache [16]cacheEntry

type cacheEntry struct {
	reading  market.Reading
	analyses int32
	decision decision
	expires  sim.Tick
}

func (c *decisionCache) entry(reading market.Reading) *cacheEntry { return &c[reading*0x9e3779b1>>28] }

func (c *decisionCache) answer(reading market.Reading, now sim.Tick, analysesNeeded int) (decision, bool) {
	e := c.entry(reading)
	return e.decision, e.reading == reading && now < e.expires && int(e.analyses) >= analysesNeeded
}

func (c *decisionCache) record(reading market.Reading, d decision, now, life sim.Tick) {
	e := c.entry(reading)
	if e.reading != reading || e.decision != d || now >= e.expires {
		*e = cacheEntry{reading: reading, decision: d}
	}
	e.analyses++
	e.expires = now + life
}

func (c *decisionCache) flush() { *c = decisionCache{} }
