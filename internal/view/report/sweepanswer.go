package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

func (d *draft) sweepAnswer(all []subject) answer {
	s, runLength := all[0], length(all[0].DurationDays)
	if varies(d.Manifest, "durationDays") {
		runLength = "each cell's length"
	}
	a := answer{findings: []string{cellsOverCash(s.Cells)}, reach: evidence(s.Scope, runLength) + power(s.Design, s.Power)}
	testable := !s.isContest()
	for _, s := range all {
		if s.isContest() {
			a.findings[0] += " " + s.moneyCounts()
			a.reach += " " + s.tallyCounts()
			testable = testable || slices.ContainsFunc(s.Cells, func(c thesis.CellFindings) bool { return c.Money.On(s.name).Verdict != thesis.MoneyUntestable })
		}
	}
	if a.findings = append(a.findings, s.whatMatters()); !testable {
		advice := "Try '--tape synthetic:shifting' for a market that can test the thesis."
		if m := d.Manifest; m.Config.Market != nil && m.Config.Market.Edge > 0 || varies(m, "market.edge") || varies(m, "tape") {
			advice = "Where an edge is planted, try more repetitions, longer runs or a larger market.edge."
		}
		a.next = advice + " In no cell did those arms clearly make money by trading, so a gap between them shows no skill."
	}
	return a
}

func cellsOverCash(cells []thesis.CellFindings) string {
	above := 0
	for _, cell := range cells {
		if slices.ContainsFunc(cell.Arms, func(a thesis.CellArm) bool {
			made := a.Metrics[thesis.CumulativePnl].Mean
			return made != nil && *made > 0
		}) {
			above++
		}
	}
	if above == 0 {
		return "Nobody beat cash in any cell."
	}
	return fmt.Sprintf("An arm ended above cash in %d of %s.", above, count(len(cells), "cell"))
}

var contestWords = map[string]struct{ title, short, verdictOn, figure string }{
	thesis.MortalitySubject: {"Full Bardo less Daimon + Memory", "mortality itself", "mortality itself (Full Bardo against Daimon + Memory)", "what mortality adds to the "},
	thesis.ThesisSubject:    {"Full Bardo less Baseline", "the thesis", "the thesis (Full Bardo against Baseline)", "Full Bardo's lead over Baseline in "},
}

var moneyVerdicts = []thesis.MoneyVerdict{thesis.MoneyBetter, thesis.MoneyCheaper, thesis.MoneyLevel, thesis.MoneyInconclusive, thesis.MoneyWorse, thesis.MoneyUntestable}

func (s subject) moneyCounts() string {
	return fmt.Sprintf("The money verdict on %s is %s.", contestWords[s.name].verdictOn, inHowMany(s.Cells,
		func(c thesis.CellFindings) thesis.MoneyVerdict { return c.Money.On(s.name).Verdict }, moneyVerdicts...))
}

func (s subject) tallyCounts() string {
	return fmt.Sprintf("The tally of six measures on %s is %s.", contestWords[s.name].short, inHowMany(s.Cells,
		func(c thesis.CellFindings) thesis.Verdict { return c.Verdict(s.name).Verdict },
		thesis.Supported, thesis.WeaklySupported, thesis.Inconclusive, thesis.WeaklyRefuted, thesis.Refuted))
}

// inHowMany counts the cells that have each verdict, in the order given.
func inHowMany[C any, V ~string](cells []C, of func(C) V, order ...V) string {
	with := map[V]int{}
	for _, cell := range cells {
		with[of(cell)]++
	}
	var clauses []string
	for _, verdict := range order {
		if with[verdict] > 0 {
			clauses = append(clauses, fmt.Sprintf("%s in %s", spaced(verdict), count(with[verdict], "cell")))
		}
	}
	return listed(clauses)
}

func (s subject) whatMatters() string {
	r := s.lead()
	figure, units := "the "+noun(r.Metric)+" of "+s.title, count(r.Units, unitOf(s.Design))
	if s.isContest() {
		figure = contestWords[s.name].figure + noun(r.Metric)
	}
	proven := slices.DeleteFunc(slices.Clone(r.Keys), func(k thesis.Influence) bool { return !k.Significant })
	over := fmt.Sprintf("over %s and %s", count(len(s.Cells), "cell"), units)
	switch {
	case r.Reason != "":
		return fmt.Sprintf("The keys cannot be ranked by %s: %s.", figure, r.Reason)
	case r.Units < 2:
		return fmt.Sprintf("This sweep cannot say which keys matter: it has %s and a test needs two.", units)
	case len(proven) == 0:
		return fmt.Sprintf("No key clearly moves %s, %s.", figure, over)
	}
	sentence := fmt.Sprintf("%s clearly moves %s, by %s from %s to %s, %s.",
		proven[0].Key, figure, signed(&proven[0].Swing), clipped(proven[0].Lowest), clipped(proven[0].Highest), over)
	if len(proven) > 1 {
		sentence += fmt.Sprintf(" It moves it most, of %d keys that clearly do.", len(proven))
	}
	return sentence
}

// otherSwings names the keys that clearly move the subject on each other measure.
func (s subject) otherSwings() (lines []string) {
	const mostNamed = 5
	for _, metric := range thesis.Dimensions() {
		var keys []string
		for _, k := range s.ranking(metric).Keys {
			if k.Significant && len(keys) < mostNamed {
				keys = append(keys, fmt.Sprintf("%s (%s)", k.Key, number(&k.Swing)))
			}
		}
		if metric != s.lead().Metric && len(keys) > 0 {
			lines = append(lines, measure.Of(metric).Heading()+": "+strings.Join(keys, ", "))
		}
	}
	return lines
}

// bestTrial says whether the best trial of a sweep is more than luck.
func bestTrial(s *thesis.Sweep) string {
	best := s.Best
	if best.Cell == nil {
		return fmt.Sprintf("No trial is the best, since %s.", best.Reason)
	}
	if best.Sharpe != nil && *best.Sharpe < 0 {
		return "Every trial loses money, and the Sharpe ratio cannot rank losers, so none is called the best."
	}
	deflated := "It has no deflated Sharpe ratio, since " + best.Reason
	if best.DSR != nil {
		deflated = fmt.Sprintf("Its deflated Sharpe ratio is %.2f, where above 0.95 would show a profit beyond the luck of picking it", *best.DSR)
	}
	overfitting := "There is no probability of backtest overfitting, since " + best.PBOReason
	if best.PBO != nil {
		overfitting = fmt.Sprintf("The probability of backtest overfitting is %.2f, where noise gives about 0.5", *best.PBO)
	}
	return fmt.Sprintf("Of %s, %s in cell %d has the highest Sharpe ratio over all its days. %s. %s.", count(best.Trials, "trial"), armName(best.Arm), *best.Cell, deflated, overfitting)
}
