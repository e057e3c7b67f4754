package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/portable"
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
	// fault is drawn when the order comes to be filled.
	fault Fault
}

// minTradeUsdc is the smallest purchase worth an order.
const minTradeUsdc = 0.01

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
	o.pending, o.fault = false, s.fault()
	price := o.fault.Price
	// A swap stops where its impact would pass the limit, so a drained pool takes nothing.
	absorbed := s.Trading.MaxImpact * float64(s.frame.Liquidity) / math.Sqrt(price)
	if absorbed*price < minTradeUsdc || o.fault.Skipped {
		return
	}
	s.account.Mark(price)
	if _, providing := s.account.Providing(); providing {
		s.burn(price)
	}
	if o.to != inCash {
		s.closeTrade()
		s.openTrade(o, price)
	}
	usdc := min(o.usdc, 0.9*s.account.Equity().USDC())
	wanted, cashNeeded, r := usdc/price, 0.0, market.Range{}
	if o.to == inPool {
		r = s.pool.RangeAround(price, o.width, usdc)
		wanted, cashNeeded = r.Amounts(price)
	}
	needed := wanted - s.account.Quantity()
	if needed != 0 {
		s.swap(portable.Clamp(needed, -absorbed, absorbed), price)
	}
	// ETH bought for a range that cannot be had is kept as a spot position, until that is tended.
	if o.to == inPool && math.Abs(needed) <= absorbed && market.ToMicros(cashNeeded) <= s.account.Cash() {
		s.mint(r, price)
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

// swap trades with the pool, and pays for it.
func (s *seat) swap(quantity, price float64) {
	liquidity := float64(s.frame.Liquidity)
	fee, impact := s.pool.SwapCost(quantity, price, liquidity)
	notional := s.account.Exchange(quantity, price)
	usdc, sandwich := math.Abs(notional.USDC()), float64(s.frame.Sandwich)
	slipped := s.order.fault.Slippage
	fill := record.Swap{
		Quantity: quantity, Price: price, Liquidity: liquidity, NotionalMicros: int64(notional),
		FeeMicros: s.charge(ledger.PoolFee, fee), ImpactMicros: s.charge(ledger.Impact, impact+float64(usdc*slipped)),
		GasMicros: s.chargeGas(market.SwapGasUnits), SandwichMicros: s.charge(ledger.Sandwich, usdc*sandwich),
	}
	// What the pool did not announce, the Golem adds to its estimate of costs.
	s.slippage = portable.Toward(s.slippage, sandwich+slipped+float64(math.Copysign(1, quantity)*(price/s.order.seenPrice-1)), 0.05)
	s.tally.counts[swaps]++
	s.tally.volume += usdc
	s.tally.mark(s.now, s.key.Seat, int64(notional))
	if s.tracing {
		s.note("swap", "%s %.6f ETH at %.2f", map[bool]string{true: "bought", false: "sold"}[quantity > 0], math.Abs(quantity), price).Swap = new(fill)
	}
}

func (s *seat) charge(cost ledger.Cost, usdc float64) int64 {
	return int64(s.account.Pay(cost, market.ToMicros(usdc)))
}

func (s *seat) chargeGas(units float64) int64 {
	return s.charge(ledger.Gas, s.frame.GasCost(units)*s.order.fault.Gas)
}

func (s *seat) mint(r market.Range, price float64) {
	quantity := s.account.Quantity()
	cash := s.account.Mint(r, price)
	gas := s.chargeGas(market.MintGasUnits)
	s.mintedAt = s.now
	s.tally.counts[mints]++
	if s.tracing {
		e := s.noteRange("mint", r, price)
		e.Quantity, e.UsdcMicros, e.GasMicros = quantity, int64(cash), gas
	}
}

func (s *seat) burn(price float64) {
	held, _ := s.account.Providing()
	r := *held
	w := s.account.Burn(price)
	gas := s.chargeGas(market.BurnGasUnits)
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
