package thesis_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

var sweepTests = thesis.Design{Scope: thesis.Synthetic, Alpha: 0.05, MinimumEffectSize: 0.5, Looks: 1}

// gridOf has the keys a and b, whose values count from 0.
func gridOf(as, bs int, arms ...record.Arm) thesis.SweepDesign {
	d := thesis.SweepDesign{Design: sweepTests, Axes: []thesis.Axis{{Key: "a"}, {Key: "b"}}, Arms: arms}
	for i, n := range []int{as, bs} {
		for value := range n {
			d.Axes[i].Values = append(d.Axes[i].Values, strconv.Itoa(value))
		}
	}
	for cell := range as * bs {
		d.Cells = append(d.Cells, thesis.Cell{Values: []string{d.Axes[0].Values[cell/bs], d.Axes[1].Values[cell%bs]}, Design: sweepTests})
	}
	return d
}

// sampleOf draws a and b from 0 to 1.
func sampleOf(cells int, luck *rand.Rand) thesis.SweepDesign {
	whole := &thesis.Range{High: 1}
	d := thesis.SweepDesign{Design: sweepTests, Axes: []thesis.Axis{{Key: "a", Range: whole}, {Key: "b", Range: whole}}, Sampled: true, Arms: []record.Arm{"7"}}
	for range cells {
		d.Cells = append(d.Cells, thesis.Cell{Design: sweepTests, Values: []string{
			strconv.FormatFloat(luck.Float64(), 'g', -1, 64), strconv.FormatFloat(luck.Float64(), 'g', -1, 64),
		}})
	}
	return d
}

// sweepOver gives each run the figures that fill sets.
func sweepOver(t *testing.T, d thesis.SweepDesign, units int, fill func(run *record.Run, a, b float64)) (thesis.Sweep, [][]record.Run) {
	byCell := make([][]record.Run, len(d.Cells))
	for i, cell := range d.Cells {
		a, _ := strconv.ParseFloat(cell.Values[0], 64)
		b, _ := strconv.ParseFloat(cell.Values[1], 64)
		for unit := range units {
			for _, arm := range d.Arms {
				run := record.Run{Arm: arm, RepetitionIndex: unit, Unit: unit}
				fill(&run, a, b)
				byCell[i] = append(byCell[i], run)
			}
		}
	}
	s, err := thesis.AnalyzeSweep(d, func(cell int) ([]record.Run, error) { return byCell[cell], nil })
	require.NoError(t, err)
	return s, byCell
}

func influenceOn(s thesis.Sweep, key string) thesis.Influence {
	keys := s.Rankings[1].Keys
	if keys[0].Key == key {
		return keys[0]
	}
	return keys[1]
}

func TestAKeyWithTwoValuesGetsThePairedTest(t *testing.T) {
	low, high := []float64{1, 5, 2, 9}, []float64{3, 6, 6, 10}
	s, _ := sweepOver(t, gridOf(2, 3, "7"), 4, func(run *record.Run, a, _ float64) {
		run.Metrics.CumulativePnl = [][]float64{low, high}[int(a)][run.Unit]
	})
	want, err := analysis.PairedT(high, low)
	require.NoError(t, err)
	a, b := s.Rankings[1].Keys[0], s.Rankings[1].Keys[1]
	assert.Equal(t, []string{"a", "0", "1"}, []string{a.Key, a.Lowest, a.Highest})
	assert.InDelta(t, 2, a.Swing, 1e-12)
	assert.InDelta(t, *want.P, *a.PValue, 1e-9)
	assert.InDelta(t, want.CI95[1], a.SwingCI95[1], 1e-6)
	assert.Nil(t, b.PValue)
	assert.Contains(t, s.Warnings, "b changed no measure of any run, so its cells repeat each other.")
	assert.NotEmpty(t, s.Rankings[0].Reason, "no run has a Sharpe ratio")
}

func TestTooSmallASampleRanksNothing(t *testing.T) {
	s, _ := sweepOver(t, sampleOf(3, rand.New(rand.NewPCG(1, 2))), 2, func(*record.Run, float64, float64) {})
	assert.Empty(t, s.Rankings[1].Keys)
	assert.Equal(t, "telling these keys apart takes a sample of 4 cells or more", s.Rankings[1].Reason)
}

func TestEachCellHasTheThesisOwnVerdict(t *testing.T) {
	luck := rand.New(rand.NewPCG(3, 4))
	s, byCell := sweepOver(t, gridOf(3, 1, "0", "6", "7"), 10, func(run *record.Run, a, _ float64) {
		figure := func() *float64 {
			if run.Arm == "7" {
				return new(5*(a-1) + luck.NormFloat64())
			}
			return new(luck.NormFloat64())
		}
		run.Metrics = record.Metrics{SharpeRatio: figure(), CumulativePnl: *figure(), NovelInsightRate: figure(), EpistemicFitness: figure()}
	})
	for i, want := range []thesis.Verdict{thesis.Refuted, thesis.Inconclusive, thesis.Supported} {
		alone := thesis.Analyze(byCell[i], sweepTests)
		assert.Equal(t, want, s.Cells[i].Mortality.Verdict)
		assert.Equal(t, alone.Mortality, s.Cells[i].Mortality.Contest)
		assert.Equal(t, alone.Thesis, s.Cells[i].Thesis.Contest)
		assert.Equal(t, 3, s.Cells[i].Thesis.Sharpe.FamilySize)
	}
	assert.Equal(t, thesis.MortalitySubject, s.Rankings[0].Subject)
	assert.InDelta(t, 10, s.Rankings[0].Keys[0].Swing, 2)
}

func TestTheBestCellIsDeflatedForEveryTrial(t *testing.T) {
	best := func(skill float64) thesis.BestTrial {
		luck := rand.New(rand.NewPCG(5, 6))
		s, _ := sweepOver(t, gridOf(10, 10, "1", "2"), 4, func(run *record.Run, a, b float64) {
			for range 50 {
				if run.DailyReturns = append(run.DailyReturns, luck.NormFloat64()/100); a == 4 && b == 2 && run.Arm == "2" {
					run.DailyReturns[len(run.DailyReturns)-1] += skill / 100
				}
			}
		})
		return s.Best
	}
	lucky, skilled := best(0), best(0.7)
	assert.Equal(t, 200, lucky.Trials)
	assert.Greater(t, *lucky.PSR, 0.95, "alone, the luckiest of 200 would pass")
	assert.False(t, lucky.Significant)
	assert.Equal(t, 42, *skilled.Cell)
	assert.Equal(t, record.Arm("2"), skilled.Arm)
	assert.True(t, skilled.Significant)
	assert.Less(t, *skilled.PBO, *lucky.PBO)
}
