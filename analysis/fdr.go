package analysis

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// BenjaminiHochberg returns adjusted p-values, in the order of p. Rejecting those
// at or below q holds the false discovery rate to q. The i-th smallest of m
// becomes the least m·p(j)/j over j ≥ i.
func BenjaminiHochberg(p []float64) ([]float64, error) {
	if !areProbabilities(p) {
		return nil, errProbability
	}
	sorted, origin := slices.Clone(p), make([]int, len(p))
	floats.Argsort(sorted, origin)

	adjusted := make([]float64, len(p))
	least := 1.0
	for i, value := range slices.Backward(sorted) {
		least = min(least, value*(float64(len(p))/float64(i+1)))
		adjusted[origin[i]] = least
	}
	return adjusted, nil
}
