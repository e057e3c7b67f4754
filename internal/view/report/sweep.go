package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

// subject is what a sweep measures in each cell: an arm, or Full Bardo less an immortal one.
type subject struct {
	*thesis.Sweep
	// name is a Ranking's Subject.
	name, title string
	// arm is its place among a cell's arms, or -1 for a contest.
	arm    int
	colour figure.Colour
}

var contestTitles = map[string]string{
	thesis.MortalitySubject: "Full Bardo less Daimon + Memory", thesis.ThesisSubject: "Full Bardo less Baseline",
}

func subjects(s *thesis.Sweep) (all []subject) {
	for _, contest := range s.Contests() {
		all = append(all, subject{s, contest, contestTitles[contest], -1, figure.Ink})
	}
	if all != nil {
		return all
	}
	for i, name := range s.Arms {
		index, _ := name.Index()
		all = append(all, subject{s, "arm " + string(name), factorialArms[index].name, i, factorialArms[index].colour})
	}
	return all
}

func (s subject) isContest() bool { return s.arm < 0 }

// fileName tells one subject's figures and tables from another's.
func (s subject) fileName(kind string) string {
	if s.isContest() {
		return kind + "-" + s.name
	}
	return kind + "-arm" + string(s.Arms[s.arm])
}

// in returns the Sharpe ratio or the profit in a cell.
func (s subject) in(cell thesis.CellFindings, metric thesis.Dimension) finding {
	if !s.isContest() {
		e := cell.Arms[s.arm].Metrics[metric]
		return finding{value: e.Mean, ci95: e.CI95}
	}
	if metric == thesis.SharpeRatio {
		return measured("", cell.Verdict(s.name).Sharpe)
	}
	return measured("", cell.Verdict(s.name).Pnl)
}

// moneyMetrics leaves out the Sharpe ratio if no cell has one.
func (s subject) moneyMetrics() []thesis.Dimension {
	return slices.DeleteFunc([]thesis.Dimension{thesis.SharpeRatio, thesis.CumulativePnl}, func(metric thesis.Dimension) bool {
		return !slices.ContainsFunc(s.Cells, func(cell thesis.CellFindings) bool { return s.in(cell, metric).value != nil })
	})
}

var moneyAxes = map[thesis.Dimension]string{thesis.SharpeRatio: "Sharpe ratio (annualised)", thesis.CumulativePnl: "Profit (USDC a run)"}

func (s subject) ranking(metric thesis.Dimension) thesis.Ranking {
	return s.Rankings[slices.IndexFunc(s.Rankings, func(r thesis.Ranking) bool { return r.Subject == s.name && r.Metric == metric })]
}

// lead is the ranking on the Sharpe ratio, or on profit if some cell is too short for that.
func (s subject) lead() thesis.Ranking {
	if r := s.ranking(thesis.SharpeRatio); len(r.Keys) > 0 {
		return r
	}
	return s.ranking(thesis.CumulativePnl)
}

// axesByInfluence lists the places of the keys that take more than one value, the one that matters most first if they are ranked.
func (s subject) axesByInfluence() (places []int) {
	keys := s.lead().Keys
	rank := func(place int) int {
		return slices.IndexFunc(keys, func(k thesis.Influence) bool { return k.Key == s.Axes[place].Key })
	}
	for place, axis := range s.Axes {
		if len(axis.Values) != 1 {
			places = append(places, place)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return places
}

func (d *draft) sweep(s *thesis.Sweep) {
	all, paragraphs := subjects(s), summary.SweepAnswer(s)
	last := len(paragraphs) - 1
	d.answer(summary.Answer{Findings: paragraphs[:last], Reach: paragraphs[last]}, s.Warnings, func(section *document.Section) {
		all[0].pictures()[0](section)
	})
	for i, subject := range all {
		pictures := subject.pictures()
		if i == 0 {
			pictures = pictures[1:]
		}
		section := d.Section(subject.title)
		for _, draw := range pictures {
			draw(section)
		}
	}
	d.Section("Is the best cell luck?").Say("%s", summary.SweepChoice(s))
	tables := d.Section("Tables")
	for _, subject := range all {
		subject.keyTable(tables)
		subject.cellTable(tables)
	}
}

// pictures lists those that suit the sweep, the most telling first.
func (s subject) pictures() []func(*document.Section) {
	switch {
	case s.mappable():
		return []func(*document.Section){s.heatMaps, s.swings, s.profiles}
	case len(s.Axes) == 1:
		return []func(*document.Section){s.profiles, s.swings}
	}
	return []func(*document.Section){s.swings, s.profiles}
}

var swingIn = map[thesis.Dimension]string{thesis.SharpeRatio: "Swing in Sharpe ratio (annualised)", thesis.CumulativePnl: "Swing in profit (USDC a run)"}

// mostKeys are drawn, and the rest left to the table.
const mostKeys = 12

// swings is the ranking of the keys.
func (s subject) swings(section *document.Section) {
	var f figure.Figure
	for _, metric := range s.moneyMetrics() {
		var rows []finding
		keys := s.ranking(metric).Keys
		for _, k := range keys[:min(len(keys), mostKeys)] {
			rows = append(rows, finding{name: k.Key, value: &k.Swing, ci95: k.SwingCI95, significant: k.Significant, colour: s.colour})
		}
		if anyEffect(rows) {
			f.Panels = append(f.Panels, forest(measureName(metric), swingIn[metric], 0, rows))
		}
	}
	if f.Panels == nil {
		section.Lack("The keys are not ranked: %s.", cmp.Or(s.lead().Reason, "none of them moves the result at all"))
		return
	}
	reading := "A swing is the figure at a key's best value less that at its worst, on average over the other keys. " +
		"Noise alone gives a swing above 0, but not a filled dot, which is significant. Lines are 95% intervals."
	if len(s.Axes) > mostKeys {
		reading += fmt.Sprintf(" These are the first %d of %d keys.", mostKeys, len(s.Axes))
	}
	section.Draw(s.fileName("swings"), s.title+": how far each key moves it", reading, f)
}
