package ledger

import (
	"fmt"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Statement is where an account's money has come from and gone to. Statements of
// different accounts add up, and two of one account differ by the time between them.
type Statement struct {
	Equity market.Micros
	// spot and ranges are the changes in value of ETH and of liquidity positions.
	spot, ranges, fees, lossAgainstHolding market.Micros
	spent                                  [costs]market.Micros
}

// Add adds another statement.
func (s *Statement) Add(other *Statement) {
	s.Equity += other.Equity
	s.spot += other.spot
	s.ranges += other.ranges
	s.fees += other.fees
	s.lossAgainstHolding += other.lossAgainstHolding
	for cost := range s.spent {
		s.spent[cost] += other.spent[cost]
	}
}

// Since returns what has changed since an earlier statement of the same account.
func (s Statement) Since(earlier *Statement) Statement {
	s.Equity -= earlier.Equity
	s.spot -= earlier.spot
	s.ranges -= earlier.ranges
	s.fees -= earlier.fees
	s.lossAgainstHolding -= earlier.lossAgainstHolding
	for cost := range s.spent {
		s.spent[cost] -= earlier.spent[cost]
	}
	return s
}

// Gross is the profit before any cost.
func (s *Statement) Gross() market.Micros { return s.spot + s.ranges + s.fees }

// Spent is the total paid for one purpose.
func (s *Statement) Spent(cost Cost) market.Micros { return s.spent[cost] }

// Fees is the income of liquidity positions.
func (s *Statement) Fees() market.Micros { return s.fees }

// Traded is the profit after the costs of trading, and before all others.
func (s *Statement) Traded() market.Micros {
	return s.Gross() - s.spent[PoolFee] - s.spent[Impact] - s.spent[Gas] - s.spent[Sandwich]
}

// Sources divides the gross profit.
func (s *Statement) Sources() record.Sources {
	return record.Sources{
		SpotPnl: s.spot.USDC(), LpFeeIncome: s.fees.USDC(),
		LpHoldingPnl: (s.ranges + s.lossAgainstHolding).USDC(), LossAgainstHolding: s.lossAgainstHolding.USDC(),
	}
}

// Running is what has been spent on anything but trading.
func (s *Statement) Running() (total market.Micros) {
	for _, amount := range s.spent[Upkeep:] {
		total += amount
	}
	return total
}

// Digested is the statement as a digest hashes it. Later purposes show in its equity, so to add one changes no result.
func (s *Statement) Digested() string {
	return fmt.Sprintf("{%x %x %x %x %x %x}", s.Equity, s.spot, s.ranges, s.fees, s.lossAgainstHolding, s.spent[:Birth+1])
}
