package thesis

import (
	"cmp"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
)

// Of two arms that lose as much, the more volatile has the higher Sharpe ratio. So whatever
// would rest on that ratio rests on profit between two losers, or is left undecided.

const reasonLosers = "between losers the Sharpe ratio favours the more volatile"

// losers reports whether two or more of some mean profits, or mean Sharpe ratios, are below 0.
func losers(means ...*float64) bool {
	return len(slices.DeleteFunc(known(means), func(x float64) bool { return x >= 0 })) >= 2
}

// judgedOn chooses the measure that decides between arms, from their mean Sharpe ratios and profits.
func judgedOn(sharpes, profits []*float64) Dimension {
	if losers(sharpes...) || losers(profits...) {
		return CumulativePnl
	}
	return SharpeRatio
}

// arbiter chooses the measure that decides among some arms.
func arbiter(arms ...arm) (Dimension, figure) {
	var sharpes, profits []*float64
	for _, a := range arms {
		sharpes, profits = append(sharpes, a.observe(sharpeRatio).mean()), append(profits, a.observe(netPnl).mean())
	}
	if judgedOn(sharpes, profits) == CumulativePnl {
		return CumulativePnl, netPnl
	}
	return SharpeRatio, sharpeRatio
}

// betweenLosers reports whether both arms lose money, so that the Sharpe ratio cannot rank them.
func (c Contest) betweenLosers() bool {
	sharpe, pnl := c.on(SharpeRatio), c.on(CumulativePnl)
	return judgedOn([]*float64{sharpe.MeanA, sharpe.MeanB}, []*float64{pnl.MeanA, pnl.MeanB}) == CumulativePnl
}

// BetweenLosers reports whether two or more of the four lose money.
func (x Sharpes) BetweenLosers() bool {
	return losers(x.BaselineSharpe, x.AOnlySharpe, x.BOnlySharpe, x.CombinedSharpe)
}

// sound is the contest as advice may use it: between losers, the Sharpe ratio is a tie.
func (c Contest) sound() Contest {
	if !c.betweenLosers() {
		return c
	}
	return c.counting(func(comparison Comparison) bool { return comparison.Metric != SharpeRatio })
}

// judgedOn chooses the measure that decides among the eight arms.
func (f *Factorial) judgedOn() Dimension {
	var sharpes, profits []*float64
	for _, c := range f.Configurations {
		sharpes, profits = append(sharpes, c.Metrics[SharpeRatio].Mean), append(profits, c.Metrics[CumulativePnl].Mean)
	}
	return judgedOn(sharpes, profits)
}

// Deciding returns the test that the verdict rests on.
func (a Ablation) Deciding() Contribution {
	return a.MarginalContribution[cmp.Or(a.JudgedOn, SharpeRatio)]
}

// Deciding returns the test that the verdict rests on.
func (m Match) Deciding() Difference { return m.Metrics[cmp.Or(m.JudgedOn, SharpeRatio)] }

// decidingPBO ranks by profit when no arm makes money.
func (s *Selection) decidingPBO() Overfitting {
	byProfit := slices.IndexFunc(s.PBOByMetric, func(o Overfitting) bool { return o.RankingMetric == analysis.ByPnL })
	if byProfit < 0 || slices.ContainsFunc(s.DSR, func(d Deflation) bool { return d.Sharpe != nil && *d.Sharpe > 0 }) {
		return s.PBO
	}
	return s.PBOByMetric[byProfit]
}
