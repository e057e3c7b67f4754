package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

var verdictWords = map[thesis.Verdict]struct{ thesis, mortality string }{
	thesis.Supported: {
		"Mortal Golems beat immortal ones, so the thesis is supported",
		"Mortality itself helps (supported)",
	},
	thesis.WeaklySupported: {
		"Mortal Golems seem to beat immortal ones, so the thesis is weakly supported",
		"Mortality itself seems to help (weakly supported)",
	},
	thesis.Inconclusive: {
		"Mortal Golems neither clearly beat nor clearly lose to immortal ones, so the result is inconclusive",
		"Mortality itself neither clearly helps nor clearly hurts (inconclusive)",
	},
	thesis.WeaklyRefuted: {
		"Mortal Golems seem to lose to immortal ones, so the thesis is weakly refuted",
		"Mortality itself seems to hurt (weakly refuted)",
	},
	thesis.Refuted: {
		"Mortal Golems lose to immortal ones, so the thesis is refuted",
		"Mortality itself hurts (refuted)",
	},
}

// thesisAnswer gives both verdicts.
func thesisAnswer(f thesis.Findings) answer {
	tested := func(c thesis.Comparison) bool { return c.AdjustedP != nil }
	if !slices.ContainsFunc(slices.Concat(f.Thesis.Comparisons, f.Mortality.Comparisons), tested) {
		reason := "no measure could be tested, for the reasons in the warnings"
		if f.Power.Units < 2 {
			reason = fmt.Sprintf("it has %s and a test needs two", count(f.Power.Units, unitOf(f.Design)))
		}
		return answer{[]string{
			fmt.Sprintf("This experiment cannot say whether mortal Golems beat immortal ones: %s, so both verdicts are inconclusive.", reason),
		}, evidence(f.Scope, length(f.DurationDays))}
	}
	return answer{[]string{
		fmt.Sprintf("%s: mortals %s, at a false discovery rate of %.4g%% over %s.",
			verdictWords[f.ThesisVerdict].thesis, tally(f.Thesis), 100*f.Alpha, count(f.Power.Units, unitOf(f.Design))),
		fmt.Sprintf("%s: against immortals that also have moods and shared memory, mortals %s.",
			verdictWords[f.MortalityVerdict].mortality, tally(f.Mortality)),
	}, reach(f.Design, f.Power)}
}

// noun is a measure's name in a sentence, without an article.
func noun(name thesis.Dimension) string {
	return strings.TrimPrefix(measure.Of(name).InWords(), "the ")
}

var moneyMeasures = []thesis.Dimension{thesis.SharpeRatio, thesis.CumulativePnl}

// tally gives a contest's score, and names the measures of money in it because
// the measures of learning can outvote them.
func tally(c thesis.Contest) string {
	named := map[thesis.Winner][]string{}
	for _, name := range moneyMeasures {
		winner := c.Comparisons[slices.Index(thesis.Dimensions(), name)].Winner
		named[winner] = append(named[winner], noun(name))
	}
	return fmt.Sprintf("won %d of %d measures%s and lost %d%s",
		c.Wins, len(c.Comparisons), among(named[thesis.WinnerA], c.Wins), c.Losses, among(named[thesis.WinnerB], c.Losses))
}

func among(names []string, total int) string {
	switch len(names) {
	case 0:
		return ""
	case total:
		return " (" + listed(names) + ")"
	}
	return " (including " + listed(names) + ")"
}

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
