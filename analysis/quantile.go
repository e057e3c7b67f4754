package analysis

import (
	"errors"
	"math"
	"slices"
)

// Quantiles returns the quantile of x at each probability. It interpolates
// linearly at position (n−1)p of the sorted values, which is Hyndman and Fan's
// type 7 and the default of R and NumPy. The values need not be sorted.
func Quantiles(x, probabilities []float64) ([]float64, error) {
	switch {
	case len(x) == 0:
		return nil, errors.New("no values")
	case !finite(x...):
		return nil, errNotFinite
	case !areProbabilities(probabilities):
		return nil, errProbability
	}
	sorted := slices.Sorted(slices.Values(x))
	quantiles := make([]float64, len(probabilities))
	for i, p := range probabilities {
		position := float64(len(x)-1) * p
		whole, fraction := math.Modf(position)
		below, above := sorted[int(whole)], sorted[int(math.Ceil(position))]
		quantiles[i] = below + fraction*(above-below)
	}
	return quantiles, nil
}

func areProbabilities(p []float64) bool {
	return !slices.ContainsFunc(p, func(v float64) bool { return math.IsNaN(v) || v < 0 || v > 1 })
}
