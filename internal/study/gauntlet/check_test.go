package gauntlet

import (
	"math"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/record"
)

// profits makes a run for each value, each a unit of its own. NaN leaves the figure undefined.
func profits(values ...float64) []Sample {
	samples := make([]Sample, len(values))
	for i, value := range values {
		samples[i].Run.Unit, samples[i].Run.Counts.Seats = i, 2
		if !math.IsNaN(value) {
			samples[i].Run.Metrics.SharpeRatio = &value
		}
	}
	return samples
}

func mustParse(t *testing.T, text string) Check {
	t.Helper()
	check, err := parseCheck(text)
	if err != nil {
		t.Fatal(err)
	}
	return check
}

func TestEachKindOfCheckPassesAndFails(t *testing.T) {
	// The mean is 2, with a 95% interval of 2 ± 2.484. Less the contrast, it is 1 ± 0.248.
	runs, contrast := profits(1, 2, 3), profits(0.1, 1, 1.9)
	for _, c := range []struct {
		text         string
		passed       bool
		value, bound float64
	}{
		{"every sharpeRatio >= 1", true, 1, 1},
		{"every sharpeRatio > 1", false, 1, 1},
		{"every sharpeRatio <= 3", true, 3, 3},
		{"every sharpeRatio<3", false, 3, 3},
		{"every seats = 2", true, 2, 2},
		{"every sharpeRatio = 3", false, 1, 3},
		{"every sharpeRatio > contrast", true, 1, 0.1},
		{"every sharpeRatio > 2*contrast", false, 3, 3.8},
		{"mean sharpeRatio > 1.5", true, 2, 1.5},
		{"mean sharpeRatio / seats > 1.5", false, 1, 1.5},
		{"mean sharpeRatio < 3 * contrast", true, 2, 3},
		{"clearly sharpeRatio > -0.49", true, 2, -0.49},
		{"clearly sharpeRatio > -0.48", false, 2, -0.48},
		{"clearly sharpeRatio < 4.49", true, 2, 4.49},
		{"clearly sharpeRatio < 4.48", false, 2, 4.48},
		{"clearly sharpeRatio > contrast", true, 2, 1},
		{"not clearly sharpeRatio > 0", true, 2, 0},
		{"not clearly sharpeRatio > contrast", false, 2, 1},
	} {
		f := mustParse(t, c.text).judge(runs, contrast)
		if f.Passed != c.passed || math.Abs(*f.Value-c.value) > 1e-12 || math.Abs(*f.Bound-c.bound) > 1e-12 {
			t.Errorf("%s: passed is %v with %g against %g", c.text, f.Passed, *f.Value, *f.Bound)
		}
	}
}

func TestACheckThatCannotBeJudgedFailsWithAReason(t *testing.T) {
	oneWindow := profits(1, 2, 3)
	for i := range oneWindow {
		oneWindow[i].Run.Unit = 0
	}
	for _, c := range []struct {
		text           string
		runs, contrast []Sample
		reason         string
	}{
		{"clearly sharpeRatio > 0", profits(5), nil, "two or more"},
		{"not clearly sharpeRatio > 0", profits(5), nil, "two or more"},
		{"clearly sharpeRatio > 0", oneWindow, nil, "two or more"},
		{"clearly sharpeRatio > 0", profits(5, 5, 5), nil, "the same in every"},
		{"mean sharpeRatio > 0", profits(5, math.NaN()), nil, "undefined in 1 of 2"},
		{"mean sharpeRatio > contrast", profits(5, 5), profits(1, math.NaN()), "undefined in 1 of 2"},
		{"mean gasCost / trades < 1", profits(5), nil, "undefined in 1 of 1"},
		{"mean births / deaths.economic > 0", profits(5), nil, "undefined in 1 of 1"},
		{"every phaseShare.stable < 1", profits(5), nil, "undefined in 1 of 1"},
	} {
		if f := mustParse(t, c.text).judge(c.runs, c.contrast); f.Passed || f.ExcessCI95 != nil || !strings.Contains(f.Reason, c.reason) {
			t.Errorf("%s: %+v", c.text, f)
		}
	}
}

func TestFiguresHaveTheirNamesInTheResults(t *testing.T) {
	var s Sample
	s.Run.Metrics = record.Metrics{TradingPnl: 7, Costs: record.Costs{GasCost: 3, DreamCost: 4}, PhaseShare: &record.PhaseShare{Stable: 0.5}}
	s.Run.Counts = record.Counts{GolemTicks: 4320, Deaths: record.Deaths{Epistemic: 7}}
	s.Final.LogScore = new(-1.5)
	for name, want := range map[string]float64{
		"gasCost": 3, "phaseShare.stable": 0.5, "deaths.epistemic": 7, "final.logScore": -1.5,
		"golemDays": 2, "runningCost": 4, "tradingCost": 3, "tradingPnl": 7,
	} {
		if got := figures[name](&s); got == nil || *got != want {
			t.Errorf("%s is not %g", name, want)
		}
	}
}
