package analysis

import (
	"errors"
	"math"
	"sort"
)

// Sampling says how the two sides of a t test were drawn.
type Sampling string

const (
	// Paired means n pairs, with the effect given as d_z.
	Paired Sampling = "paired"
	// TwoSample means two independent groups of n, with the effect given as pooled d.
	TwoSample Sampling = "two_sample"
)

// maxSampleSize is where SampleSize gives up.
const maxSampleSize = 1 << 24

// Power returns the probability that a two-sided t test at level alpha rejects
// when the true effect is d. It counts both tails of the noncentral t.
func Power(sampling Sampling, d, alpha float64, n int) (float64, error) {
	if err := checkPlan(sampling, d, alpha); err != nil {
		return 0, err
	}
	if n < 2 {
		return 0, errors.New("n < 2")
	}
	return power(sampling, d, alpha, n), nil
}

// SampleSize returns the smallest n, from 2 up, whose Power reaches the target.
// It is an error if that takes more than 16 million.
func SampleSize(sampling Sampling, d, alpha, target float64) (int, error) {
	if err := checkPlan(sampling, d, alpha); err != nil {
		return 0, err
	}
	if !finite(target) || target <= 0 || target >= 1 {
		return 0, errors.New("target power outside (0, 1)")
	}
	enough := func(n int) bool { return n >= 2 && power(sampling, d, alpha, n) >= target }
	for limit := 2; limit <= maxSampleSize; limit *= 2 {
		if enough(limit) {
			return sort.Search(limit, enough), nil
		}
	}
	return 0, errors.New("no n reaches the target")
}

// DetectableEffect returns the smallest d whose Power reaches the target, to
// about six digits. The target must lie between alpha and 1.
func DetectableEffect(sampling Sampling, alpha, target float64, n int) (float64, error) {
	if _, err := Power(sampling, 0, alpha, n); err != nil {
		return 0, err
	}
	if !(alpha < target && target < 1) {
		return 0, errors.New("target power outside (alpha, 1)")
	}
	low, high := 0.0, 1.0
	for power(sampling, high, alpha, n) < target {
		if low, high = high, 2*high; high > 1e12 {
			return 0, errors.New("no effect reaches the target")
		}
	}
	for high-low > 1e-6*high {
		if middle := (low + high) / 2; power(sampling, middle, alpha, n) < target {
			low = middle
		} else {
			high = middle
		}
	}
	return high, nil
}

func checkPlan(sampling Sampling, d, alpha float64) error {
	switch {
	case sampling != Paired && sampling != TwoSample:
		return errors.New("sampling is neither paired nor two_sample")
	case !finite(d, alpha):
		return errNotFinite
	case alpha <= 0 || alpha >= 1:
		return errors.New("alpha outside (0, 1)")
	}
	return nil
}

func power(sampling Sampling, d, alpha float64, n int) float64 {
	df, delta := float64(n-1), d*math.Sqrt(float64(n))
	if sampling == TwoSample {
		df, delta = 2*df, delta/math.Sqrt2
	}
	critical := criticalT(alpha, df)
	return min(1, 1-noncentralCDF(critical, df, delta)+noncentralCDF(-critical, df, delta))
}
