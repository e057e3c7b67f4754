package analysis

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const eulerGamma = 0.5772156649015329

var errOneObservation = errors.New("fewer than two observations")

// SharpeEstimate is a Sharpe ratio with what its standard error depends on.
type SharpeEstimate struct {
	// Sharpe is per period, never annualised.
	Sharpe float64
	// Skew is m₃/m₂^1.5 and Kurtosis is m₄/m₂², of central moments that divide
	// by n. Kurtosis is raw: 3 for normal returns.
	Skew, Kurtosis float64
	// Observations counts the periods.
	Observations int
}

// EstimateSharpe describes two or more returns. It returns nil if they are all equal.
func EstimateSharpe(returns []float64) (*SharpeEstimate, error) {
	switch {
	case len(returns) < 2:
		return nil, errOneObservation
	case !finite(returns...):
		return nil, errNotFinite
	}
	s := describe(returns, 0)
	sharpe := ratio(s.mean, math.Sqrt(s.variance))
	if sharpe == nil {
		return nil, nil
	}
	e := &SharpeEstimate{Sharpe: *sharpe, Observations: len(returns)}
	spread := math.Sqrt(s.variance) * math.Sqrt((s.n-1)/s.n)
	for _, r := range returns {
		z := (r - s.mean) / spread
		e.Skew += z * z * z / s.n
		e.Kurtosis += z * z * z * z / s.n
	}
	return e, nil
}

// ExpectedMaxSharpe returns SR0, the Sharpe ratio that the best of N trials
// without skill is expected to show:
//
//	√V × [(1−γ)Φ⁻¹(1−1/N) + γΦ⁻¹(1−1/(Ne))]
//
// V is the variance of the trials' per-period Sharpe ratios and γ is Euler's
// constant. N counts everything that was tried; for one trial SR0 is 0.
func ExpectedMaxSharpe(trials int, variance float64) (float64, error) {
	switch {
	case trials < 1:
		return 0, errors.New("fewer than one trial")
	case !finite(variance):
		return 0, errNotFinite
	case variance < 0:
		return 0, errors.New("the trials' variance is negative")
	case trials == 1:
		return 0, nil
	}
	above := func(p float64) float64 { return -distuv.UnitNormal.Quantile(p) }
	n := float64(trials)
	return math.Sqrt(variance) * ((1-eulerGamma)*above(1/n) + eulerGamma*above(1/(n*math.E))), nil
}

// PSR returns Bailey and López de Prado's probabilistic Sharpe ratio p = Φ(z),
// the confidence that the true Sharpe ratio exceeds a benchmark:
//
//	z = (SR − benchmark) √(T−1) / √(1 − skew·SR + (kurtosis−1)SR²/4)
//
// With ExpectedMaxSharpe as the benchmark, p is the deflated Sharpe ratio, DSR.
// It needs two or more independent periods and a positive term under the root.
func PSR(e SharpeEstimate, benchmark float64) (p, z float64, err error) {
	term := 1 - e.Skew*e.Sharpe + (e.Kurtosis-1)/4*e.Sharpe*e.Sharpe
	switch {
	case e.Observations < 2:
		return 0, 0, errOneObservation
	case !finite(term, benchmark):
		return 0, 0, errNotFinite
	// Two equally common values have a kurtosis of 1, which may round to less.
	case e.Kurtosis < 1-1e-9:
		return 0, 0, errors.New("kurtosis below 1: it is raw, 3 for normal returns, not excess")
	case term <= 0:
		return 0, 0, errors.New("the variance term is not positive")
	}
	z = (e.Sharpe - benchmark) * math.Sqrt(float64(e.Observations-1)) / math.Sqrt(term)
	return distuv.UnitNormal.CDF(z), z, nil
}
