package agents

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// cage is the PolicyCage: limits that belong to the seat, and that no mood, rule
// or death can lift.
type cage struct {
	// floor is the equity below which trading halts.
	floor     market.Micros
	nextTrade sim.Tick
	params    *TradingParams
	// peaks holds the highest equity seen in each of the last 24 hours.
	peaks [24]market.Micros
	// peak is the highest of them, and earlierPeak the highest but for the present hour.
	peak, earlierPeak market.Micros
}

func newCage(p *TradingParams, equity market.Micros) cage {
	c := cage{params: p}
	c.watch(0, equity)
	// A seat may open in any hour.
	c.earlierPeak = equity
	return c
}

// watch takes in the equity at a lesson.
func (c *cage) watch(now sim.Tick, equity market.Micros) {
	hour := &c.peaks[uint(now)/market.TicksPerHour%24]
	if uint(now)%market.TicksPerHour == 0 {
		*hour, c.earlierPeak = 0, 0
		for _, peak := range &c.peaks {
			c.earlierPeak = max(c.earlierPeak, peak)
		}
	}
	*hour = max(*hour, equity)
	if peak := max(*hour, c.earlierPeak); peak != c.peak && *hour > 0 {
		c.peak, c.floor = peak, market.ToMicros(peak.USDC()*(1-c.params.MaxDailyDrawdown))
	}
}

func (c *cage) halts(equity market.Micros) bool { return equity < c.floor }

func (c *cage) allows(now sim.Tick, equity market.Micros) bool {
	return now >= c.nextTrade && !c.halts(equity)
}

func (c *cage) traded(now sim.Tick) { c.nextTrade = now + sim.Tick(c.params.RebalanceEveryTicks) }

// limit is the largest position that may be bought, in USDC.
func (c *cage) limit(equity market.Micros) float64 {
	return min(equity.USDC()*c.params.MaxPositionShare, c.params.MaxTradeUsdc)
}
