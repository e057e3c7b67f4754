package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Study prints an experiment's verdicts, their evidence, and the headlines of the rest
// of the analysis. It leaves out the warnings, which belong on standard error.
func Study(w io.Writer, s *thesis.Study) error {
	var p page
	p.evidence(s.Findings)
	p.trust(s.Trust)
	if s.Controls != nil {
		p.controls(s.Controls)
	}
	p.conduct(s.Findings)
	p.gates(s)
	p.trippedSwitches(s.KillSwitches)
	p.advice(s.Recommendations)
	return p.flush(w)
}

func (p *page) trust(t thesis.Trust) {
	p.paragraph("How far it reaches: the least difference that one test would find four times in five, and the repetitions that would find the one observed")
	rows := [][]string{{"", "Thesis: finds", "Needs", "Mortality: finds", "Needs"}}
	for i, s := range t.Thesis.Sensitivity {
		row := []string{Labels[s.Metric]}
		for _, s := range [...]thesis.Sensitivity{s, t.Mortality.Sensitivity[i]} {
			needed := undefined
			if s.UnitsNeeded != nil {
				needed = english.Sprint(*s.UnitsNeeded)
			}
			row = append(row, Number(s.DetectableDifference), needed)
		}
		rows = append(rows, row)
	}
	p.table("lrrrr", rows)

	p.paragraph("Where Full Bardo's lead in profit comes from (USDC a run)")
	rows = [][]string{{"", "Over Baseline", "95% interval", "Over Daimon + Memory", "95% interval"}}
	add := func(label string, a, b thesis.Effect) {
		rows = append(rows, []string{label, Signed(a.Delta), Interval(a.DeltaCI95), Signed(b.Delta), Interval(b.DeltaCI95)})
	}
	a, b := t.Thesis.Pnl, t.Mortality.Pnl
	add("Trading, before costs", a.Trading, b.Trading)
	add("Trading costs saved", a.TradingCostsSaved, b.TradingCostsSaved)
	add("Running costs saved", a.RunningCostsSaved, b.RunningCostsSaved)
	add("Net", a.Net, b.Net)
	p.table("lrlrl", rows)
	eth, cash := t.Yardsticks[0], t.Yardsticks[1]
	p.note(fmt.Sprintf("In USDC a run, holding ETH instead makes %s, and holding cash 0. Full Bardo makes %s.",
		strings.TrimSpace(Signed(eth.Pnl.Mean)+" "+Interval(eth.Pnl.CI95)), strings.TrimSpace(Signed(cash.FullBardo.Delta)+" "+Interval(cash.FullBardo.DeltaCI95))))
}

func (p *page) controls(c *thesis.Controls) {
	p.paragraph("Controls: Full Bardo against simpler explanations")
	rows := [][]string{{"", "Score", "Verdict", "Sharpe", "Profit"}}
	add := func(label string, verdict thesis.Verdict, contest thesis.Contest) {
		rows = append(rows, []string{
			label, fmt.Sprintf("%d-%d", contest.Wins, contest.Losses), Spaced(verdict),
			starred(contest.Comparisons[0]), starred(contest.Comparisons[1]),
		})
	}
	for _, rival := range c.Rivals {
		add(rival.Description, rival.Verdict, rival.Contest)
	}
	add("Baseline, on noise", c.Noise.ThesisVerdict, c.Noise.Thesis)
	add("Daimon + Memory, on noise", c.Noise.MortalityVerdict, c.Noise.Mortality)
	p.table("lrlrr", rows)
	p.note("The score is wins to losses, of six. A starred difference is significant.")
	for _, rival := range c.Rivals {
		if len(rival.Unbeaten) > 0 {
			p.bullet(fmt.Sprintf("Against %s, these wins are gone: %s.", rival.Description, Labelled(rival.Unbeaten)))
		}
	}
	won := slices.DeleteFunc(slices.Clone(dimensions[:]), func(d thesis.Dimension) bool {
		return !slices.Contains(c.Noise.ThesisWins, d) && !slices.Contains(c.Noise.MortalityWins, d)
	})
	if len(won) > 0 {
		p.bullet(fmt.Sprintf("Won even on noise, and so no sign of learning: %s.", Labelled(won)))
	}
}

func starred(c thesis.Comparison) string {
	if c.Significant {
		return Signed(c.Difference) + "*"
	}
	return Signed(c.Difference) + " "
}

// Labelled lists dimensions by their labels.
func Labelled(names []thesis.Dimension) string {
	var words []string
	for _, name := range names {
		words = append(words, Labels[name])
	}
	return strings.Join(words, ", ")
}

// Spaced turns a name from JSON into words.
func Spaced[S ~string](name S) string { return strings.ReplaceAll(string(name), "_", " ") }

func (p *page) gates(s *thesis.Study) {
	p.paragraph("Gates, for Full Bardo")
	var rows [][]string
	var reasons []string
	for _, gate := range Gates(s) {
		outcome := Passed(gate.Passes)
		if gate.Passes == nil && strings.HasPrefix(gate.Reason, "not reached") {
			outcome = "not reached"
		} else if gate.Passes == nil && !slices.Contains(reasons, gate.Reason) {
			reasons = append(reasons, gate.Reason)
		}
		rows = append(rows, []string{gate.Label, gate.Shown, outcome})
	}
	p.table("lrl", rows)
	if len(reasons) > 0 {
		p.note("Where there is no test, " + strings.Join(reasons, "; ") + ".")
	}
}

// Passed is the word for a gate's outcome.
func Passed(passes *bool) string {
	switch {
	case passes == nil:
		return "no test"
	case *passes:
		return "passed"
	}
	return "FAILED"
}

func (p *page) trippedSwitches(switches []thesis.KillSwitch) {
	with := map[thesis.SwitchStatus]int{}
	for _, k := range switches {
		with[k.Status]++
	}
	p.paragraph("Kill switches: %d tripped, %d clear and %d not testable. 'bardo diagnose' lists them all.",
		with[thesis.Tripped], with[thesis.Clear], with[thesis.NotTestable])
	for _, k := range switches {
		if k.Status == thesis.Tripped {
			p.bullet(fmt.Sprintf("%s (%s: %s).", k.Condition, k.Measure, WholeOrNumber(k.Value)))
		}
	}
}
