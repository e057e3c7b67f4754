package report

import (
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

// pairing is one arm against its control, on each measure.
type pairing struct {
	name, verdict string
	// measures begin with the six dimensions.
	measures []paired
}

type paired struct {
	label         string
	first, second *float64
	lowerIsBetter bool
	thesis.Effect
}

func ablated(results []thesis.Ablation) (all []pairing) {
	for _, a := range results {
		p := pairing{name: a.Mechanism, verdict: summary.VerdictCell(a)}
		add := func(label string, c thesis.Contribution) {
			p.measures = append(p.measures, paired{label, c.ControlMean, c.AblatedMean, c.LowerIsBetter, c.Effect})
		}
		for _, name := range thesis.Dimensions() {
			add(summary.Labels[name], a.MarginalContribution[name])
		}
		add(summary.GainLabel, a.InformationGain.Divergence)
		add(summary.ScoreLabel, a.InformationGain.LogScore)
		add(summary.CostLabel, a.CostPerGolemDay.Total)
		all = append(all, p)
	}
	return all
}

func compared(matches []thesis.Match) (all []pairing) {
	for _, m := range matches {
		p := pairing{name: string(m.Arm), verdict: string(m.Verdict)}
		add := func(label string, d thesis.Difference) {
			p.measures = append(p.measures, paired{label, d.ArmMean, d.ControlMean, d.LowerIsBetter, d.Effect})
		}
		for _, name := range thesis.Dimensions() {
			add(summary.Labels[name], m.Metrics[name])
		}
		add(summary.GainLabel, m.InformationGain)
		add(summary.ScoreLabel, m.LogScore)
		add(summary.CostLabel, m.CostPerGolemDay)
		all = append(all, p)
	}
	return all
}

// moneyForest shows the Sharpe ratio, which decides a verdict, beside profit, which may tell another story.
func moneyForest(s *document.Section, name, title, difference string, all []pairing) {
	var sharpes, profits []finding
	for _, p := range all {
		sharpe := measured(p.name, p.measures[0].Effect)
		sharpe.note = p.verdict
		sharpes, profits = append(sharpes, sharpe), append(profits, measured(p.name, p.measures[1].Effect))
	}
	if !anyEffect(profits) {
		s.Lack("%s: there is nothing to draw, since every arm made the same profit.", title)
		return
	}
	f := figure.Figure{Panels: []figure.Panel{forest("Profit", "Difference (USDC a run)", 0, profits)}}
	if anyValue(sharpes) {
		f.Panels = slices.Insert(f.Panels, 0, forest("Sharpe ratio", "Difference (annualised)", 0, sharpes))
	}
	s.Draw(name, title, "Each dot is "+difference+", on the same markets. A line is its 95% interval, and a filled dot is significant after adjustment.", f)
}

func (d *draft) sixMeasures(s *document.Section, favoured string, all []pairing) {
	var panels []contender
	for _, p := range all {
		panel := contender{title: p.name}
		for i, dimension := range thesis.Dimensions() {
			panel.rows = append(panel.rows, sized(measureName(dimension), p.measures[i].Effect, p.measures[i].lowerIsBetter))
		}
		panels = append(panels, panel)
	}
	d.effectSizes(s, "forest", "The six effects", favoured, panels...)
}

// pairedTables gives each pairing a table, and the first of them the note.
func pairedTables(s *document.Section, first, second, note string, all []pairing) {
	for _, p := range all {
		t := s.Table("paired-"+p.name, p.name+": "+p.verdict, slices.Concat([]string{"Measure", first, second}, effectColumns)...)
		t.Note, note = note, ""
		for _, m := range p.measures {
			t.Row(m.label, append([]document.Cell{number(m.first), number(m.second)}, effectCells(m.Effect)...)...)
		}
	}
}

const withLessWithout = "with the mechanism less without it"

func (d *draft) ablation(f thesis.Ablations) error {
	all := ablated(f.Results)
	d.answer(summary.AblationAnswer(f), f.Warnings, func(s *document.Section) {
		moneyForest(s, "ablations", "What each mechanism adds", withLessWithout, all)
	})
	s := d.Section("Every measure")
	d.sixMeasures(s, "the mechanism", all)
	ablatedInteraction(s, f.Interaction)
	err := d.againstControlInDetail()
	if len(f.KillSwitches) > 0 {
		killSwitches(d.Section("Kill switches"), f.KillSwitches)
	}
	s = d.Section("Tables")
	pairedTables(s, "With", "Without", summary.PairedNote(withLessWithout, len(all), "mechanisms")+
		" Marginal means that no material effect was shown, not that there is none. "+summary.FiguresNote, all)
	d.armTables(s, d.Manifest.Arms)
	return err
}

func ablatedInteraction(s *document.Section, x *thesis.Interaction) {
	if x == nil || x.CombinedSharpe == nil {
		return
	}
	s.Draw("ablated-interaction", "The two mechanisms together", interactionReading,
		figure.Figure{Panels: []figure.Panel{interaction(x.Sharpes)}})
}

// ablationsBeside is a thesis's section on the ablations of another folder.
func (d *draft) ablationsBeside() {
	s := d.Section("Ablations")
	if d.Ablations == nil {
		s.Lack("What each mechanism adds is another experiment. Run 'bardo ablation --mechanism all', and give its folder to 'bardo report' with --ablations.")
		return
	}
	f := d.Ablations.Findings
	all := ablated(f.Results)
	answer := summary.AblationAnswer(f)
	s.Say("%s %s", strings.Join(answer.Findings, " "), answer.Reach)
	moneyForest(s, "ablations", "What each mechanism adds", withLessWithout, all)
	s.Warn(f.Warnings)
	ablatedInteraction(s, f.Interaction)
	t := s.Table("ablations", "What each mechanism adds to the Sharpe ratio", append([]string{"Mechanism", "Verdict"}, effectColumns...)...)
	for _, p := range all {
		t.Row(p.name, append([]document.Cell{judgement(p.verdict)}, effectCells(p.measures[0].Effect)...)...)
	}
}

func (d *draft) comparison(m thesis.Matched) error {
	all := compared(m.Comparisons)
	d.answer(summary.CompareAnswer(m), m.Warnings, func(s *document.Section) {
		moneyForest(s, "comparison", "Each arm against "+string(m.Control), "the arm less the control", all)
	})
	d.sixMeasures(d.Section("Every measure"), "the arm", all)
	err := d.againstControlInDetail()
	s := d.Section("Tables")
	pairedTables(s, "Arm", "Control", summary.PairedNote("the arm less the control", len(all), "arms")+" "+summary.FiguresNote, all)
	d.armTables(s, d.Manifest.Arms)
	return err
}

func (d *draft) againstControlInDetail() error {
	d.courses(d.againstControl())
	arms := d.arms(d.Manifest.Arms)
	sources(d.Section("Where the money went"), arms)
	s := d.Section("Lives and dreams")
	err := d.timeline(s)
	if len(arms) > mostBars {
		arms = arms[:1]
	}
	funnel(s, arms)
	d.monteCarloBeside()
	return err
}
