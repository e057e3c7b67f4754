package calculator

import (
	"errors"

	"github.com/bardo-sim/bardo/analysis"
)

type adfInput struct {
	X          []float64 `json:"x" max:"50000"`
	Regression string    `json:"regression" oneof:"c ct"`
	Autolag    *string   `json:"autolag" oneof:"AIC"`
	MaxLag     *int      `json:"maxlag" max:"100"`
}

type adfOutput struct {
	Statistic    *float64       `json:"statistic"`
	P            *float64       `json:"p"`
	Lag          int            `json:"lag"`
	Observations int            `json:"nobs"`
	Critical     criticalValues `json:"critical"`
}

type criticalValues struct {
	One  float64 `json:"1%"`
	Five float64 `json:"5%"`
	Ten  float64 `json:"10%"`
}

func adf(in adfInput) (adfOutput, error) {
	t, err := analysis.ADF(in.X, analysis.ADFOptions{Trend: in.Regression == "ct", MaxLag: in.MaxLag, FixedLag: in.Autolag == nil})
	return adfOutput{t.Statistic, t.P, t.Lag, t.Observations, criticalValues{t.Critical[0], t.Critical[1], t.Critical[2]}}, err
}

type grangerInput struct {
	Cause  []float64 `json:"cause" max:"50000"`
	Effect []float64 `json:"effect" max:"50000"`
	Lag    int       `json:"lag" max:"100"`
}

type grangerOutput struct {
	F             *float64 `json:"F"`
	P             *float64 `json:"p"`
	NumeratorDF   int      `json:"df_num"`
	DenominatorDF int      `json:"df_den"`
}

func granger(in grangerInput) (grangerOutput, error) {
	test, err := analysis.Granger(in.Cause, in.Effect, in.Lag)
	return grangerOutput(test), err
}

type peltInput struct {
	X       []float64 `json:"x" max:"50000"`
	Penalty *float64  `json:"penalty"`
	MinSize int       `json:"min_size"`
}

type peltOutput struct {
	ChangePoints []int   `json:"change_points"`
	Objective    float64 `json:"objective"`
	// Estimated is the penalty, if the input left it open.
	Estimated *float64 `json:"penalty,omitempty"`
}

func pelt(in peltInput) (out peltOutput, err error) {
	if in.Penalty == nil {
		if out.Estimated, err = analysis.PELTPenalty(in.X); err != nil {
			return out, err
		}
		if in.Penalty = out.Estimated; in.Penalty == nil {
			return out, errors.New("most steps of x are equal, so its noise cannot be estimated; give a penalty")
		}
	}
	s, err := analysis.PELT(in.X, *in.Penalty, in.MinSize)
	out.ChangePoints, out.Objective = s.ChangePoints, s.Objective
	return out, err
}
