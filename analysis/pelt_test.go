package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
)

func TestPruningNeverLosesTheOptimum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		x := make([]float64, 8+random.IntN(50))
		for i := range x {
			x[i] = random.NormFloat64()
		}
		penalty, minSize := 2*random.Float64(), 1+random.IntN(7)

		best := []float64{-penalty}
		for end := 1; end <= len(x); end++ {
			best = append(best, math.Inf(1))
			for start := 0; start <= end-minSize; start++ {
				cost := stat.PopVariance(x[start:end], nil) * float64(end-start)
				best[end] = min(best[end], best[start]+cost+penalty)
			}
		}
		s, err := PELT(x, penalty, minSize)
		require.NoError(t, err)
		require.InDelta(t, best[len(x)], s.Objective, 1e-9)
	}
}

func TestPenaltyFollowsTheNoiseAndNotTheChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	x := make([]float64, 3000)
	for i := range x {
		x[i] = 1e9*float64(i/1000) + 2*random.NormFloat64()
	}
	penalty, err := PELTPenalty(x)
	require.NoError(t, err)
	assert.InEpsilon(t, 3*4*math.Log(3000), *penalty, 0.15)
	s, err := PELT(x, *penalty, 5)
	require.NoError(t, err)
	assert.Equal(t, []int{1000, 2000}, s.ChangePoints)

	penalty, err = PELTPenalty([]float64{0.1, 0.2, 0.3, 0.4, 0.5})
	require.NoError(t, err)
	assert.Nil(t, penalty)
}
