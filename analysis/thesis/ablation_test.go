package thesis

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// shifted returns an even number of runs whose Sharpe ratios are those of their
// markets plus shift, give or take noise. Against shifted(…, 0, 0), the differences
// have a mean of exactly shift and a standard deviation of exactly noise.
func shifted(name record.Arm, units int, shift, noise float64) []record.Run {
	runs := make([]record.Run, units)
	for unit := range runs {
		luck := noise * float64(1-2*(unit%2)) * math.Sqrt(float64(units-1)/float64(units))
		runs[unit] = record.Run{Arm: name, RepetitionIndex: unit, Unit: unit}
		runs[unit].Metrics.SharpeRatio = new(float64(10*unit) + shift + luck)
	}
	return runs
}

// ablated returns a control, and an arm without dreams that it beats by the given d_z.
func ablated(units int, d float64) []record.Run {
	return slices.Concat(shifted("control", units, 0, 0), shifted("no-dreams", units, -d, 1))
}

func TestEachAblationVerdictIsReached(t *testing.T) {
	for name, c := range map[string]struct {
		units int
		d     float64
		want  Worth
	}{
		"large and sure":            {10, 1.5, Essential},
		"large, with p over 0.01":   {10, 0.9, Beneficial},
		"sure, but of middling d":   {100, 0.5, Beneficial},
		"sure, but small":           {400, 0.2, Marginal},
		"large, but unsure":         {4, 0.9, Marginal},
		"negative, but unsure":      {4, -0.9, Marginal},
		"negative and sure":         {10, -1, Harmful},
		"harmful goes before small": {400, -0.2, Harmful},
	} {
		t.Run(name, func(t *testing.T) {
			a := Ablate(ablated(c.units, c.d), standard, "dreams").Results[0]
			sharpe := a.MarginalContribution[SharpeRatio]
			assert.Equal(t, c.want, a.Verdict)
			assert.Equal(t, c.units, a.Pairs)
			assert.InDelta(t, c.d, *sharpe.CohenD, 1e-9)
			assert.InDelta(t, c.d, *sharpe.Delta, 1e-9)
			assert.InDelta(t, c.d, *sharpe.ControlMean-*sharpe.AblatedMean, 1e-9)
			assert.Positive(t, c.d**sharpe.PooledD)
			assert.True(t, sharpe.CI95[0] < c.d && c.d < sharpe.CI95[1])
			assert.InDelta(t, c.d, (sharpe.DeltaCI95[0]+sharpe.DeltaCI95[1])/2, 1e-9)
		})
	}
}

func TestAblationVerdictsRestOnAdjustedP(t *testing.T) {
	runs := slices.Concat(ablated(10, 0.8), shifted("no-phages", 10, 0, 1), shifted("no-lethe", 10, 0, 0))
	assert.Equal(t, Beneficial, Ablate(runs, standard, "dreams").Results[0].Verdict)

	// The Lethe has no test, and keeps its place in the family.
	a := Ablate(runs, standard, "dreams", "phages", "lethe").Results[0]
	sharpe := a.MarginalContribution[SharpeRatio]
	assert.Equal(t, Marginal, a.Verdict)
	assert.Equal(t, 3, sharpe.FamilySize)
	assert.InEpsilon(t, 3**sharpe.PValue, *sharpe.AdjustedP, 1e-12)
}

func TestAblationMeasuresInformationAndCost(t *testing.T) {
	runs := slices.Concat(ablated(4, 0), shifted("no-knowledgeDemurrage", 4, 0, 1))
	for i := range runs {
		m, days := &runs[i].Metrics, int64(100)
		m.InformationGain, m.LogScore, m.Costs = new(5.0), new(-1.0), record.Costs{GasCost: 10, UpkeepCost: 20}
		if runs[i].Arm == "control" {
			m.InformationGain, m.LogScore, m.DreamCost, days = new(8.0), new(-1.25), 50, 50
		}
		runs[i].Counts.GolemTicks = days * ticksPerDay
	}
	results := Ablate(runs, standard, "dreams", "knowledgeDemurrage").Results
	assert.Equal(t, 3.0, *results[0].InformationGain.BitsPerKiloTick)
	assert.Equal(t, -0.25, *results[0].InformationGain.LogScore.Delta)
	assert.Equal(t, 1.0, *results[0].CostPerGolemDay.Direct.Mean)
	assert.InDelta(t, 80.0/50-30.0/100, *results[0].CostPerGolemDay.Total.Delta, 1e-12)
	assert.Equal(t, Estimate{Reason: "the mechanism has no charge of its own"}, results[1].CostPerGolemDay.Direct)
}

