package remedy

import (
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// Trial is a variant that was tried.
type Trial struct {
	Name record.Arm `json:"name"`
	// DailySharpe is nil for a variant that has none, which still counts as tried.
	DailySharpe *float64 `json:"dailySharpe"`
}

var factorialArms = []record.Arm{"0", "1", "2", "3", "4", "5", "6", "7"}

func (e Experiment) trials(arms ...record.Arm) []Trial {
	trials := make([]Trial, len(arms))
	for i, arm := range arms {
		trials[i] = Trial{arm, thesis.DailySharpe(e.Runs, arm)}
	}
	return trials
}

func (e Experiment) deflate(arm record.Arm, trials []Trial) thesis.Deflation {
	sharpes := make([]*float64, len(trials))
	for i, t := range trials {
		sharpes[i] = t.DailySharpe
	}
	return thesis.Deflate(e.Runs, e.Design.Scope, arm, sharpes)
}
