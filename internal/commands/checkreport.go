package commands

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/market/anvil"
)

// checkReport is what check found.
type checkReport struct {
	Passed  bool    `json:"passed"`
	Failed  int     `json:"failed"`
	Forked  bool    `json:"forked"`
	Anvil   string  `json:"anvil"`
	PoolFee float64 `json:"poolFee"`
	// ProtocolFee is the largest share of the fee that a deployed pool took.
	ProtocolFee float64         `json:"protocolFee"`
	Errors      []figureErrors  `json:"errors"`
	Gas         []gasErrors     `json:"gas"`
	Actions     []checkedAction `json:"actions"`
}

type checkedAction struct {
	RunID   string `json:"runId"`
	GolemID string `json:"golemId"`
	Tick    int64  `json:"tick"`
	anvil.Result
}

// figureErrors sums up the absolute errors of one figure of one kind of action.
type figureErrors struct {
	Kind        string  `json:"kind"`
	Figure      string  `json:"figure"`
	Count       int     `json:"count"`
	MedianBp    float64 `json:"medianBp"`
	WorstBp     float64 `json:"worstBp"`
	ToleranceBp float64 `json:"toleranceBp"`
	Failed      int     `json:"failed"`

	all []float64
}

// gasErrors sums up the gas of one kind of action.
type gasErrors struct {
	Kind      string `json:"kind"`
	Simulated uint64 `json:"simulated"`
	Least     uint64 `json:"least"`
	Median    uint64 `json:"median"`
	Most      uint64 `json:"most"`
}

func (r *checkReport) add(action sampledAction, result anvil.Result) {
	r.Actions = append(r.Actions, checkedAction{action.runID, action.Event.GolemID, action.Event.Tick, result})
	r.ProtocolFee = max(r.ProtocolFee, result.ProtocolFee)
	if !result.Passed {
		r.Passed = false
		r.Failed++
	}
}

func (r *checkReport) summarise() {
	r.Errors, r.Gas = []figureErrors{}, []gasErrors{}
	for _, kind := range actionKinds {
		var simulated uint64
		var gas []uint64
		for _, action := range r.Actions {
			if action.Kind != kind || action.ExecutedGas == 0 {
				continue
			}
			simulated, gas = action.SimulatedGas, append(gas, action.ExecutedGas)
			for _, figure := range action.Figures {
				r.count(kind, figure)
			}
		}
		if slices.Sort(gas); len(gas) > 0 {
			r.Gas = append(r.Gas, gasErrors{kind, simulated, gas[0], gas[len(gas)/2], gas[len(gas)-1]})
		}
	}
	for i := range r.Errors {
		e := &r.Errors[i]
		slices.Sort(e.all)
		e.Count, e.MedianBp, e.WorstBp = len(e.all), e.all[len(e.all)/2], e.all[len(e.all)-1]
	}
}

func (r *checkReport) count(kind string, figure anvil.Figure) {
	i := slices.IndexFunc(r.Errors, func(e figureErrors) bool { return e.Kind == kind && e.Figure == figure.Name })
	if i < 0 {
		i, r.Errors = len(r.Errors), append(r.Errors, figureErrors{Kind: kind, Figure: figure.Name, ToleranceBp: figure.ToleranceBp})
	}
	r.Errors[i].all = append(r.Errors[i].all, math.Abs(figure.ErrorBp))
	if !figure.Passed {
		r.Errors[i].Failed++
	}
}

func (r *checkReport) write(w io.Writer) {
	where := fmt.Sprintf("a %.6g%% pool at the recorded price and liquidity", 100*r.PoolFee)
	if r.ProtocolFee > 0 {
		where += fmt.Sprintf(", whose protocol takes up to %.4g%% of the fee", 100*r.ProtocolFee)
	}
	if r.Forked {
		where = "forks of the real pool at the recorded blocks"
	}
	fmt.Fprintf(w, "Executed %d actions with %s, on %s.\n\n", len(r.Actions), r.Anvil, where)
	fmt.Fprintf(w, "%-15s %6s %11s %11s %8s %7s\n", "Error in bp", "count", "median", "worst", "allowed", "failed")
	for _, e := range r.Errors {
		fmt.Fprintf(w, "%-15s %6d %11.4f %11.4f %8g %7d\n", e.Kind+" "+e.Figure, e.Count, e.MedianBp, e.WorstBp, e.ToleranceBp, e.Failed)
	}
	if slices.ContainsFunc(r.Errors, func(e figureErrors) bool { return e.WorstBp > e.ToleranceBp && e.Failed == 0 }) {
		fmt.Fprintln(w, "A larger error passes where it is worth 0.000003 USD or less: that is rounding.")
	}
	fmt.Fprintf(w, "\n%-6s %10s %9s %9s %9s %8s\n", "Gas", "simulated", "least", "median", "most", "error")
	for _, g := range r.Gas {
		fmt.Fprintf(w, "%-6s %10d %9d %9d %9d %+7.1f%%\n", g.Kind, g.Simulated, g.Least, g.Median, g.Most, 100*(float64(g.Simulated)/float64(g.Median)-1))
	}
	if r.Passed {
		fmt.Fprintln(w, "\nPassed.")
		return
	}
	const listed = 5
	fmt.Fprintf(w, "\nFailed: %d actions, of which --json lists all.\n", r.Failed)
	failures := slices.DeleteFunc(slices.Clone(r.Actions), func(a checkedAction) bool { return a.Passed })
	for _, action := range failures[:min(listed, len(failures))] {
		fmt.Fprintf(w, "  - %s, tick %d, %s: %s\n", action.RunID, action.Tick, action.Kind, action.fault())
	}
}

func (a checkedAction) fault() string {
	for _, f := range a.Figures {
		if !f.Passed {
			return fmt.Sprintf("%s simulated as %.9g and executed as %.9g (%+.2f bp)", f.Name, f.Simulated, f.Executed, f.ErrorBp)
		}
	}
	return a.Rejected
}
