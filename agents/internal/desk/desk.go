// Package desk is where a seat meets the pool. It holds the seat's account, fills
// its orders, and keeps it within the PolicyCage. It decides nothing, and outlives every Golem.
package desk

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Venue is where a seat's money is at work. It has one position at a time, and never sells short.
type Venue uint8

// The venues.
const (
	InCash Venue = iota
	InSpot
	InPool
)

// Order moves a seat to a venue, at the first row after the tick that placed it.
type Order struct {
	To Venue
	// USDC is the size of the whole position, and Width the reach of a range on each side.
	USDC, Width float64
	// Adds says that it enlarges the trade that is open.
	Adds bool
	// The rest is what the Golem saw and thought when it placed the order.
	Share       float64
	Exploratory bool
	HoldFor     sim.Tick
	Target      float64
	Reading     market.Reading
	Cites       grimoire.Claim
}

// Holding is why and since when a seat has its position.
type Holding struct {
	EntryPrice float64
	// Share is that of a full position which was wanted.
	Share float64
	// Until is when the reason for holding runs out, unless a signal renews it.
	Until       sim.Tick
	Exploratory bool
}

// Desk is one seat's. Call Open before using it, and do not copy it afterwards.
type Desk struct {
	ledger.Account
	kit   *kit.Kit
	Terms *Terms
	// Pending says that an order awaits its row. A seat has one at a time.
	Pending bool
	Holding Holding
	// Slippage is the share by which the present Golem's fills have lately been worse than it expected.
	Slippage float64
	cage     cage

	fills     int64
	timer     kit.Timer
	order     Order
	seenPrice float64
	mishaps   sim.Stream
	journal   journal
	// shared is nil for a desk that trades alone.
	shared *sharing
}

// Open gives the desk its money. When the timer's event comes, call Fill.
func (d *Desk) Open(k *kit.Kit, timer kit.Timer, terms *Terms, budget market.Micros) {
	*d = Desk{
		Account: ledger.Open(budget, k.Now), kit: k, timer: timer, Terms: terms,
		cage: newCage(&terms.Params, budget), mishaps: Mishaps(terms.Faults, k.Key),
	}
}

// HandOver gives the desk to a newborn, who remembers none of its trades.
func (d *Desk) HandOver() {
	if d.Slippage, d.journal.size = 0, 0; d.shared != nil {
		d.shared.paid, d.shared.due, d.shared.premium = 0, 0, 0
	}
}

// CatchUp takes the account through each tick up to the given one.
func (d *Desk) CatchUp(until sim.Tick) {
	if d.shared != nil {
		d.collect(d.shared.latestPayout(until))
	}
	d.Pass(until, &d.kit.Past, &d.Terms.Pool)
}

// Venue is where the money is now.
func (d *Desk) Venue() Venue {
	_, providing := d.Providing()
	return InCash + Venue(portable.OneIf(d.Invested())+portable.OneIf(providing))
}

// OutOfRange reports that the price has left the liquidity position.
func (d *Desk) OutOfRange() bool {
	r, providing := d.Providing()
	return providing && (d.kit.Frame.Price < r.Lower || d.kit.Frame.Price > r.Upper)
}

// minTradeUsdc is the smallest purchase worth an order.
const minTradeUsdc = 0.01

// Place takes an order, unless it is too small. It is for the caller to ask MayTrade,
// since a halt and a death override the cage's wait between trades.
func (d *Desk) Place(o Order) {
	if o.To == InCash || o.USDC >= minTradeUsdc {
		d.order, d.Pending, d.seenPrice = o, true, d.kit.Frame.Price
		d.timer.After(1, 0)
	}
}

// Liquidate orders the seat back to cash.
func (d *Desk) Liquidate() {
	if d.Invested() && !d.Pending {
		d.Place(Order{To: InCash})
	}
}

// OneWay is what a swap of so many USDC would cost now, as a share of it, with what a crowd has lately added to the Golem's.
func (d *Desk) OneWay(usdc float64) float64 {
	now, size := d.kit.Frame, max(usdc, minTradeUsdc)
	cost := d.Terms.Pool.Fee + size/max(float64(now.Liquidity)*math.Sqrt(now.Price), minTradeUsdc) + now.GasCost(market.SwapGasUnits)/size
	if d.shared != nil {
		cost += max(d.shared.premium, 0)
	}
	return cost
}
