package thesis

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/record"
)

// losing takes 1,000 from every Sharpe ratio, and 500 in running costs from every profit.
func losing(runs []record.Run) []record.Run {
	for i := range runs {
		m := &runs[i].Metrics
		*m.SharpeRatio -= 1000
		m.CumulativePnl, m.UpkeepCost = m.CumulativePnl-500, m.UpkeepCost+500
		if m.SuccessorFirstDaySharpe != nil {
			*m.SuccessorFirstDaySharpe -= 1000
		}
	}
	return runs
}

func TestBetweenLosersAnAblationIsJudgedOnProfit(t *testing.T) {
	// Dreams raise the Sharpe ratio, and lose money.
	runs := losing(ablated(10, 2))
	for i := range runs[:10] {
		runs[i].Metrics.CumulativePnl -= 50 + swing(&runs[i])
	}
	found := Ablate(runs, standard, "dreams")
	a := found.Results[0]
	assert.Equal(t, []Worth{Harmful, Essential}, []Worth{a.Verdict, a.VerdictOn(SharpeRatio)})
	assert.Equal(t, CumulativePnl, a.JudgedOn)
	assert.Equal(t, Tripped, found.KillSwitches[0].Status)
	assert.Equal(t, "the profit that they add", found.KillSwitches[0].Measure)
	assert.Equal(t, Better, Compare(runs, standard, "control", "no-dreams").Comparisons[0].Verdict)
}

func TestTheSharpeRatiosOfLosersMoveNoAdviceAndNoSwitch(t *testing.T) {
	concluded := func(sharpe float64, arms ...int) (all []string) {
		runs := edit(losing(improve(healthy(10), [6]float64{2: 9, 3: 9}, fullBardo)), func(r *record.Run) {
			*r.Metrics.SharpeRatio += sharpe
			*r.Metrics.SuccessorFirstDaySharpe += sharpe
		}, arms...)
		s := examine(runs)
		for _, k := range s.KillSwitches {
			all = append(all, k.ID+" "+string(k.Status))
		}
		for _, branch := range Diagnose(s, nil).Branches {
			all = append(all, branch.ID+" "+branch.Action)
		}
		return slices.Concat(all, s.Recommendations)
	}
	want := concluded(0)
	assert.Equal(t, want, concluded(50, fullBardo))
	assert.Equal(t, want, concluded(-50, fullBardo))
	assert.Equal(t, want, concluded(-50, 2, 4, 6, 7))
}
