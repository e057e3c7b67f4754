package analysis

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"
)

// With many pairs t is nearly normal, so an effect at the critical z is found half the time.
func TestPowerHoldsAtASmallAlphaWithManyPairs(t *testing.T) {
	for _, alpha := range []float64{0.05, 1e-8, 1e-17} {
		for _, n := range []int{23_909, 16_000_000} {
			d := -distuv.UnitNormal.Quantile(alpha/2) / math.Sqrt(float64(n))
			p, err := Power(Paired, d, alpha, n)
			require.NoError(t, err)
			assert.InDelta(t, 0.5, p, 0.005, "alpha %g, n %d", alpha, n)
		}
	}
}

func TestTheDetectableEffectInvertsPower(t *testing.T) {
	// statsmodels gives a power of 0.80778 for d_z = 0.5 and 34 pairs.
	d, err := DetectableEffect(Paired, 0.05, 0.80778, 34)
	require.NoError(t, err)
	assert.InDelta(t, 0.5, d, 1e-4)

	d, err = DetectableEffect(Paired, 1e-9, 0.8, 2)
	require.NoError(t, err)
	assert.Greater(t, d, 1e8, "two pairs need a vast effect at such a level")

	_, err = DetectableEffect(Paired, 0.05, 0.04, 34)
	assert.ErrorContains(t, err, "target power")
	_, err = DetectableEffect(Paired, 0.05, 0.8, 1)
	assert.ErrorContains(t, err, "n < 2")
}
