package summary

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// mostKeys are listed, and the rest left to the folder's files.
const mostKeys = 12

// Sweep prints what a sweep found, without the warnings.
func Sweep(w io.Writer, s *thesis.Sweep) error {
	var p page
	for _, sentence := range SweepAnswer(s) {
		p.paragraph("%s", sentence)
	}
	p.sweepCells(s)
	if len(s.Cells) > 1 {
		p.sweepRanking(s)
	}
	p.paragraph("%s", SweepChoice(s))
	return p.flush(w)
}

// SweepAnswer is the paragraphs that a sweep's summary begins with.
func SweepAnswer(s *thesis.Sweep) (paragraphs []string) {
	for _, contest := range s.Contests() {
		paragraphs = append(paragraphs, verdictCounts(s, contest))
	}
	evidence := Scope(s.Design)
	if slices.ContainsFunc(s.Axes, func(a thesis.Axis) bool { return a.Key == "durationDays" }) {
		evidence = strings.Replace(evidence, fmt.Sprintf("%g days", s.DurationDays), "each cell's length", 1)
	}
	return append(paragraphs, whatMatters(s), evidence+" "+power(s.Design, s.Power))
}

var contestNames = map[string]string{
	thesis.MortalitySubject: "mortality itself (Full Bardo against arm 6)",
	thesis.ThesisSubject:    "the thesis (Full Bardo against Baseline)",
}

func verdictCounts(s *thesis.Sweep, contest string) string {
	cells, higher, lower := map[thesis.Verdict]int{}, 0, 0
	for _, cell := range s.Cells {
		v := cell.Verdict(contest)
		if cells[v.Verdict]++; v.Sharpe.Significant && *v.Sharpe.Delta > 0 {
			higher++
		} else if v.Sharpe.Significant {
			lower++
		}
	}
	var clauses []string
	for _, verdict := range [...]thesis.Verdict{thesis.Supported, thesis.WeaklySupported, thesis.Inconclusive, thesis.WeaklyRefuted, thesis.Refuted} {
		if cells[verdict] > 0 {
			clauses = append(clauses, fmt.Sprintf("%s in %d", verdictName(verdict), cells[verdict]))
		}
	}
	return fmt.Sprintf("Of %s, the verdict on %s is %s. Mortals have a clearly higher Sharpe ratio in %d, and a clearly lower one in %d.",
		Count(len(s.Cells), "cell"), contestNames[contest], strings.Join(clauses, ", "), higher, lower)
}

func verdictName(v thesis.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

// leadRanking is by the first subject's Sharpe ratio, or by its profit if runs are too short for that.
func leadRanking(s *thesis.Sweep) thesis.Ranking {
	if s.Rankings[0].Units == 0 {
		return s.Rankings[1]
	}
	return s.Rankings[0]
}

func rankedFigure(r thesis.Ranking) string {
	switch measure := moneyMeasures[r.Metric]; r.Subject {
	case thesis.MortalitySubject:
		return "what mortality adds to the " + measure
	case thesis.ThesisSubject:
		return "Full Bardo's lead over Baseline in " + measure
	default:
		return fmt.Sprintf("the %s of %s", measure, r.Subject)
	}
}

func whatMatters(s *thesis.Sweep) string {
	r := leadRanking(s)
	proven := slices.DeleteFunc(slices.Clone(r.Keys), func(k thesis.Influence) bool { return !k.Significant })
	over := fmt.Sprintf("over %s and %s", Count(len(s.Cells), "cell"), Units(s.Design, r.Units))
	switch {
	case r.Reason != "":
		return fmt.Sprintf("The keys cannot be ranked by %s: %s.", rankedFigure(r), r.Reason)
	case r.Units < 2:
		return fmt.Sprintf("This sweep cannot say which keys matter: it has %s and a test needs two.", Units(s.Design, r.Units))
	case len(proven) == 0:
		return fmt.Sprintf("No key clearly moves %s, %s.", rankedFigure(r), over)
	}
	sentence := fmt.Sprintf("%s clearly moves %s, by %s from %s to %s, %s.",
		proven[0].Key, rankedFigure(r), Signed(&proven[0].Swing), shown(proven[0].Lowest), shown(proven[0].Highest), over)
	if len(proven) > 1 {
		sentence += fmt.Sprintf(" It moves it most, of %d keys that clearly do.", len(proven))
	}
	return sentence
}

// shown keeps a user's value to one short piece of a line.
func shown(value string) string {
	const longest = 24
	if quoted := strconv.Quote(value); value == "" || quoted[1:len(quoted)-1] != strings.ReplaceAll(value, `"`, `\"`) {
		value = quoted
	}
	if width(value) > longest {
		return fmt.Sprintf("%.*s…", longest-1, value)
	}
	return value
}

func (p *page) sweepRanking(s *thesis.Sweep) {
	r := leadRanking(s)
	if len(r.Keys) == 0 {
		return
	}
	p.paragraph("The keys, by how far each moves %s", rankedFigure(r))
	rows := [][]string{{"", "Lowest at", "Highest at", "Swing", "95% interval", "p"}}
	for _, k := range r.Keys[:min(len(r.Keys), mostKeys)] {
		rows = append(rows, []string{k.Key, shown(k.Lowest), shown(k.Highest), Number(&k.Swing), Interval(k.SwingCI95), Probability(k.AdjustedP)})
	}
	p.table("lllrlr", rows)
	note := "A swing is taken on average over the other keys, and its interval allows for picking the extremes. Each p is also adjusted for the number of keys. Keys whose intervals overlap may be in either order."
	if s.Sampled {
		note += " A range's effect is taken to be a straight line."
	}
	if len(r.Keys) > mostKeys {
		note += fmt.Sprintf(" These are the first %d of %d.", mostKeys, len(r.Keys))
	}
	p.WriteByte('\n')
	p.note(note)
	p.otherRankings(s, r)
}

// otherRankings names the keys that clearly move the lead ranking's subject on the other measures.
func (p *page) otherRankings(s *thesis.Sweep, lead thesis.Ranking) {
	const mostNamed = 5
	var lines []string
	for _, r := range s.Rankings {
		var keys []string
		for _, k := range r.Keys {
			if k.Significant && len(keys) < mostNamed {
				keys = append(keys, fmt.Sprintf("%s (%s)", k.Key, Number(&k.Swing)))
			}
		}
		if r.Subject == lead.Subject && r.Metric != lead.Metric && len(keys) > 0 {
			lines = append(lines, Labels[r.Metric]+": "+strings.Join(keys, ", "))
		}
	}
	if len(lines) == 0 {
		return
	}
	p.paragraph("The largest clear swings on the other measures, of those in report.json")
	for _, line := range lines {
		p.bullet(line)
	}
}

// SweepChoice says whether the best trial of a sweep is more than luck.
func SweepChoice(s *thesis.Sweep) string {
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
	return fmt.Sprintf("Of %s, arm %s of cell %d has the highest Sharpe ratio over all its days. %s. %s.", Count(best.Trials, "trial"), best.Arm, *best.Cell, deflated, overfitting)
}
