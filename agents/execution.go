package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// order moves a seat to a venue, at the first row after the tick that placed it.
// A seat has one at a time.
type order struct {
	pending, exploratory bool
	to                   venue
	usdc, width          float64
	holdFor              sim.Tick
	// The rest is what the Golem saw and thought when it placed the order.
	seenPrice, target float64
	reading           market.Reading
	cites             grimoire.Claim
}

// minTradeUsdc is the smallest purchase worth an order.
const minTradeUsdc = 0.01

// mostInvested is the share of its money that a seat may spend, which leaves some for the costs.
const mostInvested = 0.9

// liquidate orders the seat back to cash. The cage's wait between trades is for
// the caller to respect, since a halt and a death override it.
func (s *seat) liquidate() {
	if s.account.Invested() && !s.order.pending {
		s.place(order{to: inCash})
	}
}

func (s *seat) place(o order) {
	o.pending, o.seenPrice = true, s.frame.Price
	s.order = o
	s.schedule(fillOrder, 1)
}

// fill executes the order at the tick's first row, or waits for a tick that has one.
func (s *seat) fill() {
	if !s.frame.Fresh() {
		s.schedule(fillOrder, 1)
		return
	}
	o := &s.order
	o.pending = false
	x := execution{s.world, &s.account, s.frame, s.faults.draw(&s.mishaps, &s.past)}
	price := x.price
	absorbed, fills := x.absorbed()
	if !fills {
		return
	}
	s.account.Mark(price)
	if _, providing := s.account.Providing(); providing {
		s.burn(&x)
	}
	if o.to != inCash {
		s.closeTrade()
		s.openTrade(o, price)
	}
	usdc := min(o.usdc, mostInvested*s.account.Equity().USDC())
	wanted, cashNeeded, r := usdc/price, 0.0, market.Range{}
	if o.to == inPool {
		r = s.pool.RangeAround(price, o.width, usdc)
		wanted, cashNeeded = r.Amounts(price)
	}
	needed := wanted - s.account.Quantity()
	if needed != 0 {
		s.swap(&x, portable.Clamp(needed, -absorbed, absorbed))
	}
	// ETH bought for a range that cannot be had is kept as a spot position, until that is tended.
	if o.to == inPool && math.Abs(needed) <= absorbed && market.ToMicros(cashNeeded) <= s.account.Cash() {
		s.mint(&x, r)
	}
	if !s.account.Invested() {
		s.closeTrade()
	} else if o.to != inCash {
		s.holding.trade.Size = s.account.Held().USDC()
	}
	s.cage.traded(s.now)
	s.tally.counts[trades]++
	s.period.actions++
	s.tally.rates[fillAccuracy].Count(math.Abs(price/o.seenPrice-1) <= 0.005)
}

// execution is one order's meeting with the pool.
type execution struct {
	*world
	account *ledger.Account
	frame   *market.Frame
	fault
}

// absorbed is the most ETH that a swap may move. It stops where its impact would
// pass the limit, so a drained pool takes nothing.
func (x *execution) absorbed() (quantity float64, fills bool) {
	quantity = x.Trading.MaxImpact * float64(x.frame.Liquidity) / math.Sqrt(x.price)
	return quantity, quantity*x.price >= minTradeUsdc && !x.skipped
}

// swap trades with the pool, and pays for it.
func (x *execution) swap(quantity float64) record.Swap {
	liquidity := float64(x.frame.Liquidity)
	fee, impact := x.pool.SwapCost(quantity, x.price, liquidity)
	notional := x.account.Exchange(quantity, x.price)
	usdc := math.Abs(notional.USDC())
	return record.Swap{
		Quantity: quantity, Price: x.price, Liquidity: liquidity, NotionalMicros: int64(notional),
		FeeMicros: x.charge(ledger.PoolFee, fee), ImpactMicros: x.charge(ledger.Impact, impact+float64(usdc*x.slippage)),
		GasMicros: x.chargeGas(market.SwapGasUnits), SandwichMicros: x.charge(ledger.Sandwich, usdc*float64(x.frame.Sandwich)),
	}
}

func (x *execution) charge(cost ledger.Cost, usdc float64) int64 {
	return int64(x.account.Pay(cost, market.ToMicros(usdc)))
}

func (x *execution) chargeGas(units float64) int64 {
	return x.charge(ledger.Gas, x.frame.GasCost(units)*x.gas)
}

func (s *seat) swap(x *execution, quantity float64) {
	fill, price := x.swap(quantity), x.price
	// What the pool did not announce, the Golem adds to its estimate of costs.
	s.slippage = portable.Toward(s.slippage, float64(s.frame.Sandwich)+x.slippage+float64(math.Copysign(1, quantity)*(price/s.order.seenPrice-1)), 0.05)
	s.tally.counts[swaps]++
	s.tally.volume += math.Abs(market.Micros(fill.NotionalMicros).USDC())
	s.tally.mark(s.now, s.key.Seat, fill.NotionalMicros)
	if s.tracing {
		s.note("swap", "%s %.6f ETH at %.2f", map[bool]string{true: "bought", false: "sold"}[quantity > 0], math.Abs(quantity), price).Swap = new(fill)
	}
}

func (s *seat) mint(x *execution, r market.Range) {
	quantity, price := s.account.Quantity(), x.price
	cash := s.account.Mint(r, price)
	gas := x.chargeGas(market.MintGasUnits)
	s.mintedAt = s.now
	s.tally.counts[mints]++
	if s.tracing {
		e := s.noteRange("mint", r, price)
		e.Quantity, e.UsdcMicros, e.GasMicros = quantity, int64(cash), gas
	}
}

func (s *seat) burn(x *execution) {
	held, _ := s.account.Providing()
	r, price := *held, x.price
	w := s.account.Burn(price)
	gas := x.chargeGas(market.BurnGasUnits)
	if s.tracing {
		e := s.noteRange("burn", r, price)
		e.Quantity, e.UsdcMicros, e.GasMicros = w.Quantity, int64(w.Cash), gas
		e.FeesMicros, e.LossAgainstHoldingMicros = int64(w.Fees), int64(w.LossAgainstHolding)
	}
}

func (s *seat) noteRange(kind string, r market.Range, price float64) *record.Range {
	e := s.note(kind, "%.2f USDC from %.2f to %.2f", r.Value(price), r.Lower, r.Upper)
	e.Range = &record.Range{
		Lower: r.Lower, Upper: r.Upper, Price: price, Liquidity: r.Liquidity, PoolLiquidity: float64(s.frame.Liquidity),
		MintedAtTick: int64(s.mintedAt),
	}
	return e.Range
}
