package analysis

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

var (
	errNotFinite   = errors.New("a value is not finite")
	errProbability = errors.New("p outside [0, 1]")
)

// roundoff is the relative error that a few additions can leave in a float64.
const roundoff = 0x1p-48

// sample is what the t tests and effect sizes need to know of some values.
type sample struct {
	n, mean float64
	// variance is exactly 0 if the values are all equal.
	variance float64
}

// describe summarises two or more values that were computed from numbers of the
// given magnitude. Values that differ by no more than the rounding of that
// computation count as equal, or rounding alone could make a t of 10¹⁵.
func describe(x []float64, magnitude float64) sample {
	mean, variance := stat.MeanVariance(x, nil)
	if floats.Max(x)-floats.Min(x) <= roundoff*magnitude {
		variance = 0
	}
	return sample{n: float64(len(x)), mean: mean, variance: variance}
}

// describePairs summarises the differences a[i] − b[i].
func describePairs(a, b []float64) (sample, error) {
	switch {
	case len(a) != len(b):
		return sample{}, errors.New("lengths differ")
	case len(a) < 2:
		return sample{}, errors.New("fewer than two pairs")
	case !finite(a...) || !finite(b...):
		return sample{}, errNotFinite
	}
	differences := floats.SubTo(make([]float64, len(a)), a, b)
	return describe(differences, max(magnitude(a), magnitude(b))), nil
}

// describeGroup summarises one of two independent groups, or a lone sample.
func describeGroup(x []float64) (sample, error) {
	switch {
	case len(x) < 2:
		return sample{}, errors.New("a group has fewer than two values")
	case !finite(x...):
		return sample{}, errNotFinite
	}
	return describe(x, magnitude(x)), nil
}

func describeGroups(a, b []float64) (x, y sample, err error) {
	if x, err = describeGroup(a); err == nil {
		y, err = describeGroup(b)
	}
	return x, y, err
}

func magnitude(x []float64) float64 { return floats.Norm(x, math.Inf(1)) }

func finite(x ...float64) bool {
	for _, v := range x {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

// ratio returns a/b, or nil where that is not a finite number.
func ratio(a, b float64) *float64 {
	if !finite(a, b, a/b) {
		return nil
	}
	return new(a / b)
}
