package ledger

import "github.com/bardo-sim/bardo/market"

// position is a concentrated-liquidity position, as of the latest mark.
type position struct {
	market.Range
	price       float64
	value, fees market.Micros
	// earned is the fees before rounding, since one tick may bring less than a micro-USDC.
	earned float64
	// quantity and cash are what went in.
	quantity float64
	cash     market.Micros
}

func (p *position) lossAgainstHolding() market.Micros {
	return market.ToMicros(p.quantity*p.price) + p.cash - p.value
}

// Providing returns the range of the liquidity position, if there is one.
func (a *Account) Providing() (*market.Range, bool) { return &a.position.Range, a.providing }

func (a *Account) markPosition(price float64) {
	p := &a.position
	change := market.ToMicros(p.Value(price)) - p.value
	p.price, p.value = price, p.value+change
	a.held += change
	a.books.ranges += change
}

// Pass takes the account through a tick. It credits a liquidity position with its
// fees, if it earns, and then marks the holdings.
func (a *Account) Pass(pool *market.Pool, frame *market.Frame, earns bool) {
	if p := &a.position; a.providing && earns {
		p.earned += pool.RangeFees(p.Range, p.price, frame)
		fees := market.ToMicros(p.earned) - p.fees
		p.fees += fees
		a.held += fees
		a.books.fees += fees
	}
	a.Mark(frame.Price)
}

// Mint puts all the ETH in hand, which must be what the range needs, into a
// position, with the cash to match, which must be there. It returns that cash.
func (a *Account) Mint(r market.Range, price float64) market.Micros {
	a.Mark(price)
	_, usd := r.Amounts(price)
	cash := market.ToMicros(usd)
	if cash > a.cash {
		panic("ledger: a range needs more cash than there is")
	}
	a.position = position{Range: r, price: price, value: a.ethValue + cash, quantity: a.quantity, cash: cash}
	a.cash, a.held = a.cash-cash, a.held+cash
	a.quantity, a.ethValue, a.providing = 0, 0, true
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
	p := &a.position
	w := Withdrawal{Fees: p.fees, LossAgainstHolding: p.lossAgainstHolding()}
	w.Quantity, _ = p.Amounts(price)
	a.quantity += w.Quantity
	a.held -= p.value + p.fees
	w.Cash = p.value - a.revalue(price)
	a.cash += w.Cash + w.Fees
	a.books.lossAgainstHolding += w.LossAgainstHolding
	a.position, a.providing = position{}, false
	return w
}
