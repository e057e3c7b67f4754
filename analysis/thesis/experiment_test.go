package thesis

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

var standard = Design{Scope: Synthetic, Alpha: 0.05, MinimumEffectSize: 0.5, DurationDays: 60, Looks: 1}

// level returns an experiment that raises no warning and in which every comparison
// is a tie by construction: units come in twos that share a market and have
// opposite noise, so over an even number of units all arms have the same means.
// The noise has a standard deviation of 1, and the markets one of 10.
func level(units int) []record.Run {
	var runs []record.Run
	for unit := range units {
		for index := range treatments {
			market := rand.New(rand.NewPCG(uint64(unit/2), 0))
			luck := rand.New(rand.NewPCG(uint64(unit/2), uint64(1+index)))
			draw := func() *float64 { return new(100 + 10*market.NormFloat64() + float64(1-2*(unit%2))*luck.NormFloat64()) }

			run := record.Run{Arm: record.Arm(strconv.Itoa(index)), RepetitionIndex: unit, Unit: unit}
			run.Metrics = record.Metrics{
				SharpeRatio: draw(), CumulativePnl: *draw(), NovelInsightRate: draw(),
				GrimoireStaleRate: draw(), EpistemicFitness: draw(), RegimeAdaptationTicks: draw(),
				GrossSharpe: draw(), Exposure: new(0.3), PoolVolumeShare: new(0.001),
				Costs:      record.Costs{PoolFeeCost: 40, InferenceCost: 960},
				PhaseShare: &record.PhaseShare{Thriving: 0.75, Stable: 0.25},
			}
			run.Metrics.GrossPnl = run.Metrics.CumulativePnl + 1000
			run.Counts = record.Counts{
				Seats: 8, Births: 40, GolemTicks: 1_036_800, Tier0: 829_440, Tier1: 155_520, Tier2: 51_840,
				Trades: 1440, Dreams: 960, Hypotheses: 9000, HypothesesPromoted: 180, Deaths: record.Deaths{Economic: 10, Epistemic: 20, Stochastic: 2},
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// edit changes every run of the given arms.
func edit(runs []record.Run, change func(*record.Run), arms ...int) []record.Run {
	for i := range runs {
		if index, _ := runs[i].Arm.Index(); slices.Contains(arms, index) {
			change(&runs[i])
		}
	}
	return runs
}

var everyArm = []int{0, 1, 2, 3, 4, 5, 6, 7}

// improve makes arms better by the given amount on each dimension, in the order
// Sharpe, PnL, novelty, staleness, fitness, adaptation.
func improve(runs []record.Run, by [6]float64, arms ...int) []record.Run {
	return edit(runs, func(r *record.Run) {
		m := &r.Metrics
		*m.SharpeRatio += by[0]
		m.CumulativePnl += by[1]
		m.GrossPnl += by[1]
		*m.NovelInsightRate += by[2]
		*m.GrimoireStaleRate -= by[3]
		*m.EpistemicFitness += by[4]
		*m.RegimeAdaptationTicks -= by[5]
	}, arms...)
}

func TestRerunsOfAUnitAreAveragedFirst(t *testing.T) {
	once := improve(level(6), [6]float64{1, 1, 1, 1, 1, 1}, fullBardo)
	var reruns []record.Run
	for _, run := range once {
		// Unit 0 is run five times and the others once, with the same mean PnL.
		offsets := []float64{0}
		if run.Unit == 0 {
			offsets = []float64{-64, -32, 0, 32, 64}
		}
		for i, offset := range offsets {
			rerun := run
			rerun.RepetitionIndex += 6 * i
			rerun.Metrics.CumulativePnl += offset
			reruns = append(reruns, rerun)
		}
	}
	want, got := Analyze(once, standard), Analyze(reruns, standard)
	assert.Equal(t, 6, got.Power.Units)
	assert.Equal(t, 10, got.Factorial.Configurations[fullBardo].Runs)
	assert.InEpsilon(t, *want.Thesis.on(CumulativePnl).PValue, *got.Thesis.on(CumulativePnl).PValue, 1e-9)
	assert.InEpsilon(t, *want.Arms[fullBardo].GrossPnl, *got.Arms[fullBardo].GrossPnl, 1e-12)
}

func TestOrderOfRunsAndNamedArmsChangeNothing(t *testing.T) {
	runs := level(12)
	for i := range runs {
		runs[i].Unit %= 4
	}
	want := Analyze(runs, standard)
	runs = append(runs, record.Run{Arm: "control", Outcome: record.Outcome{Metrics: record.Metrics{CumulativePnl: 1e6}}})
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	assert.Equal(t, want, Analyze(runs, standard))
}

func TestWhatCannotBeTestedIsNullWithAReason(t *testing.T) {
	constant := func(r *record.Run) { r.Metrics.SharpeRatio = new(0.1) }
	idle := func(r *record.Run) { r.Metrics, r.Counts.Trades = record.Metrics{}, 0 }
	bankrupt := func(r *record.Run) {
		r.Outcome = record.Outcome{Metrics: record.Metrics{CumulativePnl: -20000}, Counts: record.Counts{Seats: 8, ClosedSeats: 8}}
	}
	corrupt := func(r *record.Run) {
		r.Metrics.SharpeRatio, r.Metrics.PoolVolumeShare = new(math.NaN()), new(math.Inf(1))
	}
	for name, c := range map[string]struct {
		runs   []record.Run
		reason string
	}{
		"no runs":        {nil, reasonNoUnits},
		"one repetition": {level(1), reasonOneUnit},
		"missing arm":    {slices.DeleteFunc(level(4), func(r record.Run) bool { return r.Arm == "0" }), reasonNoUnits},
		"zero variance":  {edit(level(6), constant, everyArm...), reasonSameDifference},
		"no trades":      {edit(level(4), idle, everyArm...), reasonNoUnits},
		"bankrupt arm":   {edit(level(4), bankrupt, fullBardo), reasonNoUnits},
		"not a number":   {edit(level(4), corrupt, baseline), reasonNoUnits},
	} {
		t.Run(name, func(t *testing.T) {
			f := Analyze(c.runs, standard)
			_, err := json.Marshal(f)
			require.NoError(t, err, "JSON has no NaN")

			assert.Equal(t, Inconclusive, f.ThesisVerdict)
			sharpe := f.Thesis.on(SharpeRatio)
			assert.Equal(t, c.reason, sharpe.Reason)
			assert.Nil(t, sharpe.PValue)
			assert.Nil(t, sharpe.AdjustedP)
			assert.Nil(t, sharpe.CohenD)
			assert.Equal(t, Tie, sharpe.Winner)
			assert.Nil(t, f.Factorial.MainEffects.Mortality.P)
			assert.NotEmpty(t, f.Factorial.MainEffects.Mortality.Reason)
			assert.NotEmpty(t, f.Warnings)
		})
	}
}

func TestPowerOfTheDesign(t *testing.T) {
	// The figures are those of statsmodels, from ../testdata/sample_size.json.
	p := newPower(standard, 34)
	assert.InDelta(t, 0.80778, *p.Achieved, 1e-5)
	assert.Equal(t, 34, *p.UnitsNeeded)

	p = newPower(standard, 1)
	assert.Nil(t, p.Achieved)
	assert.Equal(t, "a test needs two units", p.Reason)

	p = newPower(Design{Alpha: 0.05}, 34)
	assert.Nil(t, p.UnitsNeeded)
	assert.Equal(t, "no n reaches the target", p.Reason)

	p = newPower(Design{}, 34)
	assert.Nil(t, p.Achieved)
	assert.Equal(t, "alpha outside (0, 1)", p.Reason)
}

func BenchmarkAnalyze272Runs(b *testing.B) {
	runs := improve(level(34), [6]float64{0.5, 1, 70, 70, 3, 0}, 1, 4, 5, 7)
	for b.Loop() {
		Analyze(runs, standard)
	}
}
