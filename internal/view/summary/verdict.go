package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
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

// Answer says in words what was found, and then how surely and about what.
type Answer struct {
	Findings []string
	Reach    string
}

func (p *page) answer(a Answer) {
	for _, finding := range a.Findings {
		p.paragraph("%s", finding)
	}
	p.paragraph("%s", a.Reach)
}

func (p *page) verdicts(f thesis.Findings) { p.answer(ThesisAnswer(f)) }

// ThesisAnswer gives both verdicts.
func ThesisAnswer(f thesis.Findings) Answer {
	tested := func(c thesis.Comparison) bool { return c.AdjustedP != nil }
	if !slices.ContainsFunc(slices.Concat(f.Thesis.Comparisons, f.Mortality.Comparisons), tested) {
		reason := "no measure could be tested, for the reasons in the warnings"
		if f.Power.Units < 2 {
			reason = fmt.Sprintf("it has %s and a test needs two", Units(f.Design, f.Power.Units))
		}
		return Answer{[]string{
			fmt.Sprintf("This experiment cannot say whether mortal Golems beat immortal ones: %s, so both verdicts are inconclusive.", reason),
		}, Scope(f.Design)}
	}
	return Answer{[]string{
		fmt.Sprintf("%s: mortals %s, at a false discovery rate of %.4g%% over %s.",
			verdictWords[f.ThesisVerdict].thesis, tally(f.Thesis), 100*f.Alpha, Units(f.Design, f.Power.Units)),
		fmt.Sprintf("%s: against immortals that also have moods and shared memory, mortals %s.",
			verdictWords[f.MortalityVerdict].mortality, tally(f.Mortality)),
	}, reach(f.Design, f.Power)}
}

func reach(f thesis.Design, p thesis.Power) string {
	return strings.TrimSpace(Scope(f) + " " + power(f, p))
}

var moneyMeasures = map[thesis.Dimension]string{thesis.SharpeRatio: "Sharpe ratio", thesis.CumulativePnl: "profit"}

// tally gives a contest's score, and names the measures of money in it because
// the measures of learning can outvote them.
func tally(c thesis.Contest) string {
	var won, lost []string
	for _, comparison := range c.Comparisons {
		name, ok := moneyMeasures[comparison.Metric]
		if !ok {
			continue
		}
		switch comparison.Winner {
		case thesis.WinnerA:
			won = append(won, name)
		case thesis.WinnerB:
			lost = append(lost, name)
		}
	}
	return fmt.Sprintf("won %d of %d measures%s and lost %d%s",
		c.Wins, len(c.Comparisons), among(won, c.Wins), c.Losses, among(lost, c.Losses))
}

func among(names []string, total int) string {
	switch len(names) {
	case 0:
		return ""
	case total:
		return " (" + strings.Join(names, " and ") + ")"
	}
	return " (including " + strings.Join(names, " and ") + ")"
}

// Units counts what the tests count: markets, windows or repetitions.
func Units(f thesis.Design, n int) string {
	switch f.Scope {
	case thesis.Synthetic:
		return Count(n, "market")
	case thesis.Windows:
		return Count(n, "window")
	default:
		return Count(n, "repetition")
	}
}

// Scope says what a result is evidence about.
func Scope(f thesis.Design) string {
	var on string
	switch f.Scope {
	case thesis.Synthetic:
		on = "synthetic markets of %s, a fresh one for each repetition"
	case thesis.Windows:
		on = "windows of %s from one tape, which do not overlap"
	case thesis.SingleHistory:
		on = "one history of %s, replayed with fresh agents; it says nothing of other periods"
	case thesis.Bootstrap:
		on = "markets of %s resampled from one history; it says nothing of other periods"
	default:
		on = "runs of %s"
	}
	length := fmt.Sprintf("%g days", f.DurationDays)
	if f.DurationDays == 1 {
		length = "1 day"
	}
	return "This is evidence about this model, on " + fmt.Sprintf(on, length) + "."
}

func power(f thesis.Design, p thesis.Power) string {
	if p.Achieved == nil {
		return ""
	}
	return fmt.Sprintf("One test of this size finds a true effect of %g standard deviations (d_z) %s of the time.",
		f.MinimumEffectSize, Percent(new(math.Floor(100**p.Achieved)/100)))
}
