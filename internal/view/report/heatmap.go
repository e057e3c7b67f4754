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

// mostLevels is as many values of a key as a map has room for, and mostLabelled as many columns as are given their figures.
const mostLevels, mostLabelled = 40, 12

// tile is one square of a map.
type tile struct {
	// value is nil if no cell there has one.
	value *float64
	text  string
}

// mapAxes returns the places of the two keys that matter most. A page has more room down than across.
func (s subject) mapAxes() (down, across int) {
	places := s.axesByInfluence()
	down, across = min(places[0], places[1]), max(places[0], places[1])
	if len(s.Axes[across].Values) > len(s.Axes[down].Values) {
		return across, down
	}
	return down, across
}

func (s subject) mappable() bool {
	if s.Sampled || len(s.axesByInfluence()) < 2 {
		return false
	}
	down, across := s.mapAxes()
	return max(len(s.Axes[down].Values), len(s.Axes[across].Values)) <= mostLevels
}

func (s subject) heatMaps(section *document.Section) {
	var f figure.Figure
	if s.isContest() {
		verdicts := figure.Legend{shade("Supported", 1), shade("Inconclusive", 0), shade("Refuted", -1)}
		money := figure.Legend{shade("Better", 1), shade("Cheaper", 0.5), shade("Neither", 0), shade("Worse", -1)}
		f.Panels = append(s.heatMap("Money verdict", 2, money, s.moneyTile), s.heatMap("Tally (measures won–lost)", 2, verdicts, s.verdictTile)...)
	}
	for _, metric := range s.moneyMetrics() {
		f.Panels = append(f.Panels, s.heatMap(s.axisOf(metric), 0, nil, func(cells []thesis.CellFindings) tile { return s.meanTile(cells, metric) })...)
	}
	reading := "Purple is above 0 and orange below; the darker, the further."
	if s.isContest() {
		reading = "A difference between the two arms says nothing of whether either made money. Purple favours mortals, and orange immortals. A weak verdict is paler."
	}
	if _, across := s.mapAxes(); len(s.Axes[across].Values) > mostLabelled {
		reading += " The squares are too many to hold their figures, which cells.csv has."
	}
	if len(s.axesByInfluence()) > 2 {
		reading += " Each square is a mean over the keys that are not shown, which move the result less."
	} else if s.isContest() {
		reading += " A star marks a difference that is significant after adjusting for all the cells."
	}
	section.Draw(s.fileName("heatmap"), s.title+", over the grid", reading, f)
}

// levels draws each arm's own profit, which a difference does not show.
func (s subject) levels(section *document.Section) {
	var f figure.Figure
	own, reach := armSubjects(s.Sweep), math.SmallestNonzeroFloat64
	for _, a := range own {
		for _, cell := range s.Cells {
			reach = max(reach, math.Abs(*a.in(cell, thesis.CumulativePnl).value))
		}
	}
	for _, a := range slices.Backward(own) {
		title := a.title + ": " + a.axisOf(thesis.CumulativePnl)
		if s.mappable() {
			f.Panels = append(f.Panels, s.heatMap(title, reach, nil, func(cells []thesis.CellFindings) tile { return a.meanTile(cells, thesis.CumulativePnl) })...)
		} else if places := s.axesByInfluence(); len(places) > 0 {
			p := a.profile(places[0], thesis.CumulativePnl, len(places) == 1)
			p.Title, f.SameY = a.title+": profit", true
			f.Panels = append(f.Panels, p)
		}
	}
	reading := "Each dot is a cell, and a line through it a 95% interval. Holding cash makes 0."
	if s.mappable() {
		f.Legend, reading = figure.Legend{shade("Makes money", 1), shade("Holding cash", 0), shade("Loses money", -1)}, "All the arms are on one scale of colour, and a square is the mean of the cells there."
	}
	if f.Panels != nil {
		section.Draw("levels", "What each arm itself made, after all costs", reading, f)
	}
}

var moneyScores = map[thesis.MoneyVerdict]float64{thesis.MoneyBetter: 2, thesis.MoneyCheaper: 1, thesis.MoneyWorse: -2}

func (s subject) moneyTile(cells []thesis.CellFindings) tile {
	t := tile{new(0.0), string(cells[0].Money.On(s.name).Verdict)}
	for _, cell := range cells {
		verdict := cell.Money.On(s.name).Verdict
		if *t.value += moneyScores[verdict] / float64(len(cells)); string(verdict) != t.text {
			t.text = "mixed"
		}
	}
	return t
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
// Columns that would leave their figures no room go on in another panel.
func (s subject) heatMap(title string, reach float64, legend figure.Legend, fill func([]thesis.CellFindings) tile) (parts []figure.Panel) {
	down, across := s.mapAxes()
	rows, columns := s.Axes[down].Values, s.Axes[across].Values
	cells := make([][]thesis.CellFindings, len(rows)*len(columns))
	for _, cell := range s.Cells {
		square := slices.Index(rows, cell.Values[down])*len(columns) + slices.Index(columns, cell.Values[across])
		cells[square] = append(cells[square], cell)
	}
	tiles, texts, low, high := make([]tile, len(cells)), make([]string, len(cells)), 0.0, 0.0
	for square := range cells {
		if tiles[square] = fill(cells[square]); tiles[square].value != nil {
			low, high = min(low, *tiles[square].value), max(high, *tiles[square].value)
		}
		texts[square] = tiles[square].text
	}
	p := figure.Panel{
		Title: title, Legend: legend, RowHeight: mapRowHeight(len(rows)),
		X: figure.Axis{Label: s.Axes[across].Key}, Y: figure.Axis{Label: s.Axes[down].Key, Names: rows},
	}
	if reach == 0 {
		reach = max(-low, high, math.SmallestNonzeroFloat64)
		for _, end := range slices.Compact([]float64{high, 0, low}) {
			p.Legend = append(p.Legend, shade(signed(&end).Text, end/reach))
		}
	}
	labelled, each := len(columns) <= mostLabelled, len(columns)
	if labelled {
		pieces := (each-1)/p.ColumnsFor(texts) + 1
		each = (each-1)/pieces + 1
	}
	for first := 0; first < len(columns); first += each {
		part := p
		part.X.Names = columns[first:min(first+each, len(columns))]
		for square, t := range tiles {
			if x := square%len(columns) - first; x >= 0 && x < each {
				part.Add(t.marks(float64(x), float64(square/len(columns)), reach, labelled)...)
			}
		}
		parts, p.Title = append(parts, part), title+", continued"
	}
	return parts
}

func mapRowHeight(rows int) float64 { return max(14, min(40, 130/float64(rows))) }

func (t tile) marks(x, y, reach float64, labelled bool) (marks []figure.Mark) {
	label := figure.Label{From: figure.At(x-0.49, y-0.48), To: figure.At(x+0.49, y+0.48), Text: t.text, Colour: figure.Ink}
	if t.value != nil {
		share := *t.value / reach
		if marks = append(marks, figure.Box(label.From, label.To, heat(share))); share > 0.65 || share < -0.8 {
			label.Colour = figure.White
		}
	}
	if labelled {
		marks = append(marks, label)
	}
	return marks
}
