package mindv1

import (
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// decisionCache answers, for free, a reading that has lately led to the same
// verdict several times. Each reading has one place in it, by hash.
type decisionCache struct {
	entries [cachePlaces]cacheEntry
	// Few entries get as far as an answer, so those are kept apart.
	answers [cachePlaces]trader.Decision
}

const cachePlaces = 8

type cacheEntry struct {
	reading market.Reading
	// wanted is the number of analyses that it still needs.
	wanted  int32
	expires sim.Tick
	levels  market.Reading
	verdict trader.Verdict
}

func cachePlace(reading market.Reading) market.Reading {
	return reading * 0x9e3779b1 >> 24 % cachePlaces
}

func (c *decisionCache) answer(reading market.Reading, now sim.Tick) *trader.Decision {
	i := cachePlace(reading)
	if e := &c.entries[i]; e.wanted <= 0 && e.reading == reading && now < e.expires {
		return &c.answers[i]
	}
	return nil
}

func (c *decisionCache) record(reading market.Reading, d *trader.Decision, now, life sim.Tick, analyses int) {
	i := cachePlace(reading)
	e := &c.entries[i]
	if e.reading != reading || !d.Agrees(e.levels, e.verdict) || now >= e.expires {
		e.reading, e.levels, e.verdict, e.wanted = reading, d.Forecast.Levels, d.Verdict, int32(analyses)
	}
	if e.wanted, e.expires = e.wanted-1, now+life; e.wanted <= 0 {
		c.answers[i] = *d
	}
}

func (c *decisionCache) flush() {
	for i := range c.entries {
		c.entries[i].reading = 0
	}
}
