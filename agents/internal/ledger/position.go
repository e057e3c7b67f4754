package ledger

import "github.com/bardo-sim/bardo/market"

// position is a concentrated-liquidity position, with the ETH and cash that went in.
type position struct {
	market.Range
	quantity float64
	cash     market.Micros
}

func (a *Account) lossAgainstHolding() market.Micros {
	return market.ToMicros(a.position.quantity*a.q.price[a.lane]) + a.position.cash - a.q.value[a.lane]
}

// Providing returns the range of the liquidity position, if there is one.
func (a *Account) Providing() (*market.Range, bool) { return &a.position.Range, a.providing }

// Mint puts all the ETH in hand, which must be what the range needs, into a position, with
// the cash to match, which must be there. It returns that cash. The next Pass earns it nothing.
func (a *Account) Mint(r market.Range, price float64) market.Micros {
	a.Mark(price)
	_, usd := r.Amounts(price)
	cash := market.ToMicros(usd)
	if cash > *a.cash {
		panic("ledger: a range needs more cash than there is")
	}
	q, i := a.q, a.lane
	value := q.ethValue[i] + cash
	a.position, a.providing, a.invested = position{r, q.quantity[i], cash}, true, true
	a.books.spot, a.books.ranges = a.books.spot+q.ethValue[i], a.books.ranges-value
	q.provide(i, r)
	q.cash[i], q.held[i], q.value[i], q.quantity[i], q.ethValue[i] = q.cash[i]-cash, value, value, 0, 0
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
	value := a.q.value[a.lane]
	w := Withdrawal{Fees: a.q.fees[a.lane], LossAgainstHolding: a.lossAgainstHolding()}
	w.Quantity, _ = a.position.Amounts(price)
	a.position, a.providing = position{}, false
	a.q.withdraw(a.lane)
	w.Cash = value - a.take(w.Quantity, price)
	*a.cash += w.Cash + w.Fees
	a.books.ranges, a.books.fees, a.books.lossAgainstHolding = a.books.ranges+value, a.books.fees+w.Fees, a.books.lossAgainstHolding+w.LossAgainstHolding
	return w
}
