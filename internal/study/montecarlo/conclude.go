package montecarlo

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents"
)

// untestable says why no fault could tell anything about the run, or is empty.
func (b *Backtest) untestable() string {
	switch {
	case b.Counts.ClosedSeats == b.Counts.Seats:
		return "the run went bankrupt without any fault: every seat ran out of money"
	case b.Counts.Trades == 0:
		return "the run made no trade, so there is no execution to disturb"
	}
	return ""
}

// without is the result of a run that gets no iterations.
func (b *Backtest) without(c Config, reason string) Result {
	r := b.conclude(c, b.script.Course(), nil)
	for _, field := range []*string{&r.Sharpe.Reason, &r.MaxDrawdown.Reason, &r.Pnl.Reason, &r.Reason, &r.BeforeRunningCosts.Reason} {
		*field = reason
	}
	r.Warnings = []string{}
	return r
}

func (b *Backtest) conclude(c Config, backtest agents.Course, courses []agents.Course) Result {
	of := func(read func(*agents.Course) *float64) Distribution {
		var values []float64
		for i := range courses {
			if x := read(&courses[i]); x != nil {
				values = append(values, *x)
			}
		}
		return describe(read(&backtest), values)
	}
	r := Result{
		RunID: b.RunID, RunDigest: b.Digest, Config: c, Iterations: len(courses), Trades: b.Counts.Trades,
		Sharpe:      of(func(c *agents.Course) *float64 { return c.Sharpe }),
		MaxDrawdown: of(func(c *agents.Course) *float64 { return &c.MaxDrawdown }),
		Pnl:         of(func(c *agents.Course) *float64 { return &c.Pnl }),
	}
	r.Gate = gate(r.MaxDrawdown)
	r.BeforeRunningCosts = gate(of(func(c *agents.Course) *float64 { return &c.TradingDrawdown }))
	r.Warnings = r.warnings()
	return r
}

func gate(drawdown Distribution) Gate {
	g := Gate{BacktestDrawdown: *drawdown.Backtest, MonteCarloP95Drawdown: drawdown.P95}
	switch {
	case g.BacktestDrawdown == 0:
		g.Reason = "the backtest has no drawdown to take a multiple of"
	case GateMultiple*g.BacktestDrawdown >= 1:
		g.Reason = "the backtest lost half of its peak or more, and no drawdown can be twice that"
	case drawdown.P95 != nil:
		g.PassesRobustnessGate = new(*drawdown.P95 <= GateMultiple*g.BacktestDrawdown)
	}
	return g
}

// Passes reports whether the gate could be tested, and passed.
func (g Gate) Passes() bool { return g.PassesRobustnessGate != nil && *g.PassesRobustnessGate }

// fewIterations leave under five beyond the 95th percentile.
const fewIterations = 100

func (r *Result) warnings() []string {
	warnings := []string{}
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if r.Config.faultless() {
		warn("Every fault is off, so each iteration repeats the backtest.")
	}
	if r.Iterations < fewIterations {
		warn("The 95th percentile of fewer than %d iterations is a rough one.", fewIterations)
	}
	if r.Sharpe.Iterations > 0 && r.Sharpe.Iterations < r.Iterations {
		warn("The Sharpe ratio is defined in only %d of %d iterations.", r.Sharpe.Iterations, r.Iterations)
	}
	switch trading := r.BeforeRunningCosts; {
	case !r.Passes():
	case trading.PassesRobustnessGate != nil && !trading.Passes():
		warn("The gate passes only because running costs deepen the backtest's drawdown. Before them, it fails.")
	case trading.BacktestDrawdown < r.BacktestDrawdown/2:
		warn("Running costs make %.0f%% of the backtest's drawdown, so the gate is easy to pass. The gate before running costs says more.",
			100*(1-trading.BacktestDrawdown/r.BacktestDrawdown))
	}
	return warnings
}
