package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// ADFOptions choose the regression of an ADF test. The zero value has a constant,
// no trend, and the lag chosen by AIC.
type ADFOptions struct {
	// Trend adds a linear trend to the constant.
	Trend bool
	// MaxLag is the longest lag to try. If nil it is ⌈12(n/100)^¼⌉, or as many as
	// the series allows.
	MaxLag *int
	// FixedLag uses MaxLag itself, without a search.
	FixedLag bool
}

// UnitRootTest is the result of an ADF test.
type UnitRootTest struct {
	// Statistic and P are nil if the fit is exact or its regressors are collinear.
	// A small P speaks against a unit root.
	Statistic, P *float64
	// Lag counts the lagged differences, and Observations the rows fitted.
	Lag, Observations int
	// Critical holds the statistic's critical values at 1%, 5% and 10%.
	Critical [3]float64
}

// ADF is the augmented Dickey–Fuller test, whose null is a unit root. Its
// statistic is the t ratio of ρ in
//
//	Δx[t] = α (+ βt) + ρ·x[t−1] + Σ φᵢ·Δx[t−i]
//
// Lags are compared by AIC on the rows that all can use, and the best is refitted
// on all of its own. P and the critical values are MacKinnon's approximations.
//
// The series must vary, and the lag can be at most n/2 − 2, or n/2 − 3 with a
// trend. Time grows as n × lag².
func ADF(x []float64, options ADFOptions) (UnitRootTest, error) {
	model := withConstant
	if options.Trend {
		model = withTrend
	}
	allowed := len(x)/2 - model.terms - 1
	lag := min(allowed, int(math.Ceil(12*math.Pow(float64(len(x))/100, 0.25))))
	if options.MaxLag != nil {
		lag = *options.MaxLag
	}
	switch {
	case allowed < 0:
		return UnitRootTest{}, errors.New("too few observations")
	case lag < 0:
		return UnitRootTest{}, errors.New("the lag is negative")
	case lag > allowed:
		return UnitRootTest{}, fmt.Errorf("too few observations: %d allow a lag of at most %d", len(x), allowed)
	case !finite(x...):
		return UnitRootTest{}, errNotFinite
	case isConstant(x):
		return UnitRootTest{}, errors.New("constant series")
	}

	x = normalise(x)
	if !options.FixedLag {
		lag = model.bestLag(x, lag)
	}
	y, fixed, level, lags := model.design(x, lag)
	test := UnitRootTest{Lag: lag, Observations: len(y)}
	for i, coefficients := range model.critical {
		test.Critical[i] = polynomial(coefficients, 1/float64(len(y)))
	}
	regressors := slices.Concat(fixed, lags, level)
	if fits := regress(y, regressors); len(fits) == len(regressors) {
		full := fits[len(fits)-1]
		if test.Statistic = ratio(full.gain, math.Sqrt(full.ssr/float64(len(y)-len(fits)))); test.Statistic != nil {
			test.P = new(model.p(*test.Statistic))
		}
	}
	return test, nil
}

// dickeyFuller is a choice of deterministic terms, with the distribution of the
// statistic under it. Polynomials list their lowest power first.
type dickeyFuller struct {
	terms int
	// P is 0 below least and 1 above most. Between them it is Φ of a polynomial in
	// the statistic: small up to pivot, and large above (MacKinnon, 1994).
	least, pivot, most float64
	small, large       []float64
	// critical are polynomials in 1/rows (MacKinnon, 2010).
	critical [3][]float64
}

var (
	withConstant = dickeyFuller{
		terms: 1, least: -18.83, pivot: -1.61, most: 2.74,
		small: []float64{2.1659, 1.4412, 0.038269},
		large: []float64{1.7339, 0.93202, -0.12745, -0.010368},
		critical: [3][]float64{
			{-3.43035, -6.5393, -16.786, -79.433},
			{-2.86154, -2.8903, -4.234, -40.04},
			{-2.56677, -1.5384, -2.809},
		},
	}
	withTrend = dickeyFuller{
		terms: 2, least: -16.18, pivot: -2.89, most: 0.7,
		small: []float64{3.2512, 1.6047, 0.049588},
		large: []float64{2.5261, 0.61654, -0.37956, -0.060285},
		critical: [3][]float64{
			{-3.95877, -9.0531, -28.428, -134.155},
			{-3.41049, -4.3904, -9.036, -45.374},
			{-3.12705, -2.5856, -3.925, -22.38},
		},
	}
)

// design returns the response and the three groups of regressors at one lag.
func (m dickeyFuller) design(x []float64, lag int) (y []float64, fixed, level, lags [][]float64) {
	change := steps(x)
	y = change[lag:]
	fixed = [][]float64{intercept(len(y)), floats.Span(make([]float64, len(y)), -1, 1)}[:m.terms]
	return y, fixed, lagged(x, 1, len(y)), lagged(change, lag, len(y))
}

// bestLag returns the shortest lag with the least AIC.
func (m dickeyFuller) bestLag(x []float64, longest int) int {
	y, fixed, level, lags := m.design(x, longest)
	fits := regress(y, slices.Concat(fixed, level, lags))
	best, least := 0, math.Inf(1)
	for lag, f := range fits[m.terms:] {
		if aic := float64(len(y))*math.Log(f.ssr) + 2*float64(lag); aic < least {
			best, least = lag, aic
		}
	}
	return best
}

func (m dickeyFuller) p(statistic float64) float64 {
	switch {
	case statistic < m.least:
		return 0
	case statistic > m.most:
		return 1
	case statistic <= m.pivot:
		return distuv.UnitNormal.CDF(polynomial(m.small, statistic))
	}
	return distuv.UnitNormal.CDF(polynomial(m.large, statistic))
}

func polynomial(coefficients []float64, x float64) (sum float64) {
	for _, c := range slices.Backward(coefficients) {
		sum = sum*x + c
	}
	return sum
}
