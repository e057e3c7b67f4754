package thesis

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// swing is +1 and −1 in turn, so that a figure varies between units and keeps its mean.
func swing(r *record.Run) float64 { return float64(1 - 2*(r.Unit%2)) }

// healthy is level, with all else that a study reads: returns without drift, steady
// fitness, equal time in each regime, and rates that trip no kill switch.
func healthy(units int) []record.Run {
	return edit(level(units), func(r *record.Run) {
		r.RunID = fmt.Sprintf("rep%d-arm%s", r.Unit, r.Arm)
		index, _ := r.Arm.Index()
		luck := rand.New(rand.NewPCG(uint64(r.Unit/2), uint64(100+index)))
		for range 60 {
			r.DailyReturns = append(r.DailyReturns, 0.01*swing(r)*luck.NormFloat64())
			r.DailyFitness = append(r.DailyFitness, new(0.5+0.01*swing(r)*luck.NormFloat64()))
			r.DailyDiversity = append(r.DailyDiversity, new(0.4))
		}
		for _, volatility := range volatilities {
			for _, trend := range trends {
				r.Regimes = append(r.Regimes, record.Regime{Regime: volatility + "+" + trend, TickCount: 10 * ticksPerDay, Sharpe: new(swing(r) * luck.NormFloat64())})
			}
		}
		m := &r.Metrics
		m.SuccessorFirstDaySharpe, m.DeathCauseAvoidance, m.BloodstainCost = new(swing(r)*luck.NormFloat64()), new(0.5), 1
		m.PhageConfirmationRate, m.PhageDeathRate, m.AffectiveHallucinationRate, m.DecisionReversalRate = new(0.6), new(0.2), new(0.05), new(0.1)
		m.GrossPnl++
		r.HoldEth = record.Holding{Pnl: 300 + 10*swing(r), SharpeRatio: new(1 + swing(r)), MaxDrawdown: 0.2}
	}, everyArm...)
}

func examine(runs []record.Run) *Study { return new(Examine(Records{Runs: runs}, standard)) }

// drift adds to every daily return of the given arms.
func drift(runs []record.Run, by float64, arms ...int) []record.Run {
	return edit(runs, func(r *record.Run) {
		for day := range r.DailyReturns {
			r.DailyReturns[day] += by
		}
	}, arms...)
}

// unexplained lists the structs that hold a nil figure, where neither they nor one around them gives a reason.
func unexplained(path string, v reflect.Value) (paths []string) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			paths = append(paths, unexplained(path, v.Index(i))...)
		}
	case reflect.Struct:
		reason := v.FieldByName("Reason")
		if reason.IsValid() && reason.String() != "" {
			return nil
		}
		for field, value := range v.Fields() {
			if value.Kind() == reflect.Pointer && value.IsNil() && reason.IsValid() {
				paths = append(paths, path+"."+field.Name)
			}
			paths = append(paths, unexplained(path+"."+field.Name, value)...)
		}
	}
	return slices.Compact(paths)
}

func TestADegenerateStudyIsNullsWithReasons(t *testing.T) {
	flat := func(r *record.Run) {
		r.Outcome = healthy(1)[0].Outcome
		clear(r.DailyReturns)
		r.DailyFitness = slices.Repeat([]*float64{new(0.5)}, 60)
	}
	bankrupt := func(r *record.Run) {
		r.Outcome = record.Outcome{DailyReturns: append([]float64{-1}, make([]float64, 59)...), DailyFitness: make([]*float64, 60), DailyDiversity: make([]*float64, 60)}
	}
	for name, runs := range map[string][]record.Run{
		"no runs":        nil,
		"one repetition": healthy(1),
		"zero variance":  edit(healthy(4), flat, everyArm...),
		"bankrupt arm":   edit(healthy(4), bankrupt, fullBardo),
		"all bankrupt":   edit(healthy(4), bankrupt, everyArm...),
	} {
		t.Run(name, func(t *testing.T) {
			s := Examine(Records{Runs: runs, Tuning: &Tuning{Candidates: 10}}, standard)
			d := Diagnose(&s, nil)
			_, err := json.Marshal(s)
			require.NoError(t, err, "JSON has no NaN")
			_, err = json.Marshal(d)
			require.NoError(t, err)
			assert.Equal(t, Inconclusive, s.ThesisVerdict)
			assert.Nil(t, s.Generations.Baldwin.BaldwinEffectConfirmed)
			for _, part := range []any{s.Trust, s.Selection, s.Regimes.Robustness, s.Ordering, s.Fitness, s.Diversity, s.Survival, s.Generations, s.KillSwitches} {
				assert.Empty(t, unexplained(fmt.Sprintf("%T", part), reflect.ValueOf(part)))
			}
		})
	}
}

