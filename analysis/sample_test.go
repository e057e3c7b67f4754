package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func errorOf[T any](_ T, err error) error { return err }

func TestValuesThatAreNotFiniteAreRefused(t *testing.T) {
	good := []float64{0.1, 0.2, 0.4}
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		bad := []float64{0.1, v, 0.4}
		for name, err := range map[string]error{
			"OneSampleT":        errorOf(OneSampleT(bad)),
			"PairedT":           errorOf(PairedT(good, bad)),
			"WelchT":            errorOf(WelchT(good, bad)),
			"CohenD":            errorOf(CohenD(bad, good)),
			"CohenDz":           errorOf(CohenDz(bad, good)),
			"ReturnMetrics":     errorOf(ReturnMetrics(bad, 365)),
			"Quantiles":         errorOf(Quantiles(bad, good)),
			"Quantiles at":      errorOf(Quantiles(good, bad)),
			"BenjaminiHochberg": errorOf(BenjaminiHochberg(bad)),
			"EstimateSharpe":    errorOf(EstimateSharpe(bad)),
			"ExpectedMaxSharpe": errorOf(ExpectedMaxSharpe(8, v)),
			"PBO":               errorOf(PBO([][]float64{good, bad}, 2, ByPnL)),
			"ADF":               errorOf(ADF(slices.Concat(good, bad), ADFOptions{})),
			"Granger":           errorOf(Granger(slices.Concat(good, bad), slices.Concat(good, good), 1)),
			"PELT":              errorOf(PELT(bad, 1, 1)),
			"PELTPenalty":       errorOf(PELTPenalty(bad)),
			"KaplanMeier":       errorOf(KaplanMeier([]Lifetime{{Time: v}})),
			"LogRank":           errorOf(LogRank([]Lifetime{{Time: 1}}, []Lifetime{{Time: v}})),
			"Power":             errorOf(Power(Paired, v, 0.05, 10)),
			"SampleSize":        errorOf(SampleSize(Paired, 0.5, 0.05, v)),
			"Factorial2x2x2":    errorOf(Factorial2x2x2(grid(2, func(Observation) float64 { return v }))),
		} {
			assert.Error(t, err, "%s with %g", name, v)
		}
	}
}

func TestParametersOutOfRangeAreRefused(t *testing.T) {
	assert.EqualError(t, errorOf(Power("matched", 0.5, 0.05, 10)), "sampling is neither paired nor two_sample")
	assert.EqualError(t, errorOf(Power(Paired, 0.5, 0, 10)), "alpha outside (0, 1)")
	assert.EqualError(t, errorOf(SampleSize(Paired, 0.5, 0.05, 1)), "target power outside (0, 1)")
	assert.EqualError(t, errorOf(ReturnMetrics([]float64{0.1}, 0)), "periods per year must be positive")
	assert.EqualError(t, errorOf(ReturnMetrics([]float64{1e200, 1e200}, 1)), "compounded equity overflows")
}

func TestRoundingIsNotVariance(t *testing.T) {
	b := []float64{0.3, 17.1, 1234.7, -5.9}
	a := make([]float64, len(b))
	for i := range b {
		a[i] = b[i] + 0.1
	}
	require.NotEqual(t, a[0]-b[0], a[2]-b[2])

	test, err := PairedT(a, b)
	require.NoError(t, err)
	assert.InDelta(t, 0.1, test.Mean, 1e-12)
	assert.Nil(t, test.P)
	effect, err := CohenDz(a, b)
	require.NoError(t, err)
	assert.Nil(t, effect)
}

func TestArgumentsAreLeftInOrder(t *testing.T) {
	x := []float64{0.9, 0.1, 0.5}
	before := slices.Clone(x)
	require.NoError(t, errorOf(Quantiles(x, []float64{0.5})))
	require.NoError(t, errorOf(BenjaminiHochberg(x)))
	assert.Equal(t, before, x)
}

func TestSimulatedPairsAgreeWithPowerAndCoverage(t *testing.T) {
	const trials, pairs, effect = 2000, 10, 0.7
	random := rand.New(rand.NewPCG(1, 1))
	a, b := make([]float64, pairs), make([]float64, pairs)
	var rejected, covered float64
	for range trials {
		for i := range a {
			b[i] = 10 * random.NormFloat64()
			a[i] = b[i] + effect + random.NormFloat64()
		}
		test, err := PairedT(a, b)
		require.NoError(t, err)
		size, err := CohenDz(a, b)
		require.NoError(t, err)
		require.Equal(t, *test.P < 0.05, size.CI95[0] > 0 || size.CI95[1] < 0, "the interval and the test agree")
		if *test.P < 0.05 {
			rejected++
		}
		if size.CI95[0] < effect && effect < size.CI95[1] {
			covered++
		}
	}
	threeErrors := func(p float64) float64 { return 3 * math.Sqrt(p*(1-p)/trials) }
	want, err := Power(Paired, effect, 0.05, pairs)
	require.NoError(t, err)
	assert.InDelta(t, want, rejected/trials, threeErrors(want))
	assert.InDelta(t, 0.95, covered/trials, threeErrors(0.95))
}
