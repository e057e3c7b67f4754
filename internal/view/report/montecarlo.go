package report

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/internal/view/summary"
	"github.com/bardo-sim/bardo/record"
)

// MonteCarlo makes the document of a test of one run. The manifest is that of the run's folder.
func MonteCarlo(m results.Manifest, r montecarlo.Result) *document.Document {
	d := &draft{Folder: Folder{Manifest: m}, Document: &document.Document{
		Title:  "Does this run survive faulty execution?",
		Byline: fmt.Sprintf("Monte Carlo · %s · %s · %s", m.ExperimentID(), r.RunID, summary.Count(r.Iterations, "iteration")),
	}, disturbed: &r}
	s := d.Section("")
	s.Lead(summary.Robustness(r))
	distributions(s, r, slices.Concat(m.Warnings, r.Warnings))
	d.provenance()
	return d.Document
}

// monteCarloBeside adds the test that the folder keeps, if it is of one of these runs.
func (d *draft) monteCarloBeside() {
	r, err := results.ReadBeside[montecarlo.Result](d.Dir, montecarlo.File)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	s := d.Section("Faulty execution")
	switch {
	case err != nil:
		s.Lack("The Monte Carlo test is left out: %v. Run 'bardo montecarlo' again.", err)
	case !slices.ContainsFunc(d.Runs, func(run record.Run) bool { return run.RunID == r.RunID && run.Digest == r.RunDigest }):
		s.Lack("The Monte Carlo test is left out, since %s is about a run of other results.", montecarlo.File)
	default:
		d.disturbed = &r
		s.Say("%s", summary.Robustness(r))
		distributions(s, r, r.Warnings)
	}
}

func distributions(s *document.Section, r montecarlo.Result, warnings []string) {
	if r.Iterations == 0 {
		s.Warn(warnings)
		return
	}
	s.Say("%s", summary.Disturbance(r))
	figures := [...]struct {
		title, axis string
		scale       float64
		show        func(*float64) string
		montecarlo.Distribution
	}{
		{"Drawdown", "Drawdown (% of peak equity)", 100, summary.FinePercent, r.MaxDrawdown},
		{"Net profit", "Net profit (USDC)", 1, summary.Number, r.Pnl},
		{"Sharpe ratio", "Sharpe ratio (annualised)", 1, summary.Number, r.Sharpe},
	}
	f := figure.Figure{Three: true, Legend: []figure.Key{
		{Name: "Iterations", Sample: figure.Area{Colour: slate}}, {Name: "Backtest", Sample: backtestLine(0)}, {Name: "Worst 5% lie beyond", Sample: tailLine(0)},
	}}
	reading := "A backtest far from the bars owes its result to perfect execution."
	for i, x := range figures {
		if x.Histogram == nil || x.Histogram.Min == x.Histogram.Max {
			reading += fmt.Sprintf(" %s is not drawn, since it does not vary.", x.title)
			continue
		}
		p, tail := histogram(x.title, x.axis, *x.Histogram, x.scale), x.P5
		if i == 0 {
			tail = x.P95
		}
		if tail != nil {
			p.Add(tailLine(*tail * x.scale))
		}
		if x.Backtest != nil {
			p.Add(backtestLine(*x.Backtest * x.scale))
		}
		f.Panels = append(f.Panels, p)
	}
	if f.Panels == nil {
		s.Lack("Every iteration came out the same, so there is no distribution to draw.")
	} else {
		s.Draw("montecarlo", "The run under faults", reading, f)
	}
	s.Warn(warnings)

	t := s.Table("montecarlo", "The spread of the iterations", "Figure", "Backtest", "Mean", "Std", "P5", "P25", "Median", "P75", "P95")
	for _, x := range figures {
		var cells []document.Cell
		for _, value := range [...]*float64{x.Backtest, x.Mean, x.Std, x.P5, x.P25, x.Median, x.P75, x.P95} {
			cells = append(cells, shown(value, x.show))
		}
		t.Row(x.title, cells...)
	}
	t = s.Table("robustness", "The robustness gate", "Drawdown", "Backtest", "P95", "Result")
	t.Note = fmt.Sprintf("P95 may be at most %d times the backtest's. Running costs deepen every drawdown alike, and so can hide fragility.", montecarlo.GateMultiple)
	add := func(label string, g montecarlo.Gate) {
		t.Row(label, shown(&g.BacktestDrawdown, summary.FinePercent), shown(g.MonteCarloP95Drawdown, summary.FinePercent), judgement(summary.Passed(g.PassesRobustnessGate)))
	}
	add("After all costs", r.Gate)
	add("Before running costs", r.BeforeRunningCosts)
}

func backtestLine(x float64) figure.Line {
	return figure.Line{Points: figure.Upright(x).Points, Colour: figure.Ink}
}

func tailLine(x float64) figure.Line {
	return figure.Line{Points: figure.Upright(x).Points, Colour: dark, Dashed: true, Width: 1}
}

func histogram(title, axis string, h montecarlo.Histogram, scale float64) figure.Panel {
	edge := func(bin int) float64 { return scale * (h.Min + (h.Max-h.Min)*float64(bin)/float64(len(h.Counts))) }
	outline := []figure.Point{{X: edge(len(h.Counts))}, {X: edge(0)}}
	for bin, count := range h.Counts {
		outline = append(outline, figure.At(edge(bin), float64(count)), figure.At(edge(bin+1), float64(count)))
	}
	return figure.Panel{
		Title: title, X: figure.Axis{Label: axis}, Y: figure.Axis{Label: "Iterations", Whole: true},
		Marks: []figure.Mark{figure.Area{Points: outline, Colour: slate}},
	}
}
