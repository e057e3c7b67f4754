package desk

import (
	"slices"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// cage is the PolicyCage: limits that belong to the seat, and that no mood, rule
// or death can lift.
type cage struct {
	// floor is the equity below which trading halts.
	floor     market.Micros
	nextTrade sim.Tick
	params    *Params
	// peak is the highest of the peaks, and earlierPeak the highest but for the present hour.
	peak, earlierPeak market.Micros
	// peaks holds the highest equity seen in each of the last 24 hours.
	peaks [24]market.Micros
}

func newCage(p *Params, equity market.Micros) cage {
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
		*hour = 0
		c.earlierPeak = slices.Max(c.peaks[:])
	}
	*hour = max(*hour, equity)
	if peak := max(*hour, c.earlierPeak); peak != c.peak && *hour > 0 {
		c.peak, c.floor = peak, market.ToMicros(peak.USDC()*(1-c.params.MaxDailyDrawdown))
	}
}

func (c *cage) allows(now sim.Tick, equity market.Micros) bool {
	return now >= c.nextTrade && equity >= c.floor
}

// WatchDrawdown shows the cage the equity at a lesson.
func (d *Desk) WatchDrawdown() { d.cage.watch(d.kit.Now, d.Equity()) }

// Halts reports whether the cage would stop all trading at an equity.
func (d *Desk) Halts(equity market.Micros) bool { return equity < d.cage.floor }

// MayTrade reports whether the cage would let an order be placed now.
func (d *Desk) MayTrade() bool { return !d.Pending && d.cage.allows(d.kit.Now, d.Equity()) }

// Limit is the largest position that may be bought, in USDC.
func (d *Desk) Limit() float64 {
	return min(d.Equity().USDC()*d.Terms.MaxPositionShare, d.Terms.MaxTradeUsdc)
}

// overweight is how far a rising price may carry a position past its limit.
const overweight = 1.2

// Overweight reports that the position has outgrown the cage.
func (d *Desk) Overweight() bool {
	return float64(d.Held()) > overweight*d.Terms.MaxPositionShare*float64(d.Equity())
}
