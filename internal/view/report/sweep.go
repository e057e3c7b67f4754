package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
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

func subjects(s *thesis.Sweep) (all []subject) {
	for _, contest := range s.Contests() {
		all = append(all, subject{s, contest, contestWords[contest].title, -1, figure.Ink})
	}
	if all != nil {
		return all
	}
	return armSubjects(s)
}

func armSubjects(s *thesis.Sweep) (all []subject) {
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
	return slices.DeleteFunc(slices.Clone(moneyMeasures), func(metric thesis.Dimension) bool {
		return !slices.ContainsFunc(s.Cells, func(cell thesis.CellFindings) bool { return s.in(cell, metric).value != nil })
	})
}

// labelOf names a measure as the subject has it.
func (s subject) labelOf(metric thesis.Dimension) string {
	if s.isContest() {
		return "Difference in " + noun(metric)
	}
	return measure.Of(metric).Label
}

func (s subject) axisOf(metric thesis.Dimension) string {
	return s.labelOf(metric) + " (" + measure.Of(metric).Unit + ")"
}

func (s subject) ranking(metric thesis.Dimension) thesis.Ranking {
	return s.Rankings[slices.IndexFunc(s.Rankings, func(r thesis.Ranking) bool { return r.Subject == s.name && r.Metric == metric })]
}

// lead is the ranking on profit, which unlike the Sharpe ratio also orders cells that lose money.
func (s subject) lead() thesis.Ranking { return s.ranking(thesis.CumulativePnl) }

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

// Sweep tells which settings matter.
func Sweep(f Folder, r *results.SweepReport, detail Detail) (*document.Document, error) {
	d, all := f.begin(r.Heading, detail, "Sweep", "Which settings matter?"), subjects(&r.Sweep)
	opening := d.open(d.sweepAnswer(all), r.Warnings, func(s *document.Section) {
		if all[0].pictures()[0](s); all[0].isContest() {
			all[0].levels(s)
		}
	})
	if d.brief {
		d.cellTable(opening, all[0])
		return d.finish()
	}
	for i, subject := range all {
		s, first := d.Section(subject.title), i == 0
		for n, draw := range subject.pictures() {
			if d.onPage && (n > 0 || !first) {
				draw(s)
			}
		}
		if d.onPage || first || !subject.isContest() {
			d.cellTable(s, subject)
		}
		if d.onPage || first {
			d.keyTable(s, subject)
		}
	}
	d.Section("Is the best cell luck?").Say("%s %s", bestTrial(&r.Sweep), leader(r))
	return d.finish()
}

func leader(r *results.SweepReport) string {
	cell, arm := r.Leader()
	var settings []string
	for i, axis := range r.Axes[:min(len(r.Axes), mostKeyColumns)] {
		settings = append(settings, axis.Key+"="+clipped(r.Cells[cell].Values[i]))
	}
	if rest := len(r.Axes) - len(settings); rest > 0 {
		settings = append(settings, count(rest, "more key"))
	}
	return fmt.Sprintf("%s is a configuration of %s in cell %d, which has %s.", results.BestFile, factorialArms[arm].name, cell, listed(settings))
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

func swingIn(metric thesis.Dimension) string {
	return "Swing in " + noun(metric) + " (" + measure.Of(metric).Unit + ")"
}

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
			f.Panels = append(f.Panels, forest(s.labelOf(metric), swingIn(metric), 0, rows))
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
