package analysis

import (
	"errors"
	"slices"
)

// FTest asks whether further regressors improve a fit.
type FTest struct {
	// F and its upper tail P are nil if the fit is exact or its regressors are collinear.
	F, P                       *float64
	NumeratorDF, DenominatorDF int
}

// Granger tests whether the past of cause helps to predict effect. On the last
// n−L rows it regresses effect on a constant and its own L lags, leaving ssr₀,
// and then on L lags of cause as well, leaving ssr₁:
//
//	F = ((ssr₀ − ssr₁)/L) / (ssr₁/(n − 3L − 1))
//
// The series must be equally long, with n > 3L + 1, and no lag of either may be
// constant. P holds only for stationary series and a lag fixed beforehand:
// difference a series that wanders. Time grows as n × L².
func Granger(cause, effect []float64, lag int) (FTest, error) {
	n := len(effect)
	switch {
	case len(cause) != n:
		return FTest{}, errors.New("lengths differ")
	case lag < 1:
		return FTest{}, errors.New("the lag is below 1")
	case lag > (n-2)/3:
		return FTest{}, errors.New("too few observations for the lag: n <= 3L + 1")
	case !finite(cause...) || !finite(effect...):
		return FTest{}, errNotFinite
	}
	rows := n - lag
	if slices.ContainsFunc(slices.Concat(lagged(effect, lag, rows), lagged(cause, lag, rows)), isConstant) {
		return FTest{}, errors.New("constant regressor")
	}

	cause, effect = normalise(cause), normalise(effect)
	regressors := slices.Concat([][]float64{intercept(rows)}, lagged(effect, lag, rows), lagged(cause, lag, rows))
	test := FTest{NumeratorDF: lag, DenominatorDF: rows - len(regressors)}
	fits := regress(effect[lag:], regressors)
	if len(fits) < len(regressors) {
		return test, nil
	}
	explained := 0.0
	for _, f := range fits[1+lag:] {
		explained += f.gain * f.gain
	}
	df1, df2 := float64(test.NumeratorDF), float64(test.DenominatorDF)
	if test.F = ratio(explained/df1, fits[len(fits)-1].ssr/df2); test.F != nil {
		test.P = new(upperTailF(*test.F, df1, df2))
	}
	return test, nil
}
