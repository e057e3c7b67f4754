package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

// pairing is one arm against its control, on each measure.
type pairing struct {
	name, verdict string
	judgedOn      thesis.Dimension
	// measures are the six dimensions, and then the three of pairedExtras.
	measures []paired
	// ownCharge is what a mechanism itself costs a Golem-day.
	ownCharge *float64
}

type paired struct {
	first, second *float64
	lowerIsBetter bool
	thesis.Effect
}

var pairedExtras = []string{"Information gain", "Log score", "Cost a Golem-day"}

const (
	ownChargeLabel = "Own charge a Golem-day"
	extrasNote     = "Information gain is in bits per 1,000 ticks. Forgetting raises it too: the log score says whether beliefs got truer. Cost is in USDC, and lower is better."
)

func pairedLabels() (labels []string) {
	for _, name := range thesis.Dimensions() {
		labels = append(labels, measure.Of(name).Heading())
	}
	return append(labels, pairedExtras...)
}

// pairedMeasures puts the findings of an ablation or a comparison in the order of pairedLabels.
func pairedMeasures[T any](read func(T) paired, six map[thesis.Dimension]T, extras ...T) (all []paired) {
	for _, name := range thesis.Dimensions() {
		all = append(all, read(six[name]))
	}
	for _, extra := range extras {
		all = append(all, read(extra))
	}
	return all
}

func pairedNote(difference string, family int, members string) string {
	note := fmt.Sprintf("Differences are %s on the same market, and d_z is their mean over their standard deviation.", difference)
	if family > 1 {
		note += fmt.Sprintf(" Each p is adjusted for the %d %s.", family, members)
	}
	return note
}

func (p pairing) fill(t *document.Table) {
	t.Columns = append(t.Columns, effectColumns...)
	labels := pairedLabels()
	for i, m := range p.measures {
		t.Row(labels[i], effectCells(m.Effect, number(m.first), number(m.second))...)
	}
	if p.ownCharge != nil {
		t.Row(ownChargeLabel, number(p.ownCharge))
	}
}

// pairedTables gives each pairing a table.
func pairedTables(s *document.Section, first, second string, all []pairing) {
	for _, p := range all {
		p.fill(s.Table("paired-"+p.name, p.name+": "+p.verdict, "Measure", first, second))
	}
}

// moneyForest shows the Sharpe ratio beside profit, and the verdict on the one that decides it.
func moneyForest(s *document.Section, name, title, difference string, all []pairing) {
	var sharpes, profits []finding
	for _, p := range all {
		sharpe, profit := measured(p.name, p.measures[0].Effect), measured(p.name, p.measures[1].Effect)
		if p.judgedOn == thesis.CumulativePnl {
			profit.note = p.verdict
		} else {
			sharpe.note = p.verdict
		}
		sharpes, profits = append(sharpes, sharpe), append(profits, profit)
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
			panel.rows = append(panel.rows, sized(measure.Of(dimension).Label, p.measures[i].Effect, p.measures[i].lowerIsBetter))
		}
		panels = append(panels, panel)
	}
	d.effectSizes(s, "forest", "The six effects", favoured, panels...)
}

// againstControl is the rest of the page of some arms whose first is their control.
func (d *draft) againstControl() {
	arms := d.arms(d.Manifest.Arms)
	var groups []grouping
	for _, a := range arms[1:] {
		groups = append(groups, grouping{"", []arm{arms[0], a}})
	}
	s := d.Section("Equity and skill")
	if d.sameBudget() {
		d.equityBesideYardsticks(s, arms[:min(len(arms), mostBars)]...)
	}
	d.dailyFigures(s, arms, groups)
	s = d.Section("Where the money went")
	sources(s, arms)
	tradingTable(s, arms)
	s = d.Section("Lives and dreams")
	if d.timeline(s); len(arms) > mostBars {
		funnel(s, arms[:1])
	} else {
		funnel(s, arms)
	}
	d.monteCarloBeside()
	armTables(d.Section("Tables"), arms)
}