func TestInteractionIsTakenWithinEachUnit(t *testing.T) {
	// Alone, the Daimon adds 2 and dreams add 3. Together they add 1, and not 5.
	runs := slices.Concat(shifted("no-daimon-no-dreams", 10, 0, 0), shifted("no-dreams", 10, 2, 0),
		shifted("no-daimon", 10, 3, 0), shifted("control", 10, 1, 2))
	// A unit that only one arm has counts for nothing.
	runs = append(runs, shifted("no-dreams", 12, 2, 0)[10:]...)
	x := Ablate(runs, standard, "daimon", "dreams").Interaction
	assert.InDeltaSlice(t, []float64{45, 47, 48, 46, 50, -4},
		[]float64{*x.BaselineSharpe, *x.AOnlySharpe, *x.BOnlySharpe, *x.CombinedSharpe, *x.ExpectedIfAdditive, *x.InteractionEffect}, 1e-9)
	sharpe := x.ByMetric[SharpeRatio]
	assert.InDelta(t, -2, *sharpe.CohenD, 1e-9)
	assert.True(t, sharpe.Significant)
	assert.Equal(t, 6, sharpe.FamilySize)
	assert.Nil(t, Ablate(runs, standard, "dreams").Interaction)
}

func TestAnUntestableAblationIsNullWithAReason(t *testing.T) {
	square := func(units int, sharpe func(float64) *float64) (runs []record.Run) {
		for _, name := range []record.Arm{"control", "no-dreams", "no-phages", "no-dreams-no-phages"} {
			runs = append(runs, shifted(name, units, 0, 0)...)
		}
		for i := range runs {
			runs[i].Metrics.SharpeRatio = sharpe(*runs[i].Metrics.SharpeRatio)
		}
		return runs
	}
	same := func(x float64) *float64 { return &x }
	for name, c := range map[string]struct {
		runs   []record.Run
		reason string
	}{
		"no runs":       {nil, reasonNoUnits},
		"one pair":      {square(1, same), reasonOneUnit},
		"zero variance": {square(4, same), reasonSameDifference},
		"null metric":   {square(4, func(float64) *float64 { return nil }), reasonNoUnits},
		"not a number":  {square(4, func(float64) *float64 { return new(math.NaN()) }), reasonNoUnits},
	} {
		t.Run(name, func(t *testing.T) {
			f := Ablate(c.runs, standard, "dreams", "phages")
			text, err := json.Marshal(f)
			require.NoError(t, err, "JSON has no NaN")
			assert.NotContains(t, string(text), ":-0,")

			a := f.Results[0]
			assert.Equal(t, Marginal, a.Verdict)
			assert.Contains(t, a.VerdictCriteria, c.reason)
			assert.Equal(t, reasonNoUnits, a.CostPerGolemDay.Total.Reason)
			for _, e := range []Effect{a.MarginalContribution[SharpeRatio].Effect, *f.Interaction.ByMetric[SharpeRatio]} {
				assert.Equal(t, c.reason, e.Reason)
				assert.Nil(t, e.AdjustedP)
				assert.Nil(t, e.CohenD)
			}
			assert.NotEmpty(t, f.Warnings)
		})
	}
}

func TestCompareJudgesEachArmAgainstTheControl(t *testing.T) {
	runs := slices.Concat(shifted("usual", 10, 0, 0), shifted("up", 10, 2, 1), shifted("down", 10, -2, 1), shifted("level", 10, 0.1, 1))
	m := Compare(runs, standard, "usual", "up", "down", "level")
	for i, want := range []Standing{Better, Worse, Unproven} {
		assert.Equal(t, want, m.Comparisons[i].Verdict)
	}
	assert.InDelta(t, 2, *m.Comparisons[0].Metrics[SharpeRatio].Delta, 1e-9)
	assert.Equal(t, 3, m.Comparisons[0].Metrics[SharpeRatio].FamilySize)
}
