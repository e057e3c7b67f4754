package thesis

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// SelectTrial is Select for a sweep, in which every arm of every cell is a trial,
// named as in its runs' IDs. Only the best has a DSR and a GT-Score. It asks for
// the runs of one cell at a time, and fails only if runsOf does.
func SelectTrial(design SweepDesign, runsOf func(cell int) ([]record.Run, error), partitions int, ranking analysis.Ranking) (s Selection, _ error) {
	var names []record.Arm
	var sharpes []*float64
	var columns [][]float64
	best := 0
	for i, cell := range design.Cells {
		runs, err := runsOf(i)
		if err != nil {
			return s, err
		}
		for _, name := range design.Arms {
			sharpe := DailySharpe(runs, name)
			names, sharpes = append(names, record.Arm(fmt.Sprintf("cell%d-arm%s", i, name))), append(sharpes, sharpe)
			columns = append(columns, namedArm(runs, name).independentDays(cell.Design.Scope))
			if sharpe != nil && (sharpes[best] == nil || *sharpe > *sharpes[best]) {
				best = len(sharpes) - 1
			}
		}
	}
	s.rank(ranking, func(metric analysis.Ranking) Overfitting { return overfit(names, columns, partitions, metric) })
	cell, name := best/len(design.Arms), design.Arms[best%len(design.Arms)]
	runs, err := runsOf(cell)
	scope := design.Cells[cell].Design.Scope
	d, gt := Deflate(runs, scope, name, sharpes), gtScore(runs, scope, name)
	d.Arm, gt.Arm = names[best], names[best]
	s.DSR, s.DSRSignificant, s.GTScores = []Deflation{d}, d.Significant, []GTScore{gt}
	return s, err
}
