package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

// finding is one row of a forest plot.
type finding struct {
	name, note  string
	value       *float64
	ci95        *analysis.Interval
	significant bool
	colour      figure.Colour
}

// forest sets findings against a line at no effect, and shades what is too small to matter.
func forest(title, axis string, negligible float64, rows []finding) figure.Panel {
	p := figure.Panel{Title: title, X: figure.Axis{Label: axis, Include: []float64{0}}}
	if negligible > 0 {
		p.Add(figure.Box(figure.At(-negligible, math.Inf(-1)), figure.At(negligible, math.Inf(1)), figure.Faint))
	}
	p.Add(figure.Upright(0))
	for i, row := range rows {
		y, colour := float64(i), cmp.Or(row.colour, figure.Ink)
		if row.value == nil {
			row.note = "no test"
		}
		p.Y.Names, p.Notes = append(p.Y.Names, row.name), append(p.Notes, row.note)
		if row.ci95 != nil {
			p.Add(figure.Line{Points: []figure.Point{{X: row.ci95[0], Y: y}, {X: row.ci95[1], Y: y}}, Colour: colour})
		}
		if row.value != nil {
			dot := figure.Dot{At: figure.At(*row.value, y), Colour: colour, Shape: figure.Ring}
			if row.significant {
				dot.Shape = figure.Disc
			}
			p.Add(dot)
		}
	}
	return p
}

func anyValue(rows []finding) bool {
	return slices.ContainsFunc(rows, func(row finding) bool { return row.value != nil })
}

func anyEffect(rows []finding) bool {
	return slices.ContainsFunc(rows, func(row finding) bool { return row.value != nil && *row.value != 0 })
}

// sized is an effect as d_z, turned so that more is better.
func sized(name string, e thesis.Effect, lowerIsBetter bool) finding {
	if e = printable(e); lowerIsBetter && e.CohenD != nil {
		e.CohenD, e.CI95 = new(-*e.CohenD), &analysis.Interval{-e.CI95[1], -e.CI95[0]}
	}
	return finding{name: name, value: e.CohenD, ci95: e.CI95, significant: e.Significant}
}

// measured is an effect in its own units.
func measured(name string, e thesis.Effect) finding {
	return finding{name: name, note: signed(e.Delta).Text, value: e.Delta, ci95: e.DeltaCI95, significant: e.Significant}
}

// contender is one panel of effect sizes.
type contender struct {
	title string
	rows  []finding
}

func contest(title string, c thesis.Contest) contender {
	panel := contender{title: title}
	for _, comparison := range c.Comparisons {
		row := sized(measure.Of(comparison.Metric).Label, effectOf(comparison), comparison.LowerIsBetter)
		row.note = outcome(comparison)
		panel.rows = append(panel.rows, row)
	}
	return panel
}

// squeezeFrom is the effect size beyond which a plain axis would hide the small ones.
const squeezeFrom = 8

// effectSizes draws panels of d_z on one scale, where right is better for the named side.
func (d *draft) effectSizes(s *document.Section, name, title, favoured string, panels ...contender) {
	var all []finding
	for _, panel := range panels {
		all = append(all, panel.rows...)
	}
	if !anyValue(all) {
		s.Lack("%s: there is nothing to draw. An effect size needs %d or more %s that differ.", title, thesis.FewestUnits, d.units())
		return
	}
	f := figure.Figure{SameX: true}
	squeezed := slices.ContainsFunc(all, func(row finding) bool { return row.value != nil && math.Abs(*row.value) > squeezeFrom })
	for _, panel := range panels {
		p := forest(panel.title, "Effect size (d_z); right favours "+favoured, d.design.MinimumEffectSize, panel.rows)
		p.X.Squeezed = squeezed
		f.Panels = append(f.Panels, p)
	}
	reading := fmt.Sprintf("An effect is in standard deviations of the paired difference. A line is its 95%% interval, and a filled dot is significant after adjustment. Effects in the grey band, under %g, are too small to matter. "+
		"For stale rules and ticks to adapt, where lower is better, the sign is turned.", d.design.MinimumEffectSize)
	if squeezed {
		reading += " The axis is squeezed away from 0."
	}
	s.Draw(name, title, reading, f)
}
