package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

const (
	withLessWithout = "with the mechanism less without it"
	// fewMechanisms need no ranking, and each get a table even in a summary.
	fewMechanisms = 2
)

// Ablation tells what each mechanism is worth.
func Ablation(f Folder, r *results.AblationReport, detail Detail) (*document.Document, error) {
	d, all := f.begin(r.Heading, detail, "Ablation", "What is each mechanism worth?"), ablated(r.Results)
	a := ablationAnswer(r.Ablations)
	d.addCash(&a, "what a mechanism is worth", "bardo ablation --mechanism "+strings.Join(d.Manifest.Mechanisms, ","))
	d.open(a, r.Warnings, func(s *document.Section) { ablationForest(s, all) })
	s := d.Section("Every measure")
	if d.onPage {
		d.sixMeasures(s, "the mechanism", all)
	}
	if len(all) > fewMechanisms {
		worthTable(s, all)
		otherContributions(s, all)
	}
	if d.onPage || len(all) <= fewMechanisms {
		pairedTables(s, "With", "Without", all)
	}
	s.Say("%s Marginal means that no material effect was shown, not that there is none. %s %s", pairedNote(withLessWithout, len(all), "mechanisms"), measuresNote, extrasNote)
	if d.ablatedInteraction(s, r.Interaction); len(r.KillSwitches) > 0 {
		killSwitches(d.Section("Kill switches"), r.KillSwitches)
	}
	if d.onPage {
		d.againstControl()
	}
	return d.finish()
}

// ablationsBeside is a thesis's section on the ablations of another folder.
func (d *draft) ablationsBeside() {
	s := d.Section("Ablations")
	if d.Ablations == nil {
		s.Lack("What each mechanism adds is another experiment. Run 'bardo ablation --mechanism all' on the same tape, and give its folder to 'bardo report' with --ablations.")
		return
	}
	f := d.Ablations.Findings
	all, a := ablated(f.Results), ablationAnswer(f)
	s.Say("%s %s", strings.Join(a.findings, " "), a.reach)
	ablationForest(s, all)
	s.Warn(f.Warnings)
	worthTable(s, all)
	d.ablatedInteraction(s, f.Interaction)
}

func ablated(results []thesis.Ablation) (all []pairing) {
	read := func(c thesis.Contribution) paired {
		return paired{c.ControlMean, c.AblatedMean, c.LowerIsBetter, c.Effect}
	}
	for _, a := range results {
		measures := pairedMeasures(read, a.MarginalContribution, a.InformationGain.Divergence, a.InformationGain.LogScore, a.CostPerGolemDay.Total)
		p := pairing{a.Mechanism, string(a.Verdict), a.JudgedOn, measures, a.CostPerGolemDay.Direct.Mean}
		if a.Deciding().PValue == nil {
			p.verdict = "no test"
		}
		all = append(all, p)
	}
	return all
}

func ablationAnswer(f thesis.Ablations) answer {
	var measures []thesis.Dimension
	for _, a := range f.Results {
		measures = append(measures, a.JudgedOn)
	}
	findings := []string{fmt.Sprintf("Judged by %s over %s, %s.", judgedBy(measures), count(f.Power.Units, unitOf(f.Design)), worths(f.Results))}
	if x := f.Interaction; x != nil {
		findings = append(findings, interplay(*x))
	}
	return answer{findings: findings, reach: reach(f.Design, f.Power)}
}

