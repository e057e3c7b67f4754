package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

func (d *draft) sweepAnswer(all []subject) (a answer) {
	for _, s := range all {
		if s.isContest() {
			a.findings = append(a.findings, s.verdictCounts())
		}
	}
	s, runLength := all[0], length(all[0].DurationDays)
	if varies(d.Manifest, "durationDays") {
		runLength = "each cell's length"
	}
	return answer{append(a.findings, s.whatMatters()), evidence(s.Scope, runLength) + power(s.Design, s.Power)}
}

var contestWords = map[string]struct{ title, verdictOn, figure string }{
	thesis.MortalitySubject: {"Full Bardo less Daimon + Memory", "mortality itself (Full Bardo against Daimon + Memory)", "what mortality adds to the "},
	thesis.ThesisSubject:    {"Full Bardo less Baseline", "the thesis (Full Bardo against Baseline)", "Full Bardo's lead over Baseline in "},
}

func (s subject) verdictCounts() string {
	cells, higher, lower := map[thesis.Verdict]int{}, 0, 0
	for _, cell := range s.Cells {
		v := cell.Verdict(s.name)
		if cells[v.Verdict]++; v.Sharpe.Significant && *v.Sharpe.Delta > 0 {
			higher++
		} else if v.Sharpe.Significant {
			lower++
		}
	}
	var clauses []string
	for _, verdict := range [...]thesis.Verdict{thesis.Supported, thesis.WeaklySupported, thesis.Inconclusive, thesis.WeaklyRefuted, thesis.Refuted} {
		if cells[verdict] > 0 {
			clauses = append(clauses, fmt.Sprintf("%s in %d", spaced(verdict), cells[verdict]))
		}
	}
	return fmt.Sprintf("Of %s, the verdict on %s is %s. Mortals have a clearly higher Sharpe ratio in %d, and a clearly lower one in %d.",
		count(len(s.Cells), "cell"), contestWords[s.name].verdictOn, strings.Join(clauses, ", "), higher, lower)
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
	deflated := "It has no deflated Sharpe ratio, since " + best.Reason
	if best.DSR != nil {
		deflated = fmt.Sprintf("Its deflated Sharpe ratio is %.2f, where above 0.95 would show a profit beyond the luck of picking it", *best.DSR)
	}
	overfitting := "There is no probability of backtest overfitting, since " + best.PBOReason
	if best.PBO != nil {
		overfitting = fmt.Sprintf("The probability of backtest overfitting is %.2f, where noise gives about 0.5", *best.PBO)
	}
	index, _ := best.Arm.Index()
	return fmt.Sprintf("Of %s, %s in cell %d has the highest Sharpe ratio over all its days. %s. %s.", count(best.Trials, "trial"), factorialArms[index].name, *best.Cell, deflated, overfitting)
}
