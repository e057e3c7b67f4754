package agents

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// decisionCache answers, for free, a reading that has lately led to the same
// verdict several times. Each reading has one place in it, by hash.
type decisionCache struct {
	readings [cachePlaces]market.Reading
	entries  [cachePlaces]cacheEntry
}

const cachePlaces = 8

type cacheEntry struct {
	analyses int
	expires  sim.Tick
	decision decision
}

func cachePlace(reading market.Reading) market.Reading {
	return reading * 0x9e3779b1 >> 24 % cachePlaces
}

func (c *decisionCache) answer(reading market.Reading, now sim.Tick, analysesNeeded int) *decision {
	i := cachePlace(reading)
	if e := &c.entries[i]; c.readings[i] == reading && now < e.expires && e.analyses >= analysesNeeded {
		return &e.decision
	}
	return nil
}

func (c *decisionCache) record(reading market.Reading, d *decision, now, life sim.Tick) {
	i := cachePlace(reading)
	e := &c.entries[i]
	if c.readings[i] != reading || e.decision.verdict != d.verdict || now >= e.expires {
		e.analyses = 0
	}
	c.readings[i], e.analyses, e.expires = reading, e.analyses+1, now+life
	e.decision = *d
}

func (c *decisionCache) flush() { clear(c.readings[:]) }
