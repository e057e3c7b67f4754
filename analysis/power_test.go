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
