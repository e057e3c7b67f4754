package main

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

func seatProfit(r record.Run) float64 { return netProfit(r) / float64(r.Counts.Seats) }

func diversity(r record.Run) float64 {
	var days []float64
	for _, day := range r.DailyDiversity {
		if day != nil {
			days = append(days, *day)
		}
	}
	return stat.Mean(days, nil)
}

// crowd takes each contrast of the four arms within a market. The first cell is alone, and the second shared.
func crowd(l *lab) string {
	r := l.simulate("crowd", "sweep experiments/crowd.yaml")
	t := table{{"", "Profit alone", "Profit shared", "Diversity alone", "Diversity shared"}}
	for _, contrast := range []struct {
		label   string
		weights map[record.Arm]float64
	}{
		{"Mean", map[record.Arm]float64{"2": 0.25, "4": 0.25, "6": 0.25, "7": 0.25}},
		{"Mortality adds", map[record.Arm]float64{"2": -0.5, "4": 0.5, "6": -0.5, "7": 0.5}},
		{"Memory adds", map[record.Arm]float64{"2": -0.5, "4": -0.5, "6": 0.5, "7": 0.5}},
	} {
		effect := func(cell int, measure func(record.Run) float64, scale float64, decimals int) string {
			markets := make([]float64, r.Manifest.Config.Repetitions)
			for _, position := range r.Manifest.Layout().Cell(cell) {
				run := must(r.Run(position))
				markets[run.RepetitionIndex] += contrast.weights[run.Arm] * measure(run)
			}
			test := must(analysis.PairedT(markets, make([]float64, len(markets))))
			return within(test.Mean, test.CI95, scale, decimals)
		}
		t.row(contrast.label, effect(0, seatProfit, 1, 0), effect(1, seatProfit, 1, 0), effect(0, diversity, 100, 1), effect(1, diversity, 100, 1))
	}
	return t.markdown()
}

var aloneLine, sharedLine = figure.Line{Colour: figure.Grey, Dashed: true}, figure.Line{Colour: 0x542788}

func capacityCurves(l *lab) string {
	const design = "sweep experiments/capacity.yaml"
	return figure.Figure{
		Heading: "What each Golem makes from one edge, after all costs", Notes: []string{"An upright line is the 95% interval of the gap between the two curves."},
		Legend: figure.Legend{{Name: "Each as if alone", Sample: aloneLine}, {Name: "In one shared pool", Sample: sharedLine}},
		Panels: []figure.Panel{
			capacityCurve(l.simulate("capacity", design), fullBardo, "Full Bardo"),
			capacityCurve(l.simulate("capacity-baseline", design+" --arm 0 --repetitions 24"), baseline, "Baseline"),
		},
	}.SVG(figure.Wide)
}

// capacityCurve needs the cells to go by size, each alone and then shared.
func capacityCurve(r *results.Result, arm record.Arm, name string) figure.Panel {
	p := figure.Panel{
		Title: fmt.Sprintf("%s, on %d markets", name, r.Manifest.Config.Repetitions),
		X:     figure.Axis{Label: "Golems", Log: true}, Y: figure.Axis{Label: "Profit a Golem, USDC"}, Marks: []figure.Mark{figure.Level(0)},
	}
	alone, shared := aloneLine, sharedLine
	for cell := 0; cell < len(r.Manifest.Sweep.Cells); cell += 2 {
		own, rival := sideOf(r, must(r.Cell(cell+1)), arm), sideOf(r, must(r.Cell(cell)), arm)
		seats, without := float64(own.runs[0].Counts.Seats), rival.mean(seatProfit)
		at := figure.At(seats, own.mean(seatProfit))
		alone.Points, shared.Points = append(alone.Points, figure.At(seats, without)), append(shared.Points, at)
		p.Add(figure.Dot{At: at, Colour: shared.Colour})
		if loss := own.against(rival).Net.CI95; loss != nil {
			p.Add(figure.Line{Colour: shared.Colour, Points: []figure.Point{figure.At(seats, without+loss[0]/seats), figure.At(seats, without+loss[1]/seats)}})
		}
	}
	p.Add(alone, shared)
	return p
}
