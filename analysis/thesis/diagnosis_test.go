package thesis

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAClashKeepsTheMechanismThatIsBetterAlone(t *testing.T) {
	// Mortality adds 10 and the Daimon 20, and together they add 5.
	runs := improve(improve(improve(healthy(10), [6]float64{10}, 1, 5), [6]float64{20}, 2, 6), [6]float64{5}, 4, 7)
	pair := slices.Concat(shifted("control", 10, 1, 1), shifted("no-phages", 10, 2, 0), shifted("no-knowledgeDemurrage", 10, 3, 0), shifted("no-phages-no-knowledgeDemurrage", 10, 0, 0))
	found := Diagnose(examine(runs), Ablate(pair, standard, "phages", "knowledgeDemurrage").Interaction).Interactions

	x := found[0]
	assert.Equal(t, "B", *x.KeepRecommendation)
	assert.InDeltaSlice(t, []float64{10, 20, 5, 30, -25}, []float64{
		*x.AOnlySharpe - *x.BaselineSharpe, *x.BOnlySharpe - *x.BaselineSharpe, *x.CombinedSharpe - *x.BaselineSharpe,
		*x.ExpectedIfAdditive - *x.BaselineSharpe, *x.InteractionEffect,
	}, 1e-9)
	assert.Nil(t, found[1].KeepRecommendation)
	assert.Equal(t, "A", *found[3].KeepRecommendation)
	assert.Contains(t, found[3].Reason, "model.phages.penalty=0.1")
}

func TestADiagnosisClaimsNoMoreThanItsFigures(t *testing.T) {
	runs := improve(healthy(10), [6]float64{-9, 9, 0, 9, 9, 9}, 1, 4, 5, 7)
	branches := Diagnose(new(Examine(Records{Runs: runs, Ablations: dreams(10, 0.05)}, standard)), nil).Branches
	assert.Equal(t, "It loses on the Sharpe ratio. It shows no difference on novel insights.", branches[1].Finding)
	assert.Contains(t, branches[3].Action, "Not all are shown to help")

	var d Diagnosis
	for _, dsr := range []float64{0.6, 0.96, 0.1} {
		d.viability(&Selection{DSR: []Deflation{{Arm: "3", PSR: new(0.99), DSR: &dsr}}})
	}
	assert.Contains(t, d.Branches[0].Finding, "may be luck")
	assert.Contains(t, d.Branches[1].Finding, "beyond luck")
	assert.Contains(t, d.Branches[2].Finding, "taken alone, arm 3 makes money")
}
