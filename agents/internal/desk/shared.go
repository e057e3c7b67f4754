package desk

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/clearing"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// sharing is a desk's part in a shared pool. Nothing outside the desk can read the pool through it.
type sharing struct {
	pool *clearing.Pool
	// end is the last tick of the run, which has a payout of its own.
	end sim.Tick
	// tendered is what the pending order brought to its batch.
	tendered move
	// collected is the last tick whose fees the range has had, and earned their sum.
	collected sim.Tick
	earned    float64
	// paid and due are the present Golem's recent payouts, and what the tape alone would have paid.
	paid, due float64
	// premium is the share of its recent swaps that the present Golem has paid beyond their cost alone.
	premium float64
	// crowding is in USDC, over all the seat's Golems.
	crowding float64
}

const (
	// payoutTicks is how often a shared pool pays a range its fees. All who have
	// one must meet that often, and each meeting costs them their place in the processor's cache.
	payoutTicks = market.TicksPerHour
	// feeRate is the weight of each payout in a Golem's memory of its fees, which so reaches back about a day in the pool.
	feeRate = float64(payoutTicks) / market.TicksPerDay
)

// Share has the desk trade in a shared pool. Before each tick with a row, a pending order must be
// tendered and the pool cleared. It must also be cleared before each tick at which the desk Collects.
func (d *Desk) Share(pool *clearing.Pool, end sim.Tick) { d.shared = &sharing{pool: pool, end: end} }

// Tender is what the pending order brings to the next tick, at which the past must end. It moves no money.
func (d *Desk) Tender(next *market.Past) (o clearing.Order, fills bool) {
	account, mishaps := d.Account, d.mishaps
	x := Meet(d.Terms, &account, next, &mishaps)
	if _, fills = x.Absorbed(); !fills {
		return o, false
	}
	account.Mark(x.Price)
	if r, providing := account.Providing(); providing {
		o.Burns = *r
		account.Burn(x.Price)
		x.ChargeGas(market.BurnGasUnits)
	}
	d.shared.tendered = x.plan(&d.order)
	o.Quantity = d.shared.tendered.quantity
	return o, true
}

func (s *sharing) latestPayout(now sim.Tick) sim.Tick {
	if now == s.end {
		return now
	}
	return now - now%payoutTicks
}

// Collects reports whether the desk has a range that is paid its fees at a tick.
func (d *Desk) Collects(tick sim.Tick) bool {
	_, providing := d.Providing()
	return providing && d.shared.latestPayout(tick) == tick
}

// collect pays a range its fees up to a tick. Since the last payout the account has reckoned on those that it would have had alone.
func (d *Desk) collect(until sim.Tick) {
	s := d.shared
	r, providing := d.Providing()
	if providing && s.collected <= d.MintedAt() {
		s.collected, s.earned = d.MintedAt(), 0
	}
	if !providing || until <= s.collected {
		return
	}
	d.Pass(until, &d.kit.Past, &d.Terms.Pool)
	paid := s.pool.Earned(*r, s.collected, until)
	due := d.Restate(s.earned+paid) - s.earned
	s.collected, s.earned, s.crowding = until, s.earned+paid, s.crowding+(due-paid)
	s.paid, s.due = portable.Toward(s.paid, paid, feeRate), portable.Toward(s.due, due, feeRate)
}

// swapInBatch returns, with the fill, what it cost beyond the same swap alone, as a share of it.
func (d *Desk) swapInBatch(x *Execution, quantity float64) (fill record.Swap, beyond float64) {
	s, b := d.shared, d.shared.pool.Batch()
	fee, impact := b.Cost(quantity)
	fill = x.settle(quantity, fee.USDC(), impact.USDC())
	fill.Liquidity, fill.Shared = b.Liquidity, true
	// The population's ranges can take a swap that the tape's liquidity alone would cut short.
	most, _ := x.Absorbed()
	alone := portable.Clamp(quantity, -most, most)
	feeAlone, impactAlone := d.Terms.Pool.SwapCost(alone, b.Price, float64(x.frame.Liquidity))
	excess := (fee + impact).USDC() - float64((feeAlone+impactAlone)*(quantity/alone))
	beyond = excess / max(math.Abs(quantity)*b.Price, minTradeUsdc)
	s.crowding, s.premium = s.crowding+excess, portable.Toward(s.premium, beyond, slippageRate)
	return fill, beyond
}

// FeesLost is the share of the fees on the tape that the present Golem's ranges have lately not had. It is 0 unless the pool is shared.
func (d *Desk) FeesLost() float64 {
	if d.shared == nil || d.shared.due == 0 {
		return 0
	}
	return 1 - d.shared.paid/d.shared.due
}

// Crowding is what the seat's swaps have cost, and its ranges have not earned, beyond the same ones made alone.
func (d *Desk) Crowding() market.Micros {
	if d.shared == nil {
		return 0
	}
	return market.ToMicros(d.shared.crowding)
}
