package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

func (d *draft) thesis(study *thesis.Study) error {
	d.answer(summary.ThesisAnswer(study.Findings), study.Warnings, func(s *document.Section) { d.verdictForest(s, study) })
	d.Sections[0].Say("A Golem is a simulated trading agent. Full Bardo's are mortal, have moods (the Daimon) and share memory. " +
		"Baseline's have none of the three, and those of Daimon + Memory lack only mortality.")
	pair := func(title string, mortal, immortal int) grouping {
		return grouping{title, []arm{d.indexed(mortal), d.indexed(immortal)}}
	}
	courses := d.courses([]grouping{
		pair("With the Daimon and memory", fullBardo, immortalTwin), pair("With neither", 1, baseline),
		pair("With the Daimon alone", 4, 2), pair("With memory alone", 5, 3),
	})
	d.gaps(courses, d.indexed(fullBardo), d.indexed(immortalTwin))
	d.factors(d.Section("The three factors"), study)
	d.controls(study.Controls)

	lives := d.Section("Lives and dreams")
	d.survival(lives, study.Survival)
	err := d.timeline(lives)
	funnel(lives, []arm{d.indexed(fullBardo), d.indexed(immortalTwin)})

	money := d.Section("Where the money went")
	sources(money, []arm{d.indexed(fullBardo), d.indexed(immortalTwin), d.indexed(baseline)})
	lead(money, study.Trust)

	d.regimes(study.Regimes)
	d.ablationsBeside()
	d.overfitting(study.Selection)
	d.monteCarloBeside()
	checks := d.Section("Gates and kill switches")
	gates(checks, study)
	killSwitches(checks, study.KillSwitches)
	if len(study.Recommendations) > 0 {
		d.Section("What next").List(study.Recommendations)
	}
	d.thesisTables(study)
	return err
}

func (d *draft) verdictForest(s *document.Section, study *thesis.Study) {
	d.effectSizes(s, "forest", "The six effects", "mortals",
		contest("Thesis: Full Bardo against Baseline", study.Thesis),
		contest("Mortality alone: against Daimon + Memory", study.Mortality))
}

func (d *draft) thesisTables(study *thesis.Study) {
	s := d.Section("Tables")
	contestTable(s, "thesis", "Thesis: Full Bardo against Baseline", study.Thesis).Note = "Differences are mortal less immortal on the same market, " +
		"and d_z is their mean over their standard deviation. Each p is adjusted for six tests. Sharpe is annualised and, like profit, net of all costs. " +
		"Insights are per 1,000 ticks of 40 s. For stale rules, a share, and for ticks to adapt, lower is better."
	contestTable(s, "mortality", "Mortality alone: Full Bardo against Daimon + Memory", study.Mortality)

	t := s.Table("sensitivity", "How far the tests reach", "Measure", "Thesis: finds", "Thesis: needs", "Mortality: finds", "Mortality: needs")
	t.Note = fmt.Sprintf("The least difference that one test finds four times in five, and the %s that it needs for the difference observed.", d.units())
	for i, own := range study.Trust.Thesis.Sensitivity {
		var cells []document.Cell
		for _, reach := range [...]thesis.Sensitivity{own, study.Trust.Mortality.Sensitivity[i]} {
			needed := number(nil)
			if reach.UnitsNeeded != nil {
				needed = whole(*reach.UnitsNeeded)
			}
			cells = append(cells, number(reach.DetectableDifference), needed)
		}
		t.Row(summary.Labels[own.Metric], cells...)
	}
	factorTable(s, study.Factorial.ByMetric)
	d.armTables(s, d.Manifest.Arms)

	t = s.Table("life-cycle", "Life cycle of Full Bardo", "Figure", "Value", "Target", "Status")
	t.Note = "The targets are the model's for its default market. The last is the rate that Bardo's designers call healthy, and the model is not tuned to it."
	for _, target := range append(slices.Clone(study.LifeCycle), study.DreamConfirmation) {
		t.Row(target.Label, shown(target.Value, summary.WholeOrNumber), words(summary.Limits(target)), judgement(summary.Status(target)))
	}
	cohorts(s, study.Generations.Ratchet.Generations)
}

func contestTable(s *document.Section, name, title string, c thesis.Contest) *document.Table {
	t := s.Table(name, title, append([]string{"Measure", "Result", "Mortal", "Immortal"}, effectColumns...)...)
	for _, c := range c.Comparisons {
		t.Row(summary.Labels[c.Metric], append([]document.Cell{judgement(summary.Result(c)), number(c.MeanA), number(c.MeanB)}, effectCells(effectOf(c))...)...)
	}
	return t
}

// mostCohorts keeps a long run's table to a page.
const mostCohorts = 20

func cohorts(s *document.Section, all []thesis.Cohort) {
	if len(all) < 2 {
		return
	}
	t := s.Table("generations", "Full Bardo by generation", "Generation", "Born", "Died", "Lifespan (ticks)", "Novel rules", "Ratchet score", "Playbook divergence")
	t.Note = "Means are over those that died, so a late generation shows its short lives only. The ratchet score is novel plus validated, less invalidated, rules."
	if len(all) > mostCohorts {
		t.Note += fmt.Sprintf(" These are the first of %d generations.", len(all))
	}
	t.Limit = mostCohorts
	for _, c := range all {
		t.Row(fmt.Sprint(c.Generation), whole(c.Born), whole(c.Died), number(c.LifespanTicks), number(c.NovelEntries), number(c.RatchetScore), number(c.PlaybookDivergence))
	}
}