// judgedBy names the measures that some verdicts rest on.
func judgedBy(measures []thesis.Dimension) string {
	switch {
	case !slices.Contains(measures, thesis.CumulativePnl):
		return "the Sharpe ratio"
	case !slices.Contains(measures, thesis.SharpeRatio):
		return "profit"
	}
	return "the Sharpe ratio, or by profit where both arms lose money,"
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
		if len(names) == 1 {
			clauses = append(clauses, "the mechanism "+names[0]+" "+one)
		} else if len(names) > 1 {
			clauses = append(clauses, listed(names)+" "+many)
		}
	}
	for _, verdict := range [...]thesis.Worth{thesis.Harmful, thesis.Essential, thesis.Beneficial, thesis.Marginal} {
		say("is "+string(verdict), "are "+string(verdict), func(a thesis.Ablation) bool { return a.Verdict == verdict && a.Deciding().PValue != nil })
	}
	for _, a := range results {
		if reason := a.Deciding().Reason; reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
			untested := "cannot be tested, since " + reason
			say(untested, untested, func(a thesis.Ablation) bool { return a.Deciding().Reason == reason })
		}
	}
	return strings.Join(clauses, "; ")
}

func interplay(x thesis.Interaction) string {
	sharpe := x.ByMetric[thesis.SharpeRatio]
	finding := "do not clearly depart from"
	switch {
	case sharpe.PValue == nil:
		return fmt.Sprintf("The interaction of %s and %s cannot be tested, since %s.", x.MechanismA, x.MechanismB, sharpe.Reason)
	case x.BetweenLosers():
		return fmt.Sprintf("The interaction of %s and %s is not judged, since it is in the Sharpe ratios of arms that lose money.", x.MechanismA, x.MechanismB)
	case sharpe.Significant && *sharpe.Delta < 0:
		finding = "do worse than"
	case sharpe.Significant:
		finding = "do better than"
	}
	return fmt.Sprintf("Together, %s and %s %s the sum of their separate effects: a Sharpe ratio of %s, where the sum gives %s.",
		x.MechanismA, x.MechanismB, finding, number(x.CombinedSharpe), number(x.ExpectedIfAdditive))
}

func ablationForest(s *document.Section, all []pairing) {
	moneyForest(s, "ablations", "What each mechanism adds", withLessWithout, all)
}

func worthTable(s *document.Section, all []pairing) {
	t := s.Table("ablations", "What each mechanism adds to the measure that it is judged on", append([]string{"Mechanism", "Verdict", "Measure"}, effectColumns...)...)
	for _, p := range all {
		t.Row(p.name, effectCells(p.measures[slices.Index(moneyMeasures, p.judgedOn)].Effect, judgement(p.verdict), words(noun(p.judgedOn)))...)
	}
}

func otherContributions(s *document.Section, all []pairing) {
	t := s.Table("contributions", "What else it adds", slices.Concat([]string{"Mechanism", pairedLabels()[1]}, pairedExtras, []string{ownChargeLabel})...)
	t.Note = "report.json has every test."
	for _, p := range all {
		cells := []cell{signed(p.measures[1].Delta)}
		for _, m := range p.measures[len(p.measures)-len(pairedExtras):] {
			cells = append(cells, signed(m.Delta))
		}
		t.Row(p.name, append(cells, number(p.ownCharge))...)
	}
}

func (d *draft) ablatedInteraction(s *document.Section, x *thesis.Interaction) {
	if x == nil {
		return
	}
	if d.onPage && x.CombinedSharpe != nil {
		s.Draw("ablated-interaction", "The two mechanisms together", interactionReading, figure.Figure{Panels: []figure.Panel{interaction(x.Sharpes)}})
	}
	t := s.Table("ablated-interaction", "Interaction: both, less each alone, plus neither", append([]string{"Measure"}, effectColumns...)...)
	t.Note = fmt.Sprintf("The Sharpe ratio is %s with neither, %s with %s alone, %s with %s alone and %s with both. Each p is adjusted for these six tests.",
		number(x.BaselineSharpe), number(x.AOnlySharpe), x.MechanismA, number(x.BOnlySharpe), x.MechanismB, number(x.CombinedSharpe))
	for _, name := range thesis.Dimensions() {
		t.Row(measure.Of(name).Heading(), effectCells(*x.ByMetric[name])...)
	}
}
