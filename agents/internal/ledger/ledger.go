// Package ledger keeps a seat's money, in whole micro-USDC. A seat outlives its
// Golems, so one account runs through every death and birth.
package ledger

import (
	"fmt"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Account is cash, ETH and at most one liquidity position. Its equity is never negative.
type Account struct {
	// held is the value of the ETH, of the position and of its fees.
	cash, held, ethValue market.Micros
	// price is that of the latest mark.
	quantity, price float64
	// passed is the last tick that has brought its fees and taken its upkeep.
	passed    sim.Tick
	upkeep    market.Micros
	providing bool
	position  position
	// books lack the present value of all that is held.
	books   Statement
	opening market.Micros
}

// Open returns an account that holds only cash at the end of a tick.
func Open(cash market.Micros, now sim.Tick) Account {
	return Account{cash: cash, opening: cash, passed: now}
}

// Pass takes the account through each tick up to one in the past. It credits a liquidity
// position with its fees, marks the holdings and pays the upkeep.
func (a *Account) Pass(until sim.Tick, past *market.Past, pool *market.Pool) {
	if until <= a.passed {
		return
	}
	if a.Invested() {
		a.earn(until, past, pool)
		a.Mark(past.Ago(past.Tick() - until).Price)
	}
	a.Pay(Upkeep, a.upkeep*market.Micros(until-a.passed))
	a.passed = until
}

// SetUpkeep says what the account pays for each tick that it has yet to Pass.
func (a *Account) SetUpkeep(amount market.Micros) { a.upkeep = amount }

// Mark values the holdings at a new price.
func (a *Account) Mark(price float64) {
	p := &a.position
	a.price, a.ethValue = price, market.ToMicros(a.quantity*price)
	if p.Liquidity != 0 {
		p.value = market.ToMicros(p.Value(price))
	}
	a.held = a.ethValue + p.value + p.fees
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
	notional := a.take(quantity, price)
	a.cash -= notional
	return notional
}

// take adds to the ETH of an account that has just been marked, and returns the value added, which is no profit.
func (a *Account) take(quantity, price float64) market.Micros {
	before := a.ethValue
	a.quantity += quantity
	a.Mark(price)
	a.books.spot -= a.ethValue - before
	return a.ethValue - before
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
func (a *Account) Statement() (s Statement) {
	s.Enter(a)
	return s
}

// Enter adds an account's books, as of the latest mark.
func (s *Statement) Enter(a *Account) {
	s.Add(&a.books)
	s.Equity += a.Equity()
	s.spot, s.ranges, s.fees = s.spot+a.ethValue, s.ranges+a.position.value, s.fees+a.position.fees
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
