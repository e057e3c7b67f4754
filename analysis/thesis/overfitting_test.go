package thesis

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

func TestAnArmThatIsTrulyBestPassesBothGates(t *testing.T) {
	s := examine(drift(healthy(10), 0.005, 3))
	require.Len(t, s.PBOByMetric, 4)
	for _, o := range s.PBOByMetric {
		assert.Zero(t, *o.PBO, o.RankingMetric)
		assert.Equal(t, 252, o.Logits[0].Splits)
	}
	assert.True(t, *s.PBOPassesGate)
	assert.InDelta(t, 0.5, s.PBO.OOSPerformance["3"].Percentiles.Median, 0.1)
	assert.True(t, s.DSRSignificant)
	assert.True(t, s.DSR[3].Significant)
	assert.False(t, s.DSR[2].Significant)
	assert.Positive(t, *s.GTScores[3].Score)
}

// Over an even number of units each arm's returns sum to 0, so whatever leads on some days trails on the rest.
func TestALuckyArmFailsBothGates(t *testing.T) {
	s := examine(healthy(10))
	assert.Greater(t, *s.PBO.PBO, 0.9)
	assert.False(t, *s.PBOPassesGate)
	assert.False(t, s.DSRSignificant)
	assert.Contains(t, s.Recommendations[len(s.Recommendations)-1], "Do not pick an arm")
}

func TestDeflationCountsEveryTrialAndNoRerun(t *testing.T) {
	runs := drift(healthy(4), 0.0015, fullBardo)
	own := DailySharpe(runs, "7")
	alone := Deflate(runs, Synthetic, "7", []*float64{own})
	assert.Equal(t, 240, alone.Observations)
	assert.Equal(t, alone.PSR, alone.DSR)
	assert.True(t, alone.Significant)

	trials := append([]*float64{own, new(0.0), new(-0.1)}, make([]*float64, 97)...)
	among := Deflate(runs, Synthetic, "7", trials)
	sr0, err := analysis.ExpectedMaxSharpe(100, (*own**own+0.01-(*own-0.1)*(*own-0.1)/3)/2)
	require.NoError(t, err)
	assert.InDelta(t, sr0, *among.SR0, 1e-12)
	assert.False(t, among.Significant)

	again := Deflate(slices.Concat(runs, runs), Windows, "7", []*float64{own})
	assert.Equal(t, 240, again.Observations)
	assert.InDelta(t, *alone.DSR, *again.DSR, 1e-3)
	for _, scope := range []Scope{SingleHistory, Bootstrap} {
		assert.Equal(t, 60, Deflate(runs, scope, "7", trials).Observations, scope)
		assert.Equal(t, 60, Overfit(runs, scope, []record.Arm{"0", "7"}, 10, analysis.BySharpe).Days, scope)
	}
}

func TestRerunsDoNotFlatterAGTScore(t *testing.T) {
	// Two runs have opposite luck, so their average gains the same every day.
	runs := make([]record.Run, 2)
	for i := range runs {
		runs[i].Arm, runs[i].RepetitionIndex = "a", i
		for day := range 40 {
			runs[i].DailyReturns = append(runs[i].DailyReturns, 0.001+0.01*float64(1-2*((day+i)%2)))
		}
	}
	alone := gtScore(runs[:1], Synthetic, "a")
	assert.InDelta(t, 0.1, alone.Components.Performance, 0.002)
	assert.Equal(t, alone, gtScore(runs, Windows, "a"))
	runs[1].Unit = 1
	assert.Equal(t, alone, gtScore(runs, SingleHistory, "a"))
}

func TestArmsThatNeverTradeHaveNoPBO(t *testing.T) {
	s := examine(edit(healthy(4), func(r *record.Run) { clear(r.DailyReturns) }, everyArm...))
	assert.Nil(t, s.PBOPassesGate)
	assert.Equal(t, reasonFlatReturns, s.PBO.Reason)
}
