package thesis

import (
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
	sharpes []*float64
	days    [][]float64
}

func (t *trials) add(a arm, scope Scope) {
	var sharpe *float64
	if e := a.estimateSharpe(); e != nil {
		sharpe = &e.Sharpe
	}
	t.sharpes, t.days = append(t.sharpes, sharpe), append(t.days, a.independentDays(scope))
}

func (t *trials) best(design SweepDesign, runsOf func(cell int) ([]record.Run, error)) (BestTrial, error) {
	best := BestTrial{Deflation: Deflation{Arm: design.Arms[0], Trials: len(t.sharpes), Reason: reasonFlatReturns}}
	t.overfit(&best)
	winner := -1
	for i, sharpe := range t.sharpes {
		if sharpe != nil && (winner < 0 || *sharpe > *t.sharpes[winner]) {
			winner = i
		}
	}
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
	rows := make([][]float64, best.Days)
	for day := range rows {
		rows[day] = make([]float64, len(t.days))
		for trial, days := range t.days {
			rows[day][trial] = days[day]
		}
	}
	if o, err := analysis.PBO(rows, DefaultPartitions, analysis.BySharpe); err != nil {
		best.PBOReason = err.Error()
	} else {
		best.PBO, best.LossProbability = &o.PBO, &o.LossProbability
	}
}
