package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

// MonteCarlo tells how one run stood up to faulty execution. Only a page needs the manifest, which is that of the run's folder.
func MonteCarlo(m results.Manifest, r montecarlo.Result, detail Detail) *document.Document {
	d := &draft{Folder: Folder{Result: results.Result{Manifest: m}}, onPage: detail == Page, disturbed: &r, Document: &document.Document{Title: "Does this run survive faulty execution?"}}
	s := d.Section("")
	s.Lead(robustness(r))
	own := slices.DeleteFunc(slices.Clone(r.Warnings), func(warning string) bool { return slices.Contains(m.Warnings, warning) })
	if d.distributions(s, r, slices.Concat(m.Warnings, own)); d.onPage {
		d.Byline = fmt.Sprintf("Monte Carlo · %s · %s · %s", m.ExperimentID(), r.RunID, count(r.Iterations, "iteration"))
		d.provenance()
		d.define()
	}
	return d.Document
}

func robustness(r montecarlo.Result) string {
	if r.PassesRobustnessGate == nil {
		return fmt.Sprintf("The robustness of %s cannot be judged, since %s.", r.RunID, r.Reason)
	}
	verb := "fails"
	if r.Passes() {
		verb = "passes"
	}
	return fmt.Sprintf("The run %s %s the robustness gate: in 95%% of iterations its drawdown is at most %s, against %s in the backtest.",
		r.RunID, verb, finePercent(r.MonteCarloP95Drawdown), finePercent(&r.BacktestDrawdown))
}

func faults(c montecarlo.Config) string {
	var on []string
	if c.SkipProbability > 0 {
		on = append(on, finePercent(&c.SkipProbability).Text+" of orders skipped")
	}
	if c.MaxSlippageBps > 0 {
		on = append(on, fmt.Sprintf("slippage of up to %g bps", c.MaxSlippageBps))
	}
	if c.RandomizeOrder {
		on = append(on, "fills anywhere in their tick")
	}
	if c.PerturbGas {
		on = append(on, "uneven gas")
	}
	return cmp.Or(listed(on), "no fault")
}

// monteCarloBeside adds the test that the folder keeps, if it is of one of these runs.
func (d *draft) monteCarloBeside() {
	r, err := results.ReadBeside[montecarlo.Result](d.Dir, results.MonteCarloFile)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	s := d.Section("Faulty execution")
	switch {
	case err != nil:
		s.Lack("The Monte Carlo test is left out: %v. Run 'bardo montecarlo' again.", err)
	case !slices.ContainsFunc(d.Runs, func(run record.Run) bool { return run.RunID == r.RunID && run.Digest == r.RunDigest }):
		s.Lack("The Monte Carlo test is left out, since %s is about a run of other results.", results.MonteCarloFile)
	default:
		d.disturbed = &r
		s.Say("%s", robustness(r))
		d.distributions(s, r, r.Warnings)
	}
}

// spread is one figure of a run, over the iterations.
type spread struct {
	title, axis string
	scale       float64
	show        format
	montecarlo.Distribution
}

func (d *draft) distributions(s *document.Section, r montecarlo.Result, warnings []string) {
	if r.Iterations == 0 {
		s.Warn(warnings)
		return
	}
	loop := "The run's " + count(r.Trades, "trade") + " stood as decided (open loop)"
	if r.Config.ClosedLoop {
		loop = "The Golems were simulated again, and reacted (closed loop)"
	}
	s.Say("%s, in %s with %s.", loop, count(r.Iterations, "iteration"), faults(r.Config))
	figures := []spread{
		{"Drawdown", "Drawdown (% of peak equity)", 100, finePercent, r.MaxDrawdown},
		{"Net profit", "Net profit (USDC)", 1, number, r.Pnl},
		{"Sharpe ratio", "Sharpe ratio (annualised)", 1, number, r.Sharpe},
	}
	if d.onPage {
		histograms(s, figures)
	}
	s.Warn(warnings)

	t := s.Table("montecarlo", "The spread of the iterations", "Figure", "Backtest", "Mean", "Std", "P5", "P25", "Median", "P75", "P95")
	if t.Note = "Profit is in USDC."; r.Sharpe.Reason != "" {
		t.Note += " Of the Sharpe ratio, " + r.Sharpe.Reason + "."
	}
	for _, x := range figures {
		t.Row(x.title, x.show(x.Backtest), x.show(x.Mean), x.show(x.Std), x.show(x.P5), x.show(x.P25), x.show(x.Median), x.show(x.P75), x.show(x.P95))
	}
	t = s.Table("robustness", "The robustness gate", "Drawdown", "Backtest", "P95", "Times", "Result")
	t.Note = fmt.Sprintf("P95 may be at most %d times the backtest's. Running costs deepen every drawdown alike, and so can hide fragility.", montecarlo.GateMultiple)
	add := func(label string, g montecarlo.Gate) {
		var times *float64
		if g.PassesRobustnessGate != nil {
			times = new(*g.MonteCarloP95Drawdown / g.BacktestDrawdown)
		}
		t.Row(label, finePercent(&g.BacktestDrawdown), finePercent(g.MonteCarloP95Drawdown), number(times), passed(g.PassesRobustnessGate))
	}
	add("After all costs", r.Gate)
	add("Before running costs", r.BeforeRunningCosts)
}

func histograms(s *document.Section, figures []spread) {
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
