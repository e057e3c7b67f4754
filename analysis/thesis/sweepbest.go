package thesis

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// BestTrial is the arm and cell with the highest daily Sharpe ratio, and the
// evidence that picking it found anything. Every arm of every cell is a trial.
type BestTrial struct {
	// Cell is nil if no trial has a Sharpe ratio.
	Cell *int `json:"cell"`
	Deflation
	// PBO ranks the trials by Sharpe ratio, over Days days of independent markets.
	PBO  *float64 `json:"pbo"`
	Days int      `json:"days"`
	// LossProbability is the share of splits whose winner scores below 0 out of sample.
	LossProbability *float64 `json:"lossProbability"`
	// PBOReason says why there is no PBO.
	PBOReason string `json:"pboReason,omitempty"`
}

// trials has an entry for each arm of each cell.
type trials struct {
	// names are as in the runs' IDs.
	names   []record.Arm
	sharpes []*float64
	days    [][]float64
}

func (t *trials) add(cell int, name record.Arm, a arm, scope Scope) {
	t.names = append(t.names, record.Arm(fmt.Sprintf("cell%d-arm%s", cell, name)))
	t.sharpes, t.days = append(t.sharpes, DailySharpe(a.runs, a.id)), append(t.days, a.independentDays(scope))
}

// winner is the trial with the highest Sharpe ratio, or −1 if none has one.
func (t *trials) winner() int {
	winner := -1
	for i, sharpe := range t.sharpes {
		if sharpe != nil && (winner < 0 || *sharpe > *t.sharpes[winner]) {
			winner = i
		}
	}
	return winner
}

func (t *trials) best(design SweepDesign, runsOf func(cell int) ([]record.Run, error)) (BestTrial, error) {
	best := BestTrial{Deflation: Deflation{Arm: design.Arms[0], Trials: len(t.sharpes), Reason: reasonFlatReturns}}
	t.overfit(&best)
	winner := t.winner()
	if winner < 0 {
		return best, nil
	}
	cell, name := winner/len(design.Arms), design.Arms[winner%len(design.Arms)]
	runs, err := runsOf(cell)
	best.Cell, best.Deflation = &cell, Deflate(runs, design.Cells[cell].Design.Scope, name, t.sharpes)
	return best, err
}

func (t *trials) overfit(best *BestTrial) {
	best.Days = len(t.days[0])
	switch {
	case len(t.days) == 1:
		best.PBOReason = "there is one trial, and so no choice"
		return
	case slices.ContainsFunc(t.days, func(days []float64) bool { return len(days) != best.Days }):
		best.PBOReason = "the cells differ in their number of days, so they have no days in common to be ranked on"
		return
	case best.Days < 2*DefaultPartitions:
		best.PBOReason = "it needs 20 days of independent markets"
		return
	}
	o := overfit(t.names, t.days, DefaultPartitions, analysis.BySharpe)
	best.PBO, best.LossProbability, best.PBOReason = o.PBO, o.LossProbability, o.Reason
}

// SelectTrial is Select for a sweep. Only the best trial has a DSR and a GT-Score.
// Like AnalyzeSweep it asks for one cell's runs at a time, and fails only if runsOf does.
func SelectTrial(design SweepDesign, runsOf func(cell int) ([]record.Run, error), partitions int, ranking analysis.Ranking) (s Selection, _ error) {
	var t trials
	for i, cell := range design.Cells {
		runs, err := runsOf(i)
		if err != nil {
			return s, err
		}
		for _, name := range design.Arms {
			t.add(i, name, namedArm(runs, name), cell.Design.Scope)
		}
	}
	s.rank(ranking, func(metric analysis.Ranking) Overfitting { return overfit(t.names, t.days, partitions, metric) })
	best := max(t.winner(), 0)
	cell, name := best/len(design.Arms), design.Arms[best%len(design.Arms)]
	runs, err := runsOf(cell)
	scope := design.Cells[cell].Design.Scope
	d, gt := Deflate(runs, scope, name, t.sharpes), gtScore(runs, scope, name)
	d.Arm, gt.Arm = t.names[best], t.names[best]
	s.DSR, s.DSRSignificant, s.GTScores = []Deflation{d}, d.Significant, []GTScore{gt}
	return s, err
}
