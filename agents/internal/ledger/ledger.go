// Package ledger keeps a seat's money, in whole micro-USDC. A seat outlives its
// Golems, so one account runs through every death and birth.
package ledger

import (
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

// Account is cash, ETH and at most one liquidity position. Its equity is never
// negative. What a tick changes lies in a Quartet, which a copy would share.
type Account struct {
	// cash and held point into the Quartet, since they are read so often.
	cash, held *market.Micros
	// invested says that it has ETH or is providing.
	providing, invested bool
	lane                uint
	q                   *Quartet
	// books lack the upkeep, and the present value of all that is held.
	books    Statement
	position position
	opening  market.Micros
}

// Open returns an account that holds only cash, and that no tick passes.
func Open(cash market.Micros) Account { return NewQuartets(1)[0].Open(0, cash) }

// Mark values the holdings at a new price.
func (a *Account) Mark(price float64) { a.q.mark(a.lane, price) }

// Pay spends the amount, or all the cash if that is less, and returns what it spent.
func (a *Account) Pay(cost Cost, amount market.Micros) market.Micros {
	amount = min(amount, *a.cash)
	*a.cash -= amount
	a.books.spent[cost] += amount
	return amount
}

// Exchange buys a quantity of ETH, or sells a negative one, at exactly the price
// given, and returns the cash that this took. The costs of doing so are paid apart.
func (a *Account) Exchange(quantity, price float64) market.Micros {
	a.Mark(price)
	notional := a.take(quantity, price)
	*a.cash -= notional
	return notional
}

// take adds to the ETH of an account that has just been marked, and returns the value added, which is no profit.
func (a *Account) take(quantity, price float64) market.Micros {
	q, before := a.q, a.q.ethValue[a.lane]
	q.quantity[a.lane] += quantity
	a.invested = q.quantity[a.lane] > 0 || a.providing
	a.Mark(price)
	a.books.spot -= q.ethValue[a.lane] - before
	return q.ethValue[a.lane] - before
}

// Cash is the USDC in hand.
func (a *Account) Cash() market.Micros { return *a.cash }

// Quantity is the ETH in hand, outside any liquidity position.
func (a *Account) Quantity() float64 { return a.q.quantity[a.lane] }

// Invested reports whether the account holds anything but cash.
func (a *Account) Invested() bool { return a.invested }

// Held is the value of everything but cash.
func (a *Account) Held() market.Micros { return *a.held }

// Equity is the value of everything.
func (a *Account) Equity() market.Micros { return *a.cash + *a.held }

// Statement returns the books as of the latest mark.
func (a *Account) Statement() (s Statement) {
	s.Enter(a)
	return s
}

// Enter adds an account's books, as of the latest mark.
func (s *Statement) Enter(a *Account) {
	q, i := a.q, a.lane%Lanes
	s.Add(&a.books)
	s.Equity += a.Equity()
	s.spot, s.ranges, s.fees = s.spot+q.ethValue[i], s.ranges+q.value[i], s.fees+q.fees[i]
	s.spent[Upkeep] += q.upkeepPaid[i]
	if a.providing {
		s.lossAgainstHolding += a.lossAgainstHolding()
	}
}

// Audit panics unless the account balances.
func (a *Account) Audit() {
	books := a.Statement()
	expected := a.opening + books.Gross()
	for _, amount := range books.spent {
		expected -= amount
	}
	if a.Equity() != expected || a.Cash() < 0 || a.Quantity() < 0 {
		panic(fmt.Sprintf("ledger: %+v should have equity %d, and nothing negative of %d in cash and %g ETH", books, expected, a.Cash(), a.Quantity()))
	}
}
