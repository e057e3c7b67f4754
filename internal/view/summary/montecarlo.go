package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/internal/study/montecarlo"
)

// MonteCarlo prints how a run stood up to faulty execution, without the warnings.
func MonteCarlo(w io.Writer, r montecarlo.Result) error {
	var p page
	p.paragraph("%s", Robustness(r))
	if r.Iterations == 0 {
		return p.flush(w)
	}
	p.paragraph("%s", Disturbance(r))

	p.WriteByte('\n')
	p.table("lrrrrrrrr", [][]string{
		{"", "Backtest", "Mean", "Std", "P5", "P25", "Median", "P75", "P95"},
		spreadRow("Sharpe ratio", r.Sharpe, Number),
		spreadRow("Drawdown", r.MaxDrawdown, FinePercent),
		spreadRow("Net profit (USDC)", r.Pnl, Number),
	})
	if r.Sharpe.Reason != "" {
		p.note("Of the Sharpe ratio, " + r.Sharpe.Reason + ".")
	}
	p.paragraph("The gate: P95 at most %d times the backtest's drawdown", montecarlo.GateMultiple)
	p.table("lrrrl", [][]string{
		{"", "Backtest", "P95", "Times", ""},
		drawdownGateRow("After all costs", r.Gate),
		drawdownGateRow("Before running costs", r.BeforeRunningCosts),
	})
	return p.flush(w)
}

// Disturbance says what was done to a run.
func Disturbance(r montecarlo.Result) string {
	loop := "The run's " + Count(r.Trades, "trade") + " stood as decided (open loop)"
	if r.Config.ClosedLoop {
		loop = "The Golems were simulated again, and reacted (closed loop)"
	}
	return fmt.Sprintf("%s, in %s with %s.", loop, Count(r.Iterations, "iteration"), faults(r.Config))
}

// Robustness says whether the run passed the gate.
func Robustness(r montecarlo.Result) string {
	if r.PassesRobustnessGate == nil {
		return fmt.Sprintf("The robustness of %s cannot be judged, since %s.", r.RunID, r.Reason)
	}
	return fmt.Sprintf("The run %s %s the robustness gate: in 95%% of iterations its drawdown is at most %s, against %s in the backtest.",
		r.RunID, passesOrFails(r.Gate), FinePercent(r.MonteCarloP95Drawdown), FinePercent(&r.BacktestDrawdown))
}

func passesOrFails(g montecarlo.Gate) string {
	if g.Passes() {
		return "passes"
	}
	return "fails"
}

func faults(c montecarlo.Config) string {
	var on []string
	if c.SkipProbability > 0 {
		on = append(on, FinePercent(&c.SkipProbability)+" of orders skipped")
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
	switch last := len(on) - 1; last {
	case -1:
		return "no fault"
	case 0:
		return on[0]
	default:
		return strings.Join(on[:last], ", ") + " and " + on[last]
	}
}

func spreadRow(label string, d montecarlo.Distribution, show func(*float64) string) []string {
	row := []string{label}
	for _, x := range []*float64{d.Backtest, d.Mean, d.Std, d.P5, d.P25, d.Median, d.P75, d.P95} {
		row = append(row, show(x))
	}
	return row
}

func drawdownGateRow(label string, g montecarlo.Gate) []string {
	times, verdict := undefined, "not testable"
	if g.PassesRobustnessGate != nil {
		times, verdict = Number(new(*g.MonteCarloP95Drawdown/g.BacktestDrawdown)), passesOrFails(g)
	}
	return []string{label, FinePercent(&g.BacktestDrawdown), FinePercent(g.MonteCarloP95Drawdown), times, verdict}
}
