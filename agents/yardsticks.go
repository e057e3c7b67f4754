package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/yardstick"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Yardsticks works out what simple traders make of a market, in the end and by day. It reads only
// the setup's budget, its number of seats and Params.Trading, so arms that share those share the result.
func Yardsticks(m *market.Market, setup Setup) (y record.Yardsticks, daily record.DailyYardsticks) {
	const basisPoints = 10_000
	seats := market.Micros(max(setup.Clades*setup.GolemsPerClade, 1))
	profit := func(trade func(*yardstick.Trader) float64, days *[]int64) float64 {
		seat := yardstick.New(m, desk.Params(setup.Params.Trading), setup.Budget/seats, false)
		final := market.ToMicros(trade(seat))
		for _, made := range append(seat.Midnights, final) {
			*days = append(*days, int64(math.Round(basisPoints*(made*seats).USDC()/setup.Budget.USDC())))
		}
		return (final * seats).USDC()
	}
	y.Hold = profit((*yardstick.Trader).Hold, &daily.Hold)
	y.Momentum = profit((*yardstick.Trader).Momentum, &daily.Momentum)
	y.Learner = profit((*yardstick.Trader).Learner, &daily.Learner)
	if observesPool(m) {
		y.PassiveLp = new(profit((*yardstick.Trader).PassiveLp, &daily.PassiveLp))
	}
	if m.EdgeAt(0).Up != 0 {
		y.Informed = new(profit((*yardstick.Trader).Informed, &daily.Informed))
	}
	return y, daily
}

// observesPool is false where one market's volume over another's liquidity would pay fees that no pool ever paid.
func observesPool(m *market.Market) bool {
	return m.Observes(market.Yield) && m.Observes(market.Liquidity)
}
