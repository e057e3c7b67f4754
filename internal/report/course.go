package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/internal/document"
	"github.com/bardo-sim/bardo/internal/figure"
	"github.com/bardo-sim/bardo/record"
)

// mostPoints is as many as a line of a panel's width can show.
const mostPoints = 400

// course is a figure that a run has for each day.
type course struct {
	name, title, axis, meaning string
	// read gives a value for each day from 0, the start.
	read func(*record.Run) []*float64
}

var (
	equity = course{"equity", "Equity", "Equity (% of the start)", "Equity is net of all costs.", func(run *record.Run) []*float64 {
		levels := []*float64{new(100.0)}
		for day, r := range run.DailyReturns {
			levels = append(levels, new(*levels[day]*(1+r)))
		}
		return levels
	}}
	fitness = course{"fitness", "Forecast skill", "Fitness (0 to 1)", "Fitness is how well the day's forecasts came true.",
		func(run *record.Run) []*float64 { return append([]*float64{nil}, run.DailyFitness...) }}
)

// trace is an arm's mean course, and the band about it. Both are empty if it has none.
func (c course) trace(a arm, days float64) (mean, band []figure.Point) {
	var byRun [][]*float64
	last := 0
	for i := range a.runs {
		byRun = append(byRun, c.read(&a.runs[i]))
		last = max(last, len(byRun[i])-1)
	}
	var upper []figure.Point
	banded := false
	for day := last; day >= 0; day -= last/mostPoints + 1 {
		e := a.estimate(func(i int, _ *record.Run) *float64 {
			if day < len(byRun[i]) {
				return byRun[i][day]
			}
			return nil
		})
		if e.mean == nil {
			continue
		}
		x, low, high := min(float64(day), days), *e.mean, *e.mean
		if e.ci95 != nil {
			low, high, banded = e.ci95[0], e.ci95[1], true
		}
		mean, band, upper = append(mean, figure.At(x, *e.mean)), append(band, figure.At(x, low)), append(upper, figure.At(x, high))
	}
	if slices.Reverse(upper); !banded {
		return mean, nil
	}
	return mean, append(band, upper...)
}

// grouping is the arms that share a panel.
type grouping struct {
	title string
	arms  []arm
}

// panel returns nil if no arm has the figure.
func (c course) panel(g grouping, days float64) (p *figure.Panel, banded bool) {
	var bands, lines []figure.Mark
	var legend figure.Legend
	for _, a := range g.arms {
		mean, band := c.trace(a, days)
		if band != nil {
			bands = append(bands, figure.Area{Points: band, Colour: a.colour, Sheer: true})
		}
		if len(mean) == 1 {
			lines = append(lines, figure.Dot{At: mean[0], Colour: a.colour})
		} else if len(mean) > 1 {
			lines = append(lines, a.line(mean))
		}
		if len(g.arms) > 1 {
			legend = append(legend, figure.Key{Name: a.name, Sample: a.line(nil)})
		}
	}
	if lines == nil {
		return nil, false
	}
	return &figure.Panel{
		Title: g.title, Legend: legend, X: figure.Axis{Label: "Time (days)", Include: []float64{0, days}}, Y: figure.Axis{Label: c.axis},
		Marks: append(bands, lines...),
	}, bands != nil
}

// drawCourse gives each grouping a panel, on one scale.
func (d *draft) drawCourse(s *document.Section, c course, groups []grouping) {
	f, reading := figure.Figure{SameY: true}, c.meaning
	for _, g := range groups {
		p, banded := c.panel(g, d.design.DurationDays)
		if p == nil {
			continue
		}
		if f.Panels = append(f.Panels, *p); banded {
			reading = fmt.Sprintf("%s A line is the mean over %s, and its band the mean's 95%% interval.", c.meaning, d.units())
			if len(g.arms) > 1 {
				reading += " Bands may overlap where a paired test still finds a difference."
			}
		}
	}
	if f.Panels == nil {
		s.Lack("%s is not drawn, since no run has any: no Golem lived to make a forecast that was scored.", c.title)
		return
	}
	s.Draw(c.name, c.title+" over time", reading, f)
}

func (d *draft) courses(groups []grouping) {
	s := d.Section("Equity and skill")
	d.drawCourse(s, equity, groups)
	d.drawCourse(s, fitness, groups)
}

// againstControl pairs each of the plan's other arms with its first.
func (d *draft) againstControl() (groups []grouping) {
	all := d.arms(d.Manifest.Arms)
	for _, a := range all[1:] {
		groups = append(groups, grouping{"", []arm{all[0], a}})
	}
	return groups
}
