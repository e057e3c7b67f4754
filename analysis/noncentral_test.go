package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestNoncentralCDFMatchesTheSeriesWhereThatConverges(t *testing.T) {
	for _, df := range []float64{1, 2, 5, 33, 66, 500} {
		for delta := -15.0; delta <= 15; delta += 1.5 {
			for _, x := range []float64{-40, -12, -2, -0.01, 0, 0.3, 2, 7, 15, 100} {
				want := distuv.NoncentralT{Nu: df, Mu: delta}.CDF(x)
				require.InDelta(t, want, noncentralCDF(x, df, delta), 1e-9, "t %g, df %g, delta %g", x, df, delta)
			}
		}
	}
}

// With two degrees of freedom S² is exponential, and the integral has a closed form.
func TestNoncentralCDFMatchesTheClosedFormAtAnySize(t *testing.T) {
	for _, x := range []float64{0.5, 40, 300, 1e4, 1e9} {
		for _, delta := range []float64{-x, 0, x / 5, x, 2 * x} {
			r := x / math.Sqrt(x*x+2)
			want := distuv.UnitNormal.CDF(-delta) + r*math.Exp(-delta*delta/(x*x+2))*distuv.UnitNormal.CDF(r*delta)
			assert.InDelta(t, want, noncentralCDF(x, 2, delta), 1e-11, "t %g, delta %g", x, delta)
		}
	}
}

func TestNoncentralityInvertsTheCDF(t *testing.T) {
	for _, df := range []float64{1, 2, 9, 33, 1e3, 1e5} {
		for _, x := range []float64{-1e12, -300, -38.5, -3, 0, 1e-9, 2, 39, 300, 1e6, 1e14} {
			for _, p := range []float64{0.025, 0.975} {
				assert.InDelta(t, p, noncentralCDF(x, df, noncentrality(x, df, p)), 1e-9, "t %g, df %g", x, df)
			}
		}
	}
}

// For a huge effect only the error in the standard deviation matters, so the
// interval tends to d√(χ²/df).
func TestHugeEffectHasTheChiSquaredInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	a, b := make([]float64, 34), make([]float64, 34)
	for i := range a {
		a[i] = 50 + random.NormFloat64()
	}
	e, err := CohenDz(a, b)
	require.NoError(t, err)
	chi := distuv.ChiSquared{K: 33}
	assert.InEpsilon(t, e.D*math.Sqrt(chi.Quantile(0.025)/33), e.CI95[0], 2e-4)
	assert.InEpsilon(t, e.D*math.Sqrt(chi.Quantile(0.975)/33), e.CI95[1], 2e-4)
}
