// Package ledger keeps a seat's money, in whole micro-USDC. A seat outlives its
// Golems, so one account runs through every death and birth.
package ledger

import (
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

// Account is cash, ETH and at most one liquidity position. Its equity is never negative.
type Account struct {
	cash market.Micros
	// held is the value of all else, at the latest mark: the ETH, the position and its fees.
	held, ethValue market.Micros
	quantity       float64
	providing      bool
	books          Statement
	position       position
	opening        market.Micros
}

// Open returns an account that holds only cash.
func Open(cash market.Micros) Account { return Account{cash: cash, opening: cash} }

// Mark values the holdings at a new price.
func (a *Account) Mark(price float64) {
	if a.quantity != 0 {
		a.books.spot += a.revalue(price)
	}
	if a.providing {
		a.markPosition(price)
	}
}

// revalue brings the value of the ETH up to date, and returns the change.
func (a *Account) revalue(price float64) market.Micros {
	change := market.ToMicros(a.quantity*price) - a.ethValue
	a.ethValue += change
	a.held += change
	return change
}

// Pay spends the amount, or all the cash if that is less, and returns what it spent.
func (a *Account) Pay(cost Cost, amount market.Micros) market.Micros {
	amount = min(amount, a.cash)
	a.cash -= amount
	a.books.spent[cost] += amount
	return amount
}

// Exchange buys a quantity of ETH, or sells a negative one, at exactly the price
// given, and returns the cash that this took. The costs of doing so are paid apart.
func (a *Account) Exchange(quantity, price float64) market.Micros {
	a.Mark(price)
	a.quantity += quantity
	notional := a.revalue(price)
	a.cash -= notional
	return notional
}

// Cash is the USDC in hand.
func (a *Account) Cash() market.Micros { return a.cash }

// Quantity is the ETH in hand, outside any liquidity position.
func (a *Account) Quantity() float64 { return a.quantity }

// Invested reports whether the account holds anything but cash.
func (a *Account) Invested() bool { return a.quantity > 0 || a.providing }

// Held is the value of everything but cash.
func (a *Account) Held() market.Micros { return a.held }

// Equity is the value of everything.
func (a *Account) Equity() market.Micros { return a.cash + a.held }

// Statement returns the books as of the latest mark.
func (a *Account) Statement() Statement {
	s := a.books
	s.Equity = a.Equity()
	if a.providing {
		s.lossAgainstHolding += a.position.lossAgainstHolding()
	}
	return s
}

// Audit panics unless the account balances.
func (a *Account) Audit() {
	expected := a.opening + a.books.Gross()
	for _, amount := range a.books.spent {
		expected -= amount
	}
	if a.Equity() != expected || a.held != a.ethValue+a.position.value+a.position.fees || a.cash < 0 || a.quantity < 0 {
		panic(fmt.Sprintf("ledger: %+v should have equity %d, and nothing negative", *a, expected))
	}
}
