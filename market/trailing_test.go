package market

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

func TestTrailingAgreesWithSortingAfresh(t *testing.T) {
	for _, kept := range []int{1, 7, samplesPerDay, 255} {
		stream, history := sim.Key{}.Stream(), newTrailing(uint8(kept))
		var samples []float64
		for range 4 * kept {
			// These have both signs, and many ties.
			x := float64(stream.IntN(41)-20) / 4
			samples = append(samples, x)
			history.put(history.find(x))
			sorted := slices.Sorted(slices.Values(samples[max(len(samples)-kept, 0):]))
			skip := len(sorted) / 3
			require.Equal(t, band{sorted[skip], sorted[len(sorted)-1-skip]}, history.band(1, 3))
		}
	}
}
