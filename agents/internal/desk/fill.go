package desk

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// MostInvested is the share of its money that a seat may spend, which leaves some for the costs.
	MostInvested = 0.9
	// A fill within accurateFill of the price last seen counts as foreseen.
	accurateFill = 0.005
	// slippageRate is the weight of each swap in a Golem's estimate of slippage.
	slippageRate = 0.05
)

// Fill executes the order at the tick's first row, or waits for a tick that has one.
// It returns the trades of the present Golem's that this closed.
func (d *Desk) Fill() []Closed {
	k, o := d.kit, &d.order
	if !k.Frame.Fresh() {
		d.timer.After(1, 0)
		return nil
	}
	d.Pending, d.journal.justClosed = false, 0
	x := Meet(d.Terms, &d.Account, &k.Past, &d.mishaps)
	absorbed, fills := x.Absorbed()
	if !fills {
		return nil
	}
	d.Mark(x.Price)
	if _, providing := d.Providing(); providing {
		d.burn(&x)
	}
	if o.Adds {
		d.Holding.Share = o.Share
	} else if o.To != InCash {
		d.closeTrade()
		d.openTrade(x.Price)
	}
	var m move
	var traded float64
	if d.shared == nil {
		m = x.plan(o)
		traded = portable.Clamp(m.quantity, -absorbed, absorbed)
	} else {
		m = d.shared.tendered
		traded = float64(m.quantity * d.shared.pool.Batch().Filled)
	}
	if traded != 0 {
		d.swap(&x, traded)
	}
	// ETH bought for a range that cannot be had is kept as a spot position, until that is tended.
	if o.To == InPool && traded == m.quantity && market.ToMicros(m.cash) <= d.Cash() {
		d.mint(&x, m.mints)
	}
	if !d.Invested() {
		d.closeTrade()
	} else if o.To != InCash {
		d.journal.open.Size = d.Held().USDC()
	}
	d.cage.nextTrade = k.Now + sim.Tick(d.Terms.RebalanceEveryTicks)
	d.fills++
	k.Tally.Counts[tally.Trades]++
	k.Tally.Rates[tally.FillAccuracy].Count(math.Abs(x.Price/d.seenPrice-1) <= accurateFill)
	return d.journal.closed[:d.journal.justClosed]
}

func (d *Desk) swap(x *Execution, quantity float64) {
	k, fill, crowded := d.kit, record.Swap{}, 0.0
	if d.shared == nil {
		fill = x.Swap(quantity)
	} else {
		fill, crowded = d.swapInBatch(x, quantity)
	}
	// What the pool did not announce, the Golem adds to its estimate of costs.
	unannounced := float64(k.Frame.Sandwich) + x.slippage + float64(math.Copysign(1, quantity)*(x.Price/d.seenPrice-1)) + crowded
	d.Slippage = portable.Toward(d.Slippage, unannounced, slippageRate)
	k.Tally.Counts[tally.Swaps]++
	k.Tally.Volume += math.Abs(market.Micros(fill.NotionalMicros).USDC())
	k.Tally.Mark(k.Now, k.Key.Seat, fill.NotionalMicros)
	if k.Tracing {
		k.Note("swap", "%s %.6f ETH at %.2f", map[bool]string{true: "bought", false: "sold"}[quantity > 0], math.Abs(quantity), x.Price).Swap = new(fill)
	}
}

func (d *Desk) mint(x *Execution, r market.Range) {
	quantity := d.Quantity()
	cash := d.Mint(r, x.Price, d.kit.Now)
	gas := x.ChargeGas(market.MintGasUnits)
	d.kit.Tally.Counts[tally.Mints]++
	if d.kit.Tracing {
		e := d.noteRange("mint", r, x.Price, d.kit.Now)
		e.Quantity, e.UsdcMicros, e.GasMicros = quantity, int64(cash), gas
	}
}

func (d *Desk) burn(x *Execution) {
	if d.shared != nil {
		d.collect(d.kit.Now - 1)
	}
	held, _ := d.Providing()
	r, mintedAt := *held, d.MintedAt()
	w := d.Burn(x.Price)
	gas := x.ChargeGas(market.BurnGasUnits)
	if d.kit.Tracing {
		e := d.noteRange("burn", r, x.Price, mintedAt)
		e.Quantity, e.UsdcMicros, e.GasMicros = w.Quantity, int64(w.Cash), gas
		e.FeesMicros, e.LossAgainstHoldingMicros = int64(w.Fees), int64(w.LossAgainstHolding)
	}
}

func (d *Desk) noteRange(kind string, r market.Range, price float64, mintedAt sim.Tick) *record.Range {
	e := d.kit.Note(kind, "%.2f USDC from %.2f to %.2f", r.Value(price), r.Lower, r.Upper)
	e.Range = &record.Range{
		Lower: r.Lower, Upper: r.Upper, Price: price, Liquidity: r.Liquidity, PoolLiquidity: float64(d.kit.Frame.Liquidity),
		MintedAtTick: int64(mintedAt), Shared: d.shared != nil,
	}
	return e.Range
}
