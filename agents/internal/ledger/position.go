package ledger

import (
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// position is a concentrated-liquidity position, with the ETH and cash that went in.
type position struct {
	market.Range
	quantity          float64
	cash, value, fees market.Micros
	// earned is the fees before rounding, since one tick may bring less than a micro-USDC.
	earned   float64
	mintedAt sim.Tick
}

func (a *Account) earn(until sim.Tick, past *market.Past, pool *market.Pool) {
	p := &a.position
	if p.Liquidity == 0 {
		return
	}
	for ago := past.Tick() - max(a.passed, p.mintedAt); ago > past.Tick()-until; ago-- {
		p.earned += pool.RangeFees(p.Range, past.Ago(ago).Price, past.Ago(ago-1))
	}
	p.fees = market.ToMicros(p.earned)
}

// Restate says what the position has really earned in all, in USDC, and returns what it was thought to have.
// That is rounded down, so that positions which share some fees never get more than those.
func (a *Account) Restate(earned float64) (thought float64) {
	p, fees := &a.position, market.ToMicros(math.Floor(earned*1e6)/1e6)
	a.held += fees - p.fees
	thought, p.earned, p.fees = p.earned, earned, fees
	return thought
}

func (a *Account) lossAgainstHolding() market.Micros {
	return market.ToMicros(a.position.quantity*a.price) + a.position.cash - a.position.value
}

// Providing returns the range of the liquidity position, if there is one.
func (a *Account) Providing() (*market.Range, bool) { return &a.position.Range, a.providing }

// MintedAt is the tick at which the liquidity position was opened.
func (a *Account) MintedAt() sim.Tick { return a.position.mintedAt }

// Mint puts all the ETH in hand, which must be what the range needs, into a position, with
// the cash to match, which must be there. It returns that cash. The position earns from the next tick.
func (a *Account) Mint(r market.Range, price float64, now sim.Tick) market.Micros {
	a.Mark(price)
	_, usd := r.Amounts(price)
	cash := market.ToMicros(usd)
	if cash > a.cash {
		panic("ledger: a range needs more cash than there is")
	}
	value := a.ethValue + cash
	a.position, a.providing = position{Range: r, quantity: a.quantity, cash: cash, value: value, mintedAt: now}, true
	a.books.spot, a.books.ranges = a.books.spot+a.ethValue, a.books.ranges-value
	a.cash, a.held, a.quantity, a.ethValue = a.cash-cash, value, 0, 0
	return cash
}

// Withdrawal is what closing a position gave back.
type Withdrawal struct {
	Quantity                       float64
	Cash, Fees, LossAgainstHolding market.Micros
}

// Burn closes the position, and takes its ETH, its cash and its fees in hand.
func (a *Account) Burn(price float64) Withdrawal {
	a.Mark(price)
	value := a.position.value
	w := Withdrawal{Fees: a.position.fees, LossAgainstHolding: a.lossAgainstHolding()}
	w.Quantity, _ = a.position.Amounts(price)
	a.position, a.providing = position{}, false
	w.Cash = value - a.take(w.Quantity, price)
	a.cash += w.Cash + w.Fees
	a.books.ranges, a.books.fees, a.books.lossAgainstHolding = a.books.ranges+value, a.books.fees+w.Fees, a.books.lossAgainstHolding+w.LossAgainstHolding
	return w
}
