package thesis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

func TestVerdictFollowsWinsAndLosses(t *testing.T) {
	const w, l = 20, -20
	for _, c := range []struct {
		by           [6]float64
		wins, losses int
		want         Verdict
	}{
		{[6]float64{w, w, w, w, w, w}, 6, 0, Supported},
		{[6]float64{w, w, w, w, l, l}, 4, 2, Supported},
		{[6]float64{w, w, w, 0, 0, 0}, 3, 0, WeaklySupported},
		{[6]float64{w, l, 0, w, 0, w}, 3, 1, WeaklySupported},
		{[6]float64{w, w, w, l, l, 0}, 3, 2, Inconclusive},
		{[6]float64{w, w, w, l, l, l}, 3, 3, Inconclusive},
		{[6]float64{w, w, 0, 0, 0, 0}, 2, 0, Inconclusive},
		{[6]float64{0, 0, 0, 0, 0, 0}, 0, 0, Inconclusive},
		{[6]float64{l, l, l, w, w, 0}, 2, 3, Inconclusive},
		{[6]float64{l, w, 0, l, 0, l}, 1, 3, WeaklyRefuted},
		{[6]float64{l, l, l, l, w, w}, 2, 4, Refuted},
		{[6]float64{l, l, l, l, l, l}, 0, 6, Refuted},
	} {
		f := Analyze(improve(level(10), c.by, fullBardo), standard)
		assert.Equal(t, c.want, f.ThesisVerdict, "%v", c.by)
		assert.Equal(t, c.want, f.MortalityVerdict, "%v", c.by)
		assert.Equal(t, c.want, f.Factorial.ThesisVerdict, "%v", c.by)
		assert.Equal(t, []int{c.wins, c.losses, 6 - c.wins - c.losses}, []int{f.Thesis.Wins, f.Thesis.Losses, f.Thesis.Ties})
	}
}

func TestMortalityGetsNoCreditForMemory(t *testing.T) {
	f := Analyze(improve(level(10), [6]float64{9, 9, 9, 9, 9, 9}, 3, 5, 6, 7), standard)
	assert.Equal(t, Supported, f.ThesisVerdict)
	assert.Equal(t, Inconclusive, f.MortalityVerdict)
}

func TestComparisonByHand(t *testing.T) {
	// The differences are −1, −2, −3: a mean of −2, an sd of 1 and t = −2√3.
	c := []Comparison{{LowerIsBetter: true}}
	c[0].measure([]float64{9, 18, 27}, []float64{10, 20, 30})
	decide(c, Design{Alpha: 0.1, MinimumEffectSize: 0.5})
	assert.InDelta(t, -2, *c[0].Difference, 1e-12)
	assert.InDelta(t, -2-4.302653/1.732051, c[0].DifferenceCI95[0], 1e-5)
	assert.InDelta(t, -2, *c[0].CohenD, 1e-12)
	assert.InDelta(t, -2/9.513149, *c[0].PooledD, 1e-6)
	assert.InDelta(t, 0.07418, *c[0].PValue, 1e-5) // 1 − |t|/√(t²+2) on two degrees of freedom
	assert.Equal(t, WinnerA, c[0].Winner)
}

func TestAWinNeedsTheAdjustedP(t *testing.T) {
	family := []Comparison{{PValue: new(0.02), Difference: new(1.0)}, {PValue: new(0.9), Difference: new(1.0)}, {}, {}, {}, {}}
	decide(family, standard)
	assert.InDelta(t, 0.12, *family[0].AdjustedP, 1e-12, "tests that could not be made still count")
	assert.Equal(t, Tie, family[0].Winner)
}

func TestMinimumEffectSizeLabelsButDoesNotDecide(t *testing.T) {
	design := standard
	design.MinimumEffectSize = 8
	f := Analyze(improve(level(34), [6]float64{3, 3, 3, 3, 70, 0}, fullBardo), design)
	require.Equal(t, Supported, f.ThesisVerdict)

	small, large, absent := f.Thesis.on(SharpeRatio), f.Thesis.on(EpistemicFitness), f.Thesis.on(RegimeAdaptationTicks)
	assert.True(t, small.Significant)
	assert.False(t, small.PracticallySignificant)
	assert.True(t, large.PracticallySignificant)
	assert.False(t, large.NoMaterialEffect)
	assert.True(t, absent.NoMaterialEffect)

	assert.False(t, Analyze(level(4), standard).Thesis.on(SharpeRatio).NoMaterialEffect, "four pairs rule out little")
}

func TestPairsAreMatchedByUnitWhenOneIsMissing(t *testing.T) {
	runs := edit(improve(level(10), [6]float64{5}, fullBardo), func(r *record.Run) {
		if r.Unit < 2 {
			r.Metrics.SharpeRatio = nil
		}
	}, baseline)
	f := Analyze(runs, standard)
	sharpe := f.Thesis.on(SharpeRatio)
	assert.Equal(t, 8, sharpe.Pairs)
	assert.InDelta(t, 5, *sharpe.Difference, 1e-9)
	assert.Equal(t, 8, f.Factorial.ByMetric[0].Units)
	assert.Equal(t, 10, f.Mortality.on(SharpeRatio).Pairs)
}
