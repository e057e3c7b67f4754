package summary

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

var dimensions = [...]thesis.Dimension{
	thesis.SharpeRatio, thesis.CumulativePnl, thesis.NovelInsightRate,
	thesis.GrimoireStaleRate, thesis.EpistemicFitness, thesis.RegimeAdaptationTicks,
}

// The labels of the rows that follow the dimensions in a paired table, and its note.
const (
	GainLabel  = "Information gain"
	ScoreLabel = "Log score"
	CostLabel  = "Cost a Golem-day"

	FiguresNote = "Sharpe is annualised and, like profit, net of all costs; money is in USDC. Insights, and bits of information gain, " +
		"are per 1,000 ticks of 40 s. Forgetting raises information gain too: the log score says whether beliefs got truer. " +
		"For stale rules, ticks to adapt and cost, lower is better."
)

const pairedAlign = "lrrrlrr"

func pairedHeading(first, second string) [][]string {
	return [][]string{{"", first, second, "Diff.", "95% interval", "d_z", "p"}}
}

func pairedRow(label string, first, second *float64, e thesis.Effect) []string {
	return append([]string{label, Number(first), Number(second)}, effectCells(e)...)
}

func effectCells(e thesis.Effect) []string {
	return []string{Signed(e.Delta), Interval(e.DeltaCI95), Score(e.CohenD), Probability(e.AdjustedP)}
}

// PairedNote explains a table of paired differences.
func PairedNote(difference string, family int, members string) string {
	note := fmt.Sprintf("Differences are %s on the same market, and d_z is their mean over their standard deviation.", difference)
	if family > 1 {
		note += fmt.Sprintf(" Each p is adjusted for the %d %s.", family, members)
	}
	return note
}
