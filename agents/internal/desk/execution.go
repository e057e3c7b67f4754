package desk

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Execution is one order's meeting with the pool.
type Execution struct {
	terms   *Terms
	account *ledger.Account
	frame   *market.Frame
	fault
}

// Meet brings an order to the pool at the present tick. Its faults, if the terms have any, are drawn from the stream.
func Meet(terms *Terms, account *ledger.Account, now *market.Past, mishaps *sim.Stream) Execution {
	return Execution{terms, account, now.Ago(0), terms.Faults.draw(mishaps, now)}
}

// Absorbed is the most ETH that a swap may move. It stops where its impact would
// pass the limit, so a drained pool takes nothing.
func (x *Execution) Absorbed() (quantity float64, fills bool) {
	quantity = x.terms.MaxImpact * float64(x.frame.Liquidity) / math.Sqrt(x.Price)
	return quantity, quantity*x.Price >= minTradeUsdc && !x.skipped
}

// move is what it takes to carry out an order: a quantity of ETH to buy or sell, and then any range to mint, with its cash.
type move struct {
	quantity, cash float64
	mints          market.Range
}

// plan is for an account that has no range.
func (x *Execution) plan(o *Order) (m move) {
	usdc := min(o.USDC, MostInvested*x.account.Equity().USDC())
	if m.quantity = usdc / x.Price; o.To == InPool {
		m.mints = x.terms.Pool.RangeAround(x.Price, o.Width, usdc)
		m.quantity, m.cash = m.mints.Amounts(x.Price)
	}
	m.quantity -= x.account.Quantity()
	return m
}

// Swap trades with the pool, and pays for it.
func (x *Execution) Swap(quantity float64) record.Swap {
	fee, impact := x.terms.Pool.SwapCost(quantity, x.Price, float64(x.frame.Liquidity))
	return x.settle(quantity, fee, impact)
}

func (x *Execution) settle(quantity, fee, impact float64) record.Swap {
	notional := x.account.Exchange(quantity, x.Price)
	usdc := math.Abs(notional.USDC())
	return record.Swap{
		Quantity: quantity, Price: x.Price, Liquidity: float64(x.frame.Liquidity), NotionalMicros: int64(notional),
		FeeMicros: x.charge(ledger.PoolFee, fee), ImpactMicros: x.charge(ledger.Impact, impact+float64(usdc*x.slippage)),
		GasMicros: x.ChargeGas(market.SwapGasUnits), SandwichMicros: x.charge(ledger.Sandwich, usdc*float64(x.frame.Sandwich)),
	}
}

func (x *Execution) charge(cost ledger.Cost, usdc float64) int64 {
	return int64(x.account.Pay(cost, market.ToMicros(usdc)))
}

// ChargeGas pays for a transaction, and returns the micro-USDC that it took.
func (x *Execution) ChargeGas(units float64) int64 {
	return x.charge(ledger.Gas, x.frame.GasCost(units)*x.gas)
}
