package main

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

func TestWithAKnownEffectTheBandIsTheBinomials(t *testing.T) {
	// Without an effect the power is α, and Binomial(400, 0.05) has 0.4% below 10 and 0.4% above 32.
	b, err := effect{}.predict(400)
	require.NoError(t, err)
	assert.Equal(t, falseAlarms, b)
}

func TestDoubtAboutTheEffectWidensTheBand(t *testing.T) {
	sure, err := effect{d: 0.7}.predict(400)
	require.NoError(t, err)
	unsure, err := effect{d: 0.7, standardError: 0.05}.predict(400)
	require.NoError(t, err)
	assert.Less(t, unsure.least, sure.least-10)
	assert.Greater(t, unsure.most, sure.most+10)
}

func TestTheStandardErrorHoldsForSkewedDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var estimates, stated []float64
	for range 400 {
		differences := make([]float64, 2000)
		for i := range differences {
			differences[i] = random.ExpFloat64() - 2
		}
		e, err := estimate(differences)
		require.NoError(t, err)
		estimates, stated = append(estimates, e.d), append(stated, e.standardError)
	}
	// The formula for normal differences would state barely half of this.
	assert.InEpsilon(t, stat.StdDev(estimates, nil), stat.Mean(stated, nil), 0.1)
}

func TestACountOutsideItsBandFails(t *testing.T) {
	rejection := finding{thesis.Effect{Significant: true, Delta: new(-1.0)}, []float64{-2, 0}}
	for rejections, passes := range map[int]bool{9: false, 10: true, 32: true, 33: false} {
		s := append(slices.Repeat(study{rejection}, rejections), make(study, 400-rejections)...)
		assert.Equal(t, passes, judge(io.Discard, "False alarms", s, falseAlarms) == nil, rejections)
	}
}

func TestAnExperimentTestsTheDifferencesThatItKeeps(t *testing.T) {
	studies, err := seeds{1, 1}.run(t.Context(), twin, rival{extraUpkeep: 20})
	require.NoError(t, err)
	for _, s := range studies {
		e, err := estimate(s.differences())
		require.NoError(t, err)
		assert.InDelta(t, *s[0].test.CohenD, e.d, 1e-12)
	}
	all, forRival := studies[1].rejections()
	assert.Equal(t, [2]int{1, 0}, [2]int{all, forRival})
}

func TestTooManyMoneyAlarmsFailAndSoDoTooFewTests(t *testing.T) {
	study := func(alarms, untestable int) verdicts {
		return slices.Concat(slices.Repeat(verdicts{thesis.MoneyWorse}, alarms), slices.Repeat(verdicts{thesis.MoneyUntestable}, untestable), make(verdicts, 400-alarms-untestable))
	}
	assert.NoError(t, study(32, 0).judge(io.Discard, ""))
	assert.Error(t, study(33, 0).judge(io.Discard, ""))
	assert.Error(t, study(32, 100).judge(io.Discard, ""))
	assert.Error(t, study(0, 201).judge(io.Discard, ""))
}
