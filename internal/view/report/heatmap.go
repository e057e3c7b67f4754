package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

// The ends of ColorBrewer's purple-orange scale, which is safe for the colour-blind.
const (
	gain    figure.Colour = 0x542788
	loss    figure.Colour = 0xB35806
	neutral figure.Colour = 0xF2F2F2
)

// mostLevels is as many values of a key as a map has room for.
const mostLevels = 40

// tile is one square of a map.
type tile struct {
	// value is nil if no cell there has one.
	value *float64
	text  string
}

// mapAxes returns the places of the two keys that matter most, in the order given.
func (s subject) mapAxes() (down, across int) {
	places := s.axesByInfluence()
	return min(places[0], places[1]), max(places[0], places[1])
}

func (s subject) mappable() bool {
	if s.Sampled || len(s.axesByInfluence()) < 2 {
		return false
	}
	down, across := s.mapAxes()
	return max(len(s.Axes[down].Values), len(s.Axes[across].Values)) <= mostLevels
}

func (s subject) heatMaps(section *document.Section) {
	_, across := s.mapAxes()
	f := figure.Figure{Three: len(s.Axes[across].Values) <= 4}
	if s.isContest() {
		p := s.heatMap("Verdict (measures won–lost)", 2, s.verdictTile)
		p.Legend = figure.Legend{shade("Supported", 1), shade("Inconclusive", 0), shade("Refuted", -1)}
		f.Panels = append(f.Panels, p)
	}
	for _, metric := range s.moneyMetrics() {
		f.Panels = append(f.Panels, s.heatMap(axisOf(metric), 0, func(cells []thesis.CellFindings) tile { return s.meanTile(cells, metric) }))
	}
	reading := "Purple is above 0 and orange below; the darker, the further."
	if s.isContest() {
		reading = "Purple favours mortals, and orange immortals. A weak verdict is paler."
	}
	if len(s.axesByInfluence()) > 2 {
		reading += " Each square is a mean over the keys that are not shown, which move the result less."
	} else if s.isContest() {
		reading += " A star marks a difference that is significant after adjusting for all the cells."
	}
	section.Draw(s.fileName("heatmap"), s.title+", over the grid", reading, f)
}

var verdictScores = map[thesis.Verdict]float64{thesis.Supported: 2, thesis.WeaklySupported: 1, thesis.WeaklyRefuted: -1, thesis.Refuted: -2}

func (s subject) verdictTile(cells []thesis.CellFindings) tile {
	var score, wins, losses float64
	for _, cell := range cells {
		v := cell.Verdict(s.name)
		score, wins, losses = score+verdictScores[v.Verdict], wins+float64(v.Wins), losses+float64(v.Losses)
	}
	n := float64(len(cells))
	return tile{new(score / n), fmt.Sprintf("%.2g–%.2g", wins/n, losses/n)}
}

func (s subject) meanTile(cells []thesis.CellFindings, metric thesis.Dimension) tile {
	var sum, n float64
	for _, cell := range cells {
		if x := s.in(cell, metric).value; x != nil {
			sum, n = sum+*x, n+1
		}
	}
	if n == 0 {
		return tile{text: undefined}
	}
	t := tile{new(sum / n), signed(new(sum / n)).Text}
	if len(cells) == 1 && s.in(cells[0], metric).significant {
		t.text += "*"
	}
	return t
}

// heat is the colour of a share of the way from 0 to either end of the scale.
func heat(share float64) figure.Colour {
	if share < 0 {
		return neutral.Towards(loss, -share)
	}
	return neutral.Towards(gain, share)
}

func shade(name string, share float64) figure.Key {
	return figure.Key{Name: name, Sample: figure.Area{Colour: heat(share)}}
}

// heatMap's colours are darkest at ±reach, or if that is 0 at the largest value.
func (s subject) heatMap(title string, reach float64, fill func([]thesis.CellFindings) tile) figure.Panel {
	down, across := s.mapAxes()
	rows, columns := s.Axes[down].Values, s.Axes[across].Values
	cells := make([][]thesis.CellFindings, len(rows)*len(columns))
	for _, cell := range s.Cells {
		square := slices.Index(rows, cell.Values[down])*len(columns) + slices.Index(columns, cell.Values[across])
		cells[square] = append(cells[square], cell)
	}
	tiles, low, high := make([]tile, len(cells)), 0.0, 0.0
	for square := range cells {
		if tiles[square] = fill(cells[square]); tiles[square].value != nil {
			low, high = min(low, *tiles[square].value), max(high, *tiles[square].value)
		}
	}
	p := figure.Panel{
		Title: title, RowHeight: max(14, min(40, 130/float64(len(rows)))),
		X: figure.Axis{Label: s.Axes[across].Key, Names: columns}, Y: figure.Axis{Label: s.Axes[down].Key, Names: rows},
	}
	if reach == 0 {
		reach = max(-low, high, math.SmallestNonzeroFloat64)
		for _, end := range slices.Compact([]float64{high, 0, low}) {
			p.Legend = append(p.Legend, shade(signed(&end).Text, end/reach))
		}
	}
	for square, t := range tiles {
		x, y, ink := float64(square%len(columns)), float64(square/len(columns)), figure.Ink
		from, to := figure.At(x-0.49, y-0.48), figure.At(x+0.49, y+0.48)
		if t.value != nil {
			share := *t.value / reach
			if p.Add(figure.Box(from, to, heat(share))); share > 0.65 || share < -0.8 {
				ink = figure.White
			}
		}
		p.Add(figure.Label{From: from, To: to, Text: t.text, Colour: ink})
	}
	return p
}
