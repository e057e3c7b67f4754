package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// detailedAblations is the most mechanisms that each get a table of their own.
const detailedAblations = 2

// Ablations prints what each mechanism is worth, without the warnings.
func Ablations(w io.Writer, f thesis.Ablations) error {
	var p page
	p.answer(AblationAnswer(f))

	legend := FiguresNote
	if len(f.Results) <= detailedAblations {
		for _, a := range f.Results {
			p.ablation(a)
		}
	} else {
		p.ranking(f.Results)
		legend += " report.json has every test."
	}
	p.WriteByte('\n')
	p.note(PairedNote("with the mechanism less without it", len(f.Results), "mechanisms") +
		" Marginal means that no material effect was shown, not that there is none. " + legend)
	if x := f.Interaction; x != nil {
		p.interaction(*x)
	}
	p.killSwitches(f.KillSwitches)
	return p.flush(w)
}

// AblationAnswer gives the verdict on each mechanism.
func AblationAnswer(f thesis.Ablations) Answer {
	findings := []string{fmt.Sprintf("Judged by the Sharpe ratio over %s, %s.", Units(f.Design, f.Power.Units), worths(f.Results))}
	if x := f.Interaction; x != nil {
		findings = append(findings, interplay(*x))
	}
	return Answer{findings, reach(f.Design, f.Power)}
}

func sharpeOf(a thesis.Ablation) thesis.Contribution {
	return a.MarginalContribution[thesis.SharpeRatio]
}

// worths groups the mechanisms by verdict. Those without a test stand apart, so
// that nobody reads them as found to be marginal.
func worths(results []thesis.Ablation) string {
	var clauses, reasons []string
	say := func(one, many string, belongs func(thesis.Ablation) bool) {
		var names []string
		for _, a := range results {
			if belongs(a) {
				names = append(names, a.Mechanism)
			}
		}
		if last := len(names) - 1; last == 0 {
			clauses = append(clauses, "the mechanism "+names[0]+" "+one)
		} else if last > 0 {
			clauses = append(clauses, strings.Join(names[:last], ", ")+" and "+names[last]+" "+many)
		}
	}
	for _, verdict := range [...]thesis.Worth{thesis.Harmful, thesis.Essential, thesis.Beneficial, thesis.Marginal} {
		say("is "+string(verdict), "are "+string(verdict), func(a thesis.Ablation) bool { return a.Verdict == verdict && sharpeOf(a).PValue != nil })
	}
	for _, a := range results {
		if reason := sharpeOf(a).Reason; reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
			untested := "cannot be tested, since " + reason
			say(untested, untested, func(a thesis.Ablation) bool { return sharpeOf(a).Reason == reason })
		}
	}
	return strings.Join(clauses, "; ")
}

// VerdictCell is the verdict on a mechanism, unless it had no test.
func VerdictCell(a thesis.Ablation) string {
	if sharpeOf(a).PValue == nil {
		return "no test"
	}
	return string(a.Verdict)
}

func (p *page) ablation(a thesis.Ablation) {
	p.paragraph("%s: %s", a.Mechanism, VerdictCell(a))
	rows := pairedHeading("With", "Without")
	add := func(label string, c thesis.Contribution) {
		rows = append(rows, pairedRow(label, c.ControlMean, c.AblatedMean, c.Effect))
	}
	for _, name := range dimensions {
		add(Labels[name], a.MarginalContribution[name])
	}
	add(GainLabel, a.InformationGain.Divergence)
	add(ScoreLabel, a.InformationGain.LogScore)
	add(CostLabel, a.CostPerGolemDay.Total)
	if direct := a.CostPerGolemDay.Direct.Mean; direct != nil {
		rows = append(rows, []string{"  its own charge", Number(direct)})
	}
	p.table(pairedAlign, rows)
}

func (p *page) ranking(results []thesis.Ablation) {
	sharpe := [][]string{{"", "Diff.", "95% interval", "d_z", "p", "Verdict"}}
	rest := [][]string{
		{"", "", "Information", "Log", "All costs,", "Own charge,"},
		{"", "Profit", "gain", "score", "a Golem-day", "a Golem-day"},
	}
	for _, a := range results {
		sharpe = append(sharpe, slices.Concat([]string{a.Mechanism}, effectCells(sharpeOf(a).Effect), []string{VerdictCell(a)}))
		rest = append(rest, []string{
			a.Mechanism, Signed(a.MarginalContribution[thesis.CumulativePnl].Delta),
			Signed(a.InformationGain.BitsPerKiloTick), Signed(a.InformationGain.LogScore.Delta),
			Signed(a.CostPerGolemDay.Total.Delta), Number(a.CostPerGolemDay.Direct.Mean),
		})
	}
	p.paragraph("What each mechanism adds to the Sharpe ratio")
	p.table("lrlrrl", sharpe)
	p.paragraph("What else it adds")
	p.table("lrrrrr", rest)
}

func interplay(x thesis.Interaction) string {
	sharpe := x.ByMetric[thesis.SharpeRatio]
	finding := "do not clearly depart from"
	switch {
	case sharpe.PValue == nil:
		return fmt.Sprintf("The interaction of %s and %s cannot be tested, since %s.", x.MechanismA, x.MechanismB, sharpe.Reason)
	case sharpe.Significant && *sharpe.Delta < 0:
		finding = "do worse than"
	case sharpe.Significant:
		finding = "do better than"
	}
	return fmt.Sprintf("Together, %s and %s %s the sum of their separate effects: a Sharpe ratio of %s, where the sum gives %s.",
		x.MechanismA, x.MechanismB, finding, Number(x.CombinedSharpe), Number(x.ExpectedIfAdditive))
}

func (p *page) interaction(x thesis.Interaction) {
	p.paragraph("Interaction: both, less each alone, plus neither")
	rows := [][]string{{"", "Effect", "95% interval", "d_z", "p"}}
	for _, name := range dimensions {
		rows = append(rows, append([]string{Labels[name]}, effectCells(*x.ByMetric[name])...))
	}
	p.table("lrlrr", rows)
	p.note(fmt.Sprintf("The Sharpe ratio is %s with neither, %s with %s alone, %s with %s alone and %s with both. Each p is adjusted for these six tests.",
		Number(x.BaselineSharpe), Number(x.AOnlySharpe), x.MechanismA, Number(x.BOnlySharpe), x.MechanismB, Number(x.CombinedSharpe)))
}
