package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// Thesis tells the 2×2×2 experiment.
func Thesis(f Folder, r *results.ThesisReport, detail Detail) (*document.Document, error) {
	d, study := f.begin(r.Heading, detail, "Thesis", "Do mortal Golems beat immortal ones?"), &r.Study
	opening := d.open(d.thesisAnswer(study.Findings), study.Warnings, func(s *document.Section) { d.headlineEquity(s) })
	if d.brief {
		d.shorten(opening)
		return d.finish()
	}
	// A page defines its words by itself.
	if !d.onPage {
		opening.Say("A Golem is a simulated trading agent. Full Bardo's are mortal, have moods (the Daimon) and share memory. " +
			"Baseline's have none of the three, and those of Daimon + Memory lack only mortality.")
	}
	arms := d.arms(d.Manifest.Arms)
	mortal, control := arms[fullBardo], arms[immortalControl]
	if d.onPage {
		s := d.Section("Equity and skill")
		d.dailyFigures(s, arms, []grouping{
			{"With the Daimon and memory", []arm{mortal, control}}, {"With neither", []arm{arms[1], arms[baseline]}},
			{"With the Daimon alone", []arm{arms[4], arms[2]}}, {"With memory alone", []arm{arms[5], arms[3]}},
		})
		d.gaps(s, mortal, control)
	}
	d.contests(study)
	d.ownMeasures(study.Measures)
	if d.onPage {
		d.factors(d.Section("The three factors"), study)
	}
	d.controls(study.Controls)

	s := d.Section("Lives and dreams")
	if d.onPage {
		d.survival(s, study.Survival)
		d.timeline(s)
		funnel(s, []arm{mortal, control})
	}
	lifeCycle(s, append(slices.Clone(study.LifeCycle), study.DreamConfirmation))

	if s = d.Section("Where the money went"); d.onPage {
		sources(s, []arm{mortal, control, arms[baseline]})
	}
	d.lead(s, study.Trust)
	t := tradingTable(s, arms)
	if t.Note += " The first eight arms are those numbered 0 to 7."; d.onPage {
		d.regimes(study.Regimes)
		d.ablationsBeside()
		d.overfitting(study.Selection)
		d.monteCarloBeside()
	} else {
		t.Limit = len(factorialArms)
	}

	s = d.Section("Gates and kill switches")
	gates(s, study)
	if t := killSwitches(s, study.KillSwitches); !d.onPage {
		t.Picked, t.Note = tripped(study.KillSwitches), "'bardo diagnose' lists them all."
	}
	if len(study.Recommendations) > 0 {
		d.Section("What next").List(study.Recommendations)
	}
	if d.onPage {
		s = d.Section("Tables")
		factorTable(s, study.Factorial.ByMetric)
		armTables(s, arms)
		cohorts(s, study.Generations.Ratchet.Generations)
	}
	return d.finish()
}

func (d *draft) headlineEquity(s *document.Section) {
	all := d.arms(d.Manifest.Arms)
	d.equityBesideYardsticks(s, all[fullBardo], all[immortalControl], all[baseline])
}

func (d *draft) verdictForest(s *document.Section, study *thesis.Study) {
	d.effectSizes(s, "forest", "The six effects", "mortals",
		contest("Thesis: Full Bardo against Baseline", study.Thesis),
		contest("Mortality alone: against Daimon + Memory", study.Mortality))
}

// measuresNote explains the six measures, under any table of them.
const measuresNote = "Sharpe is annualised and, like profit, net of all costs. Insights are per 1,000 ticks of 40 s. " +
	"Stale rules is the share that no longer predict; for it and for ticks to adapt, lower is better."

func (d *draft) contests(study *thesis.Study) {
	s := d.Section("The six measures")
	if d.onPage {
		d.verdictForest(s, study)
	}
	add := func(name, title string, c thesis.Contest, note string) {
		t := s.Table(name, title, append([]string{"Measure", "Result", "Mortal", "Immortal"}, effectColumns...)...)
		t.Note = note
		for _, c := range c.Comparisons {
			t.Row(measure.Of(c.Metric).Heading(), effectCells(effectOf(c), judgement(outcome(c)), number(c.MeanA), number(c.MeanB))...)
		}
	}
	add("thesis", "Thesis: Full Bardo against Baseline", study.Thesis, pairedNote("mortal less immortal", len(study.Thesis.Comparisons), "tests")+
		fmt.Sprintf(" A small win or loss has |d_z| under %g; negligible is a tie whose whole interval does.", study.MinimumEffectSize))
	add("mortality", "Mortality alone: Full Bardo against Daimon + Memory", study.Mortality, measuresNote)

	t := s.Table("sensitivity", "How far the tests reach", "Measure", "Thesis: finds", "Thesis: needs", "Mortality: finds", "Mortality: needs")
	t.Note = fmt.Sprintf("The least difference that one test finds four times in five, and the %s that it needs for the difference observed.", d.units())
	for i, own := range study.Trust.Thesis.Sensitivity {
		var cells []cell
		for _, reach := range [...]thesis.Sensitivity{own, study.Trust.Mortality.Sensitivity[i]} {
			needed := number(nil)
			if reach.UnitsNeeded != nil {
				needed = integer(*reach.UnitsNeeded)
			}
			cells = append(cells, number(reach.DetectableDifference), needed)
		}
		t.Row(measure.Of(own.Metric).Heading(), cells...)
	}
}

func lifeCycle(s *document.Section, targets []thesis.Target) {
	t := s.Table("life-cycle", "Life cycle of Full Bardo", "Figure", "Value", "Target", "Status")
	t.Note = "The targets are the model's for its default market. The last is the rate that Bardo's designers call healthy, and the model is not tuned to it."
	for _, target := range targets {
		limits, status := "", "MISSED"
		if target.Min != nil && target.Max != nil {
			limits = fmt.Sprintf("%g to %g", *target.Min, *target.Max)
		} else if target.Min != nil {
			limits = fmt.Sprintf("%g or more", *target.Min)
		}
		if target.Met == nil {
			status = target.Reason
		} else if *target.Met {
			status = "met"
		}
		t.Row(target.Label, whole(target.Value), words(limits), judgement(status))
	}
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
		t.Row(fmt.Sprint(c.Generation), integer(c.Born), integer(c.Died), number(c.LifespanTicks), number(c.NovelEntries), number(c.RatchetScore), number(c.PlaybookDivergence))
	}
}
