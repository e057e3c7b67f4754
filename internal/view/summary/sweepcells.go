package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

const (
	// A table of more than mostLines shows only a few from each end.
	mostLines = 40
	endLines  = 5
	// mostKeyColumns fit beside the figures.
	mostKeyColumns = 3
)

// sweepCells is the table of the cells: their first contest, or else their arms.
func (p *page) sweepCells(s *thesis.Sweep) {
	type line struct {
		cells  []string
		sharpe *float64
	}
	keys := len(s.Axes)
	if keys > mostKeyColumns {
		keys = 0
	}
	heading := []string{"Cell"}
	for _, axis := range s.Axes[:keys] {
		heading = append(heading, axis.Key[strings.LastIndex(axis.Key, ".")+1:])
	}
	var lines []line
	contests := s.Contests()
	for _, cell := range s.Cells {
		start := []string{strconv.Itoa(cell.Cell)}
		for _, value := range cell.Values[:keys] {
			start = append(start, shown(value))
		}
		if len(contests) > 0 {
			v := cell.Verdict(contests[0])
			lines = append(lines, line{append(start, fmt.Sprintf("%s %d–%d", verdictName(v.Verdict), v.Wins, v.Losses),
				Signed(v.Sharpe.Delta), Interval(v.Sharpe.DeltaCI95), Probability(v.Sharpe.AdjustedP), Signed(v.Pnl.Delta)), v.Sharpe.Delta})
			continue
		}
		for _, arm := range cell.Arms {
			sharpe, pnl := arm.Metrics[thesis.SharpeRatio], arm.Metrics[thesis.CumulativePnl]
			lines = append(lines, line{slices.Concat(start, []string{string(arm.Arm), Number(sharpe.Mean), Interval(sharpe.CI95), Number(pnl.Mean), Interval(pnl.CI95)}), sharpe.Mean})
		}
	}
	title, align := "The cells", "rrlrl"
	note := "Sharpe is annualised and, like profit, net of all costs; money is in USDC. cells.csv has every measure, and runs.csv every run."
	if len(contests) > 0 {
		title, align = "The cells, on "+contestNames[contests[0]], "lrlrr"
		heading = append(heading, "Verdict", "Sharpe", "95% interval", "p", "Profit")
		note = "A verdict has its wins and losses. Figures are mortals less immortals, and each p is adjusted for all the cells. verdicts.csv has every measure."
	} else {
		heading = append(heading, "Arm", "Sharpe", "95% interval", "Profit", "95% interval")
	}
	if len(lines) > mostLines || keys == 0 && len(lines) > 2*endLines {
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.sharpe == nil })
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(*b.sharpe, *a.sharpe) })
		if len(lines) > 2*endLines {
			lines = slices.Delete(lines, endLines, len(lines)-endLines)
		}
		title += ": the highest and lowest in Sharpe ratio"
	}
	rows := [][]string{heading}
	for _, l := range lines {
		rows = append(rows, l.cells)
	}
	p.paragraph("%s", title)
	p.table("r"+strings.Repeat("l", keys)+align, rows)
	p.WriteByte('\n')
	p.note(note)
}
