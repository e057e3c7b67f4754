package execution

import (
	"math"
	"slices"

	"github.com/bardo-sim/bardo/market/anvil"
)

// Report is what a Check found.
type Report struct {
	Passed  bool    `json:"passed"`
	Failed  int     `json:"failed"`
	Forked  bool    `json:"forked"`
	Anvil   string  `json:"anvil"`
	PoolFee float64 `json:"poolFee"`
	// ProtocolFee is the largest share of the fee that a deployed pool took.
	ProtocolFee float64        `json:"protocolFee"`
	Errors      []FigureErrors `json:"errors"`
	Gas         []GasErrors    `json:"gas"`
	Actions     []Action       `json:"actions"`
}

// Action is one that was executed.
type Action struct {
	RunID   string `json:"runId"`
	GolemID string `json:"golemId"`
	Tick    int64  `json:"tick"`
	anvil.Result
}

// FigureErrors sums up the absolute errors of one figure of one kind of action.
type FigureErrors struct {
	Kind        string  `json:"kind"`
	Figure      string  `json:"figure"`
	Count       int     `json:"count"`
	MedianBp    float64 `json:"medianBp"`
	WorstBp     float64 `json:"worstBp"`
	ToleranceBp float64 `json:"toleranceBp"`
	Failed      int     `json:"failed"`

	all []float64
}

// GasErrors sums up the gas of one kind of action.
type GasErrors struct {
	Kind      string `json:"kind"`
	Simulated uint64 `json:"simulated"`
	Least     uint64 `json:"least"`
	Median    uint64 `json:"median"`
	Most      uint64 `json:"most"`
}

func (r *Report) add(action sampledAction, result anvil.Result) {
	r.Actions = append(r.Actions, Action{action.runID, action.Event.GolemID, action.Event.Tick, result})
	r.ProtocolFee = max(r.ProtocolFee, result.ProtocolFee)
	if !result.Passed {
		r.Passed = false
		r.Failed++
	}
}

func (r *Report) summarise() {
	r.Errors, r.Gas = []FigureErrors{}, []GasErrors{}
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
			r.Gas = append(r.Gas, GasErrors{kind, simulated, gas[0], gas[len(gas)/2], gas[len(gas)-1]})
		}
	}
	for i := range r.Errors {
		e := &r.Errors[i]
		slices.Sort(e.all)
		e.Count, e.MedianBp, e.WorstBp = len(e.all), e.all[len(e.all)/2], e.all[len(e.all)-1]
	}
}

func (r *Report) count(kind string, figure anvil.Figure) {
	i := slices.IndexFunc(r.Errors, func(e FigureErrors) bool { return e.Kind == kind && e.Figure == figure.Name })
	if i < 0 {
		i, r.Errors = len(r.Errors), append(r.Errors, FigureErrors{Kind: kind, Figure: figure.Name, ToleranceBp: figure.ToleranceBp})
	}
	r.Errors[i].all = append(r.Errors[i].all, math.Abs(figure.ErrorBp))
	if !figure.Passed {
		r.Errors[i].Failed++
	}
}
