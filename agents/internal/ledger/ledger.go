// Package ledger keeps a seat's money, in whole micro-USDC. A seat outlives its
// Golems, so one account runs through every death and birth.
package ledger

import (
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

// Cost is a purpose that money is spent on.
type Cost uint8

// The purposes of spending.
const (
	PoolFee Cost = iota
	Impact
	Gas
	Upkeep
	Inference
	Memory
	Death
	Birth
	Costs
)

// Account is cash and ETH. Its equity is never negative.
type Account struct {
	cash     market.Micros
	held     market.Micros // the ETH, at the latest mark
	quantity float64

	opening market.Micros
	gross   market.Micros
	spent   [Costs]market.Micros
}

// Open returns an account that holds only cash.
func Open(cash market.Micros) Account { return Account{cash: cash, opening: cash} }

// Mark values the holdings at a new price.
func (a *Account) Mark(price float64) {
	if a.quantity != 0 {
		held := market.ToMicros(a.quantity * price)
		a.gross += held - a.held
		a.held = held
	}
}

// Pay spends the amount, or all the cash if that is less, and returns what it spent.
func (a *Account) Pay(cost Cost, amount market.Micros) market.Micros {
	amount = min(amount, a.cash)
	a.cash -= amount
	a.spent[cost] += amount
	return amount
}

// Exchange buys a quantity of ETH, or sells a negative one, at exactly the price
// given, and returns the cash that this took. The costs of doing so are paid apart.
func (a *Account) Exchange(quantity, price float64) market.Micros {
	a.Mark(price)
	a.quantity += quantity
	notional := market.ToMicros(a.quantity*price) - a.held
	a.held += notional
	a.cash -= notional
	return notional
}

// Cash is the USDC in hand.
func (a *Account) Cash() market.Micros { return a.cash }

// Quantity is the ETH in hand.
func (a *Account) Quantity() float64 { return a.quantity }

// Held is the value of everything but cash.
func (a *Account) Held() market.Micros { return a.held }

// Equity is the value of everything.
func (a *Account) Equity() market.Micros { return a.cash + a.held }

// Gross is the profit from price moves, before any cost.
func (a *Account) Gross() market.Micros { return a.gross }

// Spent is the total paid for one purpose.
func (a *Account) Spent(cost Cost) market.Micros { return a.spent[cost] }

// Audit panics unless the account balances.
func (a *Account) Audit() {
	expected := a.opening + a.gross
	for _, amount := range a.spent {
		expected -= amount
	}
	if a.Equity() != expected || a.cash < 0 || a.quantity < 0 {
		panic(fmt.Sprintf("ledger: %+v should have equity %d, and nothing negative", *a, expected))
	}
}
