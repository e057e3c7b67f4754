package analysis

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"
)

// Performance describes a series of returns. The risk-free rate and the target
// return are both 0.
type Performance struct {
	// Sharpe is mean/sd, per period. It is nil if all returns are equal.
	Sharpe *float64
	// AnnualSharpe is Sharpe × √(periods per year).
	AnnualSharpe *float64
	// Sortino is mean/√(Σ min(r, 0)²/n), per period. It is nil without a loss.
	Sortino *float64
	// MaxDrawdown is the deepest fall of compounded equity, as a positive share
	// of the peak before it. The starting capital counts as a peak.
	MaxDrawdown float64
	// TotalReturn is Π(1+r) − 1.
	TotalReturn float64
}

// ReturnMetrics describes one or more simple returns, each over one period.
func ReturnMetrics(returns []float64, periodsPerYear float64) (Performance, error) {
	switch {
	case len(returns) == 0:
		return Performance{}, errors.New("no returns")
	case !finite(returns...) || !finite(periodsPerYear):
		return Performance{}, errNotFinite
	case periodsPerYear <= 0:
		return Performance{}, errors.New("periods per year must be positive")
	}

	var p Performance
	equity, peak, squaredLosses := 1.0, 1.0, 0.0
	for _, r := range returns {
		equity *= 1 + r
		peak = max(peak, equity)
		p.MaxDrawdown = max(p.MaxDrawdown, (peak-equity)/peak)
		squaredLosses += min(r, 0) * min(r, 0)
	}
	if !finite(equity) {
		return Performance{}, errors.New("compounded equity overflows")
	}
	p.TotalReturn = equity - 1
	p.Sortino = ratio(stat.Mean(returns, nil), math.Sqrt(squaredLosses/float64(len(returns))))
	if len(returns) > 1 {
		s := describe(returns, 0)
		p.Sharpe = ratio(s.mean, math.Sqrt(s.variance))
		p.AnnualSharpe = ratio(s.mean, math.Sqrt(s.variance/periodsPerYear))
	}
	return p, nil
}
