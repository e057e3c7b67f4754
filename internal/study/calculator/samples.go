package calculator

import (
	"errors"

	"github.com/bardo-sim/bardo/analysis"
)

type twoSamples struct {
	A []float64 `json:"a"`
	B []float64 `json:"b"`
}

type tOutput struct {
	MeanDiff float64            `json:"mean_diff"`
	T        *float64           `json:"t"`
	DF       *float64           `json:"df"`
	P        *float64           `json:"p"`
	CI95     *analysis.Interval `json:"ci95"`
}

func testBy(test func(a, b []float64) (analysis.TTest, error)) func(twoSamples) (tOutput, error) {
	return func(in twoSamples) (tOutput, error) {
		t, err := test(in.A, in.B)
		return tOutput{t.Mean, t.T, t.DF, t.P, t.CI95}, err
	}
}

type effectOutput struct {
	D    *float64           `json:"d"`
	CI95 *analysis.Interval `json:"ci95"`
}

func effectBy(size func(a, b []float64) (*analysis.EffectSize, error)) func(twoSamples) (effectOutput, error) {
	return func(in twoSamples) (effectOutput, error) {
		e, err := size(in.A, in.B)
		if e == nil {
			return effectOutput{}, err
		}
		return effectOutput{&e.D, &e.CI95}, err
	}
}

type quantilesInput struct {
	X     []float64 `json:"x"`
	Probs []float64 `json:"probs"`
}

type quantilesOutput struct {
	Quantiles []float64 `json:"quantiles"`
}

func quantiles(in quantilesInput) (quantilesOutput, error) {
	q, err := analysis.Quantiles(in.X, in.Probs)
	return quantilesOutput{q}, err
}

type fdrInput struct {
	P []float64 `json:"p"`
	Q float64   `json:"q"`
}

type fdrOutput struct {
	Adjusted   []float64 `json:"adjusted"`
	Reject     []bool    `json:"reject"`
	Rejections int       `json:"rejections"`
}

func benjaminiHochberg(in fdrInput) (fdrOutput, error) {
	if in.Q <= 0 || in.Q >= 1 {
		return fdrOutput{}, errors.New("q outside (0, 1)")
	}
	adjusted, err := analysis.BenjaminiHochberg(in.P)
	out := fdrOutput{Adjusted: adjusted, Reject: make([]bool, len(adjusted))}
	for i, p := range adjusted {
		if out.Reject[i] = p <= in.Q; out.Reject[i] {
			out.Rejections++
		}
	}
	return out, err
}
