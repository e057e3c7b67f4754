package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/yardstick"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Yardsticks works out what simple traders make of a market. It reads only the setup's
// budget, its number of seats and Params.Trading, so arms that share those share the result.
func Yardsticks(m *market.Market, setup Setup) record.Yardsticks {
	seats := max(setup.Clades*setup.GolemsPerClade, 1)
	profit := func(trade func(*yardstick.Trader) float64) float64 {
		seat := yardstick.New(m, desk.Params(setup.Params.Trading), setup.Budget/market.Micros(seats), false)
		return (market.ToMicros(trade(seat)) * market.Micros(seats)).USDC()
	}
	y := record.Yardsticks{Hold: profit((*yardstick.Trader).Hold), Momentum: profit((*yardstick.Trader).Momentum), Learner: profit((*yardstick.Trader).Learner)}
	if observesPool(m) {
		y.PassiveLp = new(profit((*yardstick.Trader).PassiveLp))
	}
	if m.EdgeAt(0).Up != 0 {
		y.Informed = new(profit((*yardstick.Trader).Informed))
	}
	return y
}

// observesPool is false where one market's volume over another's liquidity would pay fees that no pool ever paid.
func observesPool(m *market.Market) bool {
	return m.Observes(market.Yield) && m.Observes(market.Liquidity)
}