func TestTrustSaysWhatCouldHaveBeenFoundAndWhatProfitIsMadeOf(t *testing.T) {
	runs := edit(improve(healthy(34), [6]float64{1, 30}, fullBardo), func(r *record.Run) {
		r.Metrics.PoolFeeCost -= 20
		r.Metrics.InferenceCost += 5
		r.Metrics.CumulativePnl += 15
	}, fullBardo)
	s := examine(runs)
	pnl := s.Trust.Thesis.Pnl
	assert.InDeltaSlice(t, []float64{45, 30, 20, -5}, []float64{*pnl.Net.Delta, *pnl.Trading.Delta, *pnl.TradingCostsSaved.Delta, *pnl.RunningCostsSaved.Delta}, 1e-9)

	sharpe, comparison := s.Trust.Thesis.Sensitivity[0], s.Thesis.on(SharpeRatio)
	assert.InDelta(t, 0.495, *sharpe.DetectableD, 0.001, "34 pairs have a power of 0.808 at 0.5")
	assert.InEpsilon(t, *sharpe.DetectableD / *comparison.CohenD, *sharpe.DetectableDifference / *comparison.Difference, 1e-9)
	assert.Equal(t, newPower(Design{Alpha: 0.05, MinimumEffectSize: *comparison.CohenD}, 34).UnitsNeeded, sharpe.UnitsNeeded)
	assert.Nil(t, s.Trust.Thesis.Sensitivity[2].UnitsNeeded, "an effect of exactly nothing")

	eth, cash := s.Trust.Yardsticks[0], s.Trust.Yardsticks[1]
	assert.InDelta(t, 300, *eth.Pnl.Mean, 1e-9)
	assert.InDelta(t, *s.Thesis.on(CumulativePnl).MeanA, *cash.FullBardo.Delta, 1e-9)
	assert.InDelta(t, *cash.Baseline.Delta-300, *eth.Baseline.Delta, 1e-9)
	assert.Nil(t, cash.SharpeRatio.Mean)
}

func TestTheRegimeGateNeedsThreeCellsSurelyAboveZero(t *testing.T) {
	profitable := func(cells int, by float64) Robustness {
		return examine(edit(healthy(10), func(r *record.Run) {
			for _, regime := range r.Regimes[:cells] {
				*regime.Sharpe += by
			}
		}, fullBardo)).Regimes.Robustness[fullBardo]
	}
	assert.Equal(t, Robustness{fullBardo, new(true), 3, 6, ""}, profitable(3, 5))
	assert.Equal(t, Robustness{fullBardo, new(false), 2, 6, ""}, profitable(2, 5))
	assert.Equal(t, Robustness{fullBardo, new(false), 0, 6, ""}, profitable(6, 0.05), "a positive mean is not enough")

	s := examine(edit(healthy(10), func(r *record.Run) {
		r.Regimes[0].TickCount, *r.Regimes[1].Sharpe = ticksPerDay-1, *r.Regimes[1].Sharpe+4
	}, fullBardo))
	assert.Nil(t, s.Regimes.Cells[0].Configurations[fullBardo].Sharpe, "under a day in the regime")
	assert.Positive(t, s.Regimes.Cells[1].Effect(fullBardo, immortalControl).CI95[0])
	assert.InDelta(t, 240, s.Regimes.Cells[1].DurationHours, 1e-9)
}

func TestThePredictedOrderIsConfirmedOrContradicted(t *testing.T) {
	ranked := func(sign float64) Ordering {
		runs := healthy(10)
		for arm, height := range [8]float64{1: 20, 2: 10, 3: 11, 4: 30, 5: 40, 6: 35, 7: 50} {
			improve(runs, [6]float64{0: sign * height, 3: sign * height}, arm)
		}
		return examine(runs).Ordering
	}
	for _, metric := range []int{0, 3} {
		assert.Equal(t, ObservedOrder{dimensions[metric].name, []int{7, 5, 6, 4, 1, 3, 2, 0}, 20, 20, 0, new(1.0), ""}, ranked(1).ByMetric[metric])
	}
	assert.Equal(t, ObservedOrder{SharpeRatio, []int{0, 2, 3, 1, 4, 6, 5, 7}, 20, 0, 20, new(-1.0), ""}, ranked(-1).ByMetric[0])
}

