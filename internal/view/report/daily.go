package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

// mostPoints is as many as a line of a panel's width can show.
const mostPoints = 400

// daily is a figure that a run has for each day.
type daily struct {
	name, title, axis, gapAxis, meaning string
	// level formats one value for a sentence.
	level string
	// No value lies outside floor and ceiling, and so neither does a band.
	floor, ceiling float64
	// read gives a value for each day from 0, the start.
	read func(*record.Run) []*float64
}

var equity = daily{
	name: "equity-in-pairs", title: "Equity", axis: "Equity (% of the start)", gapAxis: "Gap (% of the start)", level: "%.4g%% of the start", ceiling: math.Inf(1),
	meaning: "Equity is all the seats' money, net of every cost.",
	read: func(run *record.Run) []*float64 {
		levels := []*float64{new(100.0)}
		for day, r := range run.DailyReturns {
			levels = append(levels, new(*levels[day]*(1+r)))
		}
		return levels
	},
}

var fitness = daily{
	name: "fitness", title: "Forecast skill", axis: "Fitness (0 to 1)", gapAxis: "Gap in fitness (0 to 1)", level: "%.3g", ceiling: 1,
	meaning: "Fitness is how well the day's forecasts came true.",
	read:    func(run *record.Run) []*float64 { return append([]*float64{nil}, run.DailyFitness...) },
}

// trace is an arm's mean over time, and the band about it. Both are empty if it has none.
func (c daily) trace(a arm, days float64) (mean, band []figure.Point) {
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
			low, high, banded = max(e.ci95[0], c.floor), min(e.ci95[1], c.ceiling), true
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

// plot adds an arm's mean and band, with the band under every line.
func plot(p *figure.Panel, a arm, mean, band []figure.Point) {
	if band != nil {
		p.Marks = slices.Insert(p.Marks, 0, figure.Mark(figure.Area{Points: band, Colour: a.colour, Sheer: true}))
	}
	if len(mean) == 1 {
		p.Add(figure.Dot{At: mean[0], Colour: a.colour})
	} else if len(mean) > 1 {
		p.Add(a.line(mean))
	}
}

func timeAxis(days float64) figure.Axis {
	return figure.Axis{Label: "Time (days)", Include: []float64{0, days}}
}

// drawDaily gives each grouping a panel, on one scale.
func (d *draft) drawDaily(s *document.Section, c daily, groups []grouping) {
	f, reading := figure.Figure{SameY: true}, c.meaning
	var drawn []figure.Point
	pairs := ""
	for _, g := range groups {
		p := figure.Panel{Title: g.title, X: timeAxis(d.design.DurationDays), Y: figure.Axis{Label: c.axis}}
		for _, a := range g.arms {
			mean, band := c.trace(a, d.design.DurationDays)
			plot(&p, a, mean, band)
			if drawn = append(drawn, mean...); band != nil {
				reading = fmt.Sprintf("%s A line is the mean over %s, and its band the mean's 95%% interval.", c.meaning, d.units())
			}
			if len(g.arms) > 1 {
				p.Legend, pairs = append(p.Legend, figure.Key{Name: a.name, Sample: a.line(nil)}), ", in pairs"
			}
		}
		if p.Marks != nil {
			f.Panels = append(f.Panels, p)
		}
	}
	switch {
	case drawn == nil:
		s.Lack("%s is not drawn, since no run has a day of it.", c.title)
	case !slices.ContainsFunc(drawn, func(p figure.Point) bool { return p.Y != drawn[0].Y }):
		s.Lack("%s is not drawn, since it was %s throughout.", c.title, fmt.Sprintf(c.level, drawn[0].Y))
	default:
		s.Draw(c.name, c.title+" over time"+pairs, reading, f)
	}
}

func (d *draft) dailyFigures(s *document.Section, arms []arm, groups []grouping) {
	d.capture(s, arms)
	d.persistence(s, arms)
	d.drawDaily(s, equity, groups)
	d.drawDaily(s, fitness, groups)
}

// gaps takes the luck of the market out of the daily figures of two arms, by pairing their runs.
func (d *draft) gaps(s *document.Section, first, second arm) {
	var f figure.Figure
	for _, c := range [...]daily{equity, fitness} {
		read := c.read
		c.floor = -c.ceiling
		c.read = func(run *record.Run) []*float64 {
			gap, other := read(run), read(&second.runs[run.RepetitionIndex])
			for day, x := range gap {
				if gap[day] = nil; x != nil && day < len(other) && other[day] != nil {
					gap[day] = new(*x - *other[day])
				}
			}
			return gap
		}
		// Without a band, a gap says no more than the lines that it is between.
		if mean, band := c.trace(first, d.design.DurationDays); band != nil {
			p := figure.Panel{Title: c.title, X: timeAxis(d.design.DurationDays), Y: figure.Axis{Label: c.gapAxis, Include: []float64{0}}, Marks: []figure.Mark{figure.Level(0)}}
			plot(&p, first, mean, band)
			f.Panels = append(f.Panels, p)
		}
	}
	if f.Panels != nil {
		s.Draw("gaps", first.name+" less "+second.name+", day by day",
			"The two meet the same markets, so their gap is known far better than either arm's own level. Above 0 favours mortals, and the band is a 95% interval for each day alone.", f)
	}
}
