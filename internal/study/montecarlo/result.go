// Package montecarlo asks how much a run owes to perfect execution. It repeats
// the run with orders that are skipped, slip, fill elsewhere in their tick or pay
// other gas, and describes the spread of what comes out.
//
// In the open loop the run's decisions stand, whatever befalls them. In the
// closed loop the Golems are simulated again, and react.
//
// Each order takes the same draws whichever faults are on, so one can be switched off without moving the others.
// With all off, the open loop repeats the run's daily returns to rounding.
//
// Bardo's designers put the gate on the 5th percentile of drawdown. Drawdown is positive here, so that would be the mild tail, and
// the gate is on the 95th. They also shuffle the trades within a tick. A seat has one order at a time, so each
// fill moves among the market's own trades instead. On a tape with one row a tick, the backtest fills at that row's close,
// and a moved fill is on average earlier.
package montecarlo

// Result describes the iterations of one run. Drawdowns are shares of peak equity.
type Result struct {
	RunID string `json:"runId"`
	// RunDigest is that of the undisturbed run, as in runs.jsonl.
	RunDigest  string `json:"runDigest"`
	Config     Config `json:"config"`
	Iterations int    `json:"iterations"`
	// Trades counts the undisturbed run's.
	Trades int64 `json:"trades"`

	// Sharpe is annualised, and Pnl is in USDC after all costs.
	Sharpe      Distribution `json:"sharpe"`
	MaxDrawdown Distribution `json:"maxDrawdown"`
	Pnl         Distribution `json:"pnl"`

	Gate
	// BeforeRunningCosts is the same gate on the equity that trading alone would
	// leave. Running costs deepen every drawdown alike, and so can hide fragility.
	BeforeRunningCosts Gate `json:"beforeRunningCosts"`

	Warnings []string `json:"warnings"`
}

// Gate passes when the 95th percentile of the drawdown is at most GateMultiple
// times the undisturbed run's.
type Gate struct {
	PassesRobustnessGate  *bool    `json:"passesRobustnessGate"`
	BacktestDrawdown      float64  `json:"backtestDrawdown"`
	MonteCarloP95Drawdown *float64 `json:"monteCarloP95Drawdown"`
	// Reason says why a field is nil.
	Reason string `json:"reason,omitempty"`
}

// GateMultiple is how many times deeper than the backtest's a drawdown may go.
const GateMultiple = 2

// Distribution describes one figure over the iterations.
type Distribution struct {
	// Backtest is the figure of the undisturbed run.
	Backtest *float64 `json:"backtest"`
	// Iterations counts those in which the figure is defined.
	Iterations int        `json:"iterations"`
	Mean       *float64   `json:"mean"`
	Std        *float64   `json:"std"`
	P5         *float64   `json:"p5"`
	P25        *float64   `json:"p25"`
	Median     *float64   `json:"median"`
	P75        *float64   `json:"p75"`
	P95        *float64   `json:"p95"`
	Histogram  *Histogram `json:"histogram"`
	// Reason says why a field is nil.
	Reason string `json:"reason,omitempty"`
}

// Histogram counts the iterations in bins of equal width, from the least value
// to the greatest. If those are equal there is one bin.
type Histogram struct {
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Counts []int   `json:"counts"`
}