func TestFitnessThatFallsStepsOrFollowsShifts(t *testing.T) {
	shape := func(runs []record.Run, arm int, add func(day int) float64) {
		edit(runs, func(r *record.Run) {
			for day, fitness := range r.DailyFitness {
				*fitness += add(day)
			}
		}, arm)
	}
	runs := healthy(6)
	shape(runs, 0, func(day int) float64 { return -0.005 * float64(day) })
	shape(runs, 1, func(day int) float64 { return 0.2*float64(day/40) + 0.001*math.Sin(float64(day*day)) })
	series := func(yield func(Series) bool) {
		for i, run := range runs {
			luck, s := rand.New(rand.NewPCG(uint64(i), 0)), Series{RunID: run.RunID, Fitness: []float64{0, 0}, RegimeShifts: []float64{0, 0}}
			for t := 2; t < 300; t++ {
				change := luck.NormFloat64()
				if run.Arm == "7" {
					change -= 2 * (s.RegimeShifts[t-1] - s.RegimeShifts[t-2])
				}
				s.Fitness, s.RegimeShifts = append(s.Fitness, s.Fitness[t-1]+change), append(s.RegimeShifts, s.RegimeShifts[t-1]+float64(luck.IntN(2)))
			}
			yield(s)
		}
	}
	f := Examine(Records{Runs: runs, Series: series}, standard).Fitness
	assert.InDelta(t, -0.005, *f[0].Slope.Mean, 1e-9)
	assert.Equal(t, []bool{true, false, false}, []bool{*f[0].Declines, *f[1].Declines, *f[2].Declines})
	assert.Zero(t, *f[0].ADF.Rejected, "a trend passes for a unit root, unless it is fitted")
	assert.Greater(t, *f[0].ADFWithTrend.Rejected, 0.5)
	require.Len(t, f[1].PELT.Segments, 2)
	assert.Equal(t, 41, f[1].PELT.Segments[1].FirstDay)
	assert.Equal(t, 1.0, *f[fullBardo].Granger.Rejected)
	assert.Greater(t, *f[baseline].Granger.MedianP, 0.05)
	assert.Equal(t, "the results have no series", examine(runs).Fitness[0].Granger.Reason)
}

func TestTheDiversityGateNeedsEveryWeek(t *testing.T) {
	runs := edit(healthy(2), func(r *record.Run) {
		for _, day := range r.DailyDiversity[50:] {
			*day = 0.25
		}
		r.Profiles = []record.Profile{{GolemID: "a", BehaviorVector: []int{0, 0, 1, 1}}, {GolemID: "b", BehaviorVector: []int{0, 1, 0, 1}}}
	}, fullBardo)
	d := examine(runs).Diversity
	assert.True(t, *d[baseline].PassesGate)
	assert.False(t, *d[fullBardo].PassesGate)
	assert.InDelta(t, 0.375, *d[fullBardo].SND, 1e-9)
	assert.Negative(t, *d[fullBardo].DiversityTrend.Mean)
	assert.InDelta(t, 1, d[fullBardo].PairwiseDistances[0].CosineSimilarity, 1e-9)
	assert.Equal(t, 0.5, d[fullBardo].PairwiseDistances[0].ActionOverlap)
}

func TestControlsNameTheWinsThatNeedNoMortality(t *testing.T) {
	all := [6]float64{9, 9, 9, 9, 9, 9}
	runs := improve(healthy(10), all, fullBardo)
	as := func(name record.Arm, index int, by [6]float64) {
		for _, run := range improve(healthy(10), by, index) {
			if run.Arm == indexArm(index) {
				run.Arm = name
				runs = append(runs, run)
			}
		}
	}
	for _, name := range []record.Arm{DemurrageControl, TunedControl, ResetControl, StaticControl} {
		as(name, immortalControl, [6]float64{})
	}
	as(ThrottledControl, immortalControl, [6]float64{1: 9})
	as(NoiseArm(baseline), baseline, [6]float64{})
	as(NoiseArm(immortalControl), immortalControl, [6]float64{3: 9})
	as(NoiseArm(fullBardo), fullBardo, [6]float64{1: 9, 3: 9})

	s := Examine(Records{Runs: runs, Tuning: &Tuning{Candidates: 10}}, standard)
	for _, rival := range s.Controls.Rivals {
		want := []Dimension{}
		if rival.Arm == ThrottledControl {
			want = append(want, CumulativePnl)
		}
		assert.Equal(t, want, rival.Unbeaten, rival.Arm)
		assert.Equal(t, Supported, rival.Verdict)
	}
	assert.Equal(t, []Dimension{CumulativePnl, GrimoireStaleRate}, s.Controls.Noise.ThesisWins)
	assert.Equal(t, []Dimension{CumulativePnl}, s.Controls.Noise.MortalityWins)
	assert.Contains(t, s.Warnings, "Full Bardo beats Baseline on profit and stale rules even on noise, where there is nothing to learn.")
	assert.Equal(t, 8+5+9, s.DSR[0].Trials, "the rates that tuning passed over count too")
	assert.Len(t, s.PBO.Configurations, 13)
}

func TestTuningChoosesTheRateThatWinsMostDimensions(t *testing.T) {
	candidates := []Forgetting{{0.01, false}, {0.1, false}, {0.1, true}}
	runs := improve(improve(level(4), [6]float64{1000, 1000}, 1), [6]float64{0, 0, 9, 9, 9, 9}, 2)
	for i := range runs {
		if index, _ := runs[i].Arm.Index(); index < len(candidates) {
			runs[i].Arm = candidates[index].Arm()
		}
	}
	assert.Equal(t, Tuning{candidates[2], 3, 5}, Tune(runs, candidates, 5))
}
