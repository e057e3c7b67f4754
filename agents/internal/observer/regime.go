package observer

import "github.com/bardo-sim/bardo/market"

// Regimes are those that results are divided by: the nine tags, and then the six cells.
var Regimes = [...]market.Regime{
	market.HighVolatility, market.LowVolatility, market.TrendingUp, market.TrendingDown, market.Sideways,
	market.HighGas, market.LowGas, market.LowLiquidity, market.HighLiquidity,
	market.HighVolatility | market.TrendingUp, market.HighVolatility | market.TrendingDown, market.HighVolatility | market.Sideways,
	market.LowVolatility | market.TrendingUp, market.LowVolatility | market.TrendingDown, market.LowVolatility | market.Sideways,
}

// InsightsIn counts the novel insights that were promoted in one of the Regimes.
func (s *Seat) InsightsIn(regime int) int64 { return int64(s.insightsIn[regime]) }

func (s *Seat) countInsight(promotedIn market.Regime, by int32) {
	for i, tags := range Regimes {
		if promotedIn&tags == tags {
			s.insightsIn[i] += by
		}
	}
}
