package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

// tallies gives the score of both contests on the six measures.
func tallies(f thesis.Findings) string {
	tested := func(c thesis.Comparison) bool { return c.AdjustedP != nil }
	if !slices.ContainsFunc(slices.Concat(f.Thesis.Comparisons, f.Mortality.Comparisons), tested) {
		return "None of the six measures could be tested."
	}
	caveat := ""
	if onOneHistory(f.Scope) {
		caveat = fmt.Sprintf(" takes the %s for as many markets, and", count(f.Power.Units, "repetition"))
	}
	return fmt.Sprintf("The tally of six measures, four of them about learning,%s gives mortals wins and losses of %s and %s.", caveat,
		tally(f.Thesis, f.ThesisVerdict, "Baseline"), tally(f.Mortality, f.MortalityVerdict, "Daimon + Memory"))
}

func tally(c thesis.Contest, verdict thesis.Verdict, rival string) string {
	reading := spaced(verdict)
	if t := c.WithoutSmallEffects; t != nil && t.Verdict != verdict {
		reading += fmt.Sprintf(", but %d–%d and %s without its small effects", t.Wins, t.Losses, spaced(t.Verdict))
	} else if t != nil {
		reading += fmt.Sprintf("; %d–%d without its small effects", t.Wins, t.Losses)
	}
	return fmt.Sprintf("%d–%d against %s (%s)", c.Wins, c.Losses, rival, reading)
}

// noun is a measure's name in a sentence, without an article.
func noun(name thesis.Dimension) string {
	return strings.TrimPrefix(measure.Of(name).InWords(), "the ")
}

var moneyMeasures = []thesis.Dimension{thesis.SharpeRatio, thesis.CumulativePnl}

// outcome says how a comparison went for the mortal arm.
func outcome(c thesis.Comparison) string {
	side := "win"
	if c.Winner == thesis.WinnerB {
		side = "loss"
	}
	switch {
	case c.PValue == nil:
		return "no test"
	case c.PracticallySignificant:
		return side
	case c.Significant:
		return "small " + side
	case c.NoMaterialEffect:
		return "negligible"
	}
	return "tie"
}
