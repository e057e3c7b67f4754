package analysis

import (
	"math"
	"sync/atomic"
)

// Interval is a confidence interval: its lower end, then its upper end.
type Interval [2]float64

// TTest is a two-sided test that a mean, or a difference of means, is 0.
// Without variance there is nothing to test against, and only Mean is set.
type TTest struct {
	Mean     float64
	T, DF, P *float64
	// CI95 is the 95% interval of Mean.
	CI95 *Interval
}

// OneSampleT tests the mean of two or more values: t = mean/(sd/√n) on n−1
// degrees of freedom.
func OneSampleT(x []float64) (TTest, error) {
	s, err := describeGroup(x)
	if err != nil {
		return TTest{}, err
	}
	return s.test(), nil
}

// PairedT tests the mean of the differences a[i] − b[i], of which there must be
// two or more.
func PairedT(a, b []float64) (TTest, error) {
	s, err := describePairs(a, b)
	if err != nil {
		return TTest{}, err
	}
	return s.test(), nil
}

// WelchT tests mean(a) − mean(b) for independent groups of two or more values,
// whose variances may differ. Its degrees of freedom are Welch and
// Satterthwaite's, unrounded.
func WelchT(a, b []float64) (TTest, error) {
	x, y, err := describeGroups(a, b)
	if err != nil {
		return TTest{}, err
	}
	variance := x.variance/x.n + y.variance/y.n
	share := x.variance / x.n / variance
	df := 1 / (share*share/(x.n-1) + (1-share)*(1-share)/(y.n-1))
	return studentTest(x.mean-y.mean, math.Sqrt(variance), df), nil
}

func (s sample) test() TTest { return studentTest(s.mean, math.Sqrt(s.variance/s.n), s.n-1) }

func studentTest(mean, standardError, df float64) TTest {
	t := ratio(mean, standardError)
	if t == nil {
		return TTest{Mean: mean}
	}
	margin := criticalT(0.05, df) * standardError
	return TTest{
		Mean: mean, T: t, DF: &df,
		P:    new(upperTailF(*t**t, 1, df)),
		CI95: &Interval{mean - margin, mean + margin},
	}
}

// criticalT is the |t| above which a two-sided test rejects at level alpha.
// It bisects the tail on a log scale, because gonum's quantile fails for a small
// alpha with many degrees of freedom, such as 10⁻⁸ with 24,000.
func criticalT(alpha, df float64) float64 {
	if c := latestCritical.Load(); c != nil && c.alpha == alpha && c.df == df {
		return c.t
	}
	low, high := 1e-20, 1e150
	for range 62 {
		if t := math.Sqrt(low * high); upperTailF(t*t, 1, df) > alpha {
			low = t
		} else {
			high = t
		}
	}
	latestCritical.Store(&critical{alpha, df, high})
	return high
}

type critical struct{ alpha, df, t float64 }

// latestCritical is kept because a report makes thousands of tests of one size, and the search is most of each.
var latestCritical atomic.Pointer[critical]
