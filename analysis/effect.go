package analysis

import "math"

// EffectSize is a difference of means in standard deviations.
type EffectSize struct {
	D float64
	// CI95 is exact for normal data: it holds the effects under which the
	// observed t lies in the middle 95% of the noncentral t distribution.
	CI95 Interval
}

// CohenD returns (mean(a) − mean(b)) over the pooled standard deviation, without
// Hedges' correction, or nil if both groups are constant. Each group needs two
// or more values. The interval assumes independent groups, not pairs.
func CohenD(a, b []float64) (*EffectSize, error) {
	x, y, err := describeGroups(a, b)
	if err != nil {
		return nil, err
	}
	df := x.n + y.n - 2
	pooled := ((x.n-1)*x.variance + (y.n-1)*y.variance) / df
	return standardise(x.mean-y.mean, pooled, x.n*y.n/(x.n+y.n), df), nil
}

// CohenDz returns the mean of the differences a[i] − b[i] over their standard
// deviation, or nil if they are all equal. It needs two or more pairs.
func CohenDz(a, b []float64) (*EffectSize, error) {
	s, err := describePairs(a, b)
	if err != nil {
		return nil, err
	}
	return standardise(s.mean, s.variance, s.n, s.n-1), nil
}

// standardise returns the effect whose t statistic is d√n on df degrees of freedom.
func standardise(difference, variance, n, df float64) *EffectSize {
	d := ratio(difference, math.Sqrt(variance))
	if d == nil {
		return nil
	}
	root := math.Sqrt(n)
	t := *d * root
	return &EffectSize{
		D:    *d,
		CI95: Interval{noncentrality(t, df, 0.975) / root, noncentrality(t, df, 0.025) / root},
	}
}
