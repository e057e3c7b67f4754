package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

// mostProfiles is the number of keys that each get a row of panels.
const mostProfiles = 3

// profiles sets each cell's figures against the values of the keys that matter most.
func (s subject) profiles(section *document.Section) {
	places := s.axesByInfluence()
	if len(places) == 0 {
		section.Lack("Every key has one value, so there is nothing to set the results against.")
		return
	}
	var f figure.Figure
	reading := "Each dot is a cell."
	for _, place := range places[:min(len(places), mostProfiles)] {
		for _, metric := range s.moneyMetrics() {
			f.Panels = append(f.Panels, s.profile(place, metric, len(places) == 1))
		}
	}
	if len(places) == 1 {
		reading += " A line through it is its 95% interval."
	} else {
		reading += " The scatter at one value comes from the other keys, and from luck."
	}
	if len(places) > mostProfiles {
		reading += fmt.Sprintf(" These are the %d keys that matter most.", mostProfiles)
	}
	if len(s.Cells) > mostPoints {
		reading += fmt.Sprintf(" About %d of the %d cells are drawn.", mostPoints, len(s.Cells))
	}
	section.Draw(s.fileName("profiles"), s.title+", key by key", reading, f)
}

func (s subject) profile(place int, metric thesis.Dimension, alone bool) figure.Panel {
	axis := s.Axes[place]
	p := figure.Panel{Title: s.labelOf(metric), X: figure.Axis{Label: axis.Key, Names: axis.Values}, Y: figure.Axis{Label: capitalised(measure.Of(metric).Unit)}}
	position := func(value string) float64 { return float64(slices.Index(axis.Values, value)) }
	if r := axis.Range; r != nil {
		p.X.Log = r.Log
		position = func(value string) float64 {
			// A sampled value is a number that the sweep wrote.
			x, _ := strconv.ParseFloat(value, 64)
			return x
		}
	}
	p.Add(figure.Level(0))
	for i, cell := range s.Cells {
		// The golden ratio spreads the cells that are kept over every key of a grid.
		_, luck := math.Modf(float64(i) * math.Phi)
		found, x := s.in(cell, metric), position(cell.Values[place])
		if found.value == nil || luck*float64(len(s.Cells)) >= mostPoints {
			continue
		}
		dot := figure.Dot{At: figure.At(x, *found.value), Colour: s.colour, Shape: figure.Speck}
		if alone && len(s.Cells) <= mostLevels {
			dot.Shape = figure.Disc
		}
		if alone && found.ci95 != nil {
			p.Add(figure.Line{Points: []figure.Point{{X: x, Y: found.ci95[0]}, {X: x, Y: found.ci95[1]}}, Colour: s.colour, Width: 1})
		}
		p.Add(dot)
	}
	return p
}
