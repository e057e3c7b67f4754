package analysis

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGTScoreOfAWorkedExample(t *testing.T) {
	// The mean is 0.25, the variance 0.75/3 and the drawdown a half.
	gt, err := GTScore([]float64{0.5, -0.5, 0.5, 0.5})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{0.5, 1, 1, 2, 1},
		[]float64{gt.Performance, gt.Significance, gt.Consistency, *gt.DownsideRisk, gt.Score}, 1e-12)
}

func TestGTScoreCapsSignificanceAndDownside(t *testing.T) {
	gt, err := GTScore(slices.Repeat([]float64{0.01, 0.02}, 15))
	require.NoError(t, err)
	assert.Nil(t, gt.DownsideRisk)
	assert.InDelta(t, gt.Performance*3*5, gt.Score, 1e-12)
}

func TestGTScoreOfALoserIsItsSharpeRatio(t *testing.T) {
	gt, err := GTScore(append(slices.Repeat([]float64{0.01}, 20), -1))
	require.NoError(t, err)
	assert.Negative(t, gt.Score)
	assert.Equal(t, gt.Performance, gt.Score)
	assert.Equal(t, 0.5, gt.Consistency)
}

func TestGTScoreNeedsReturnsThatVaryAndCompound(t *testing.T) {
	gt, err := GTScore([]float64{0.1, 0.1, 0.1})
	require.NoError(t, err)
	assert.Nil(t, gt)
	for _, returns := range [][]float64{{0.1}, {0.1, -1.5}, {0.1, math.NaN()}, {1e200, 2e200}} {
		assert.Error(t, errorOf(GTScore(returns)), returns)
	}
}
