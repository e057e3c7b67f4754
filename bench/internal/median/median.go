// Package median sums up repeated timings, for bench and for its peers, which
// are kept clear of the dependencies of package analysis.
package median

import "slices"

// Of returns the middle of some figures, or the mean of the middle two.
func Of(figures []float64) float64 {
	sorted := slices.Sorted(slices.Values(figures))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
