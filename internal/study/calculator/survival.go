package calculator

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis"
)

type cohort struct {
	Time  []float64 `json:"time"`
	Event []bool    `json:"event"`
}

func (c cohort) lifetimes() ([]analysis.Lifetime, error) {
	if len(c.Time) != len(c.Event) {
		return nil, fmt.Errorf("lengths differ: time has %d and event %d", len(c.Time), len(c.Event))
	}
	subjects := make([]analysis.Lifetime, len(c.Time))
	for i, time := range c.Time {
		subjects[i] = analysis.Lifetime{Time: time, Event: c.Event[i]}
	}
	return subjects, nil
}

type curveOutput struct {
	Steps  []curveStep `json:"steps"`
	Median *float64    `json:"median"`
}

type curveStep struct {
	Time     float64            `json:"time"`
	AtRisk   int                `json:"at_risk"`
	Events   int                `json:"events"`
	Survival float64            `json:"survival"`
	SE       *float64           `json:"se"`
	CI95     *analysis.Interval `json:"ci95"`
}

func kaplanMeier(in cohort) (curveOutput, error) {
	subjects, err := in.lifetimes()
	if err != nil {
		return curveOutput{}, err
	}
	curve, err := analysis.KaplanMeier(subjects)
	out := curveOutput{make([]curveStep, len(curve.Steps)), curve.Median}
	for i, step := range curve.Steps {
		out.Steps[i] = curveStep(step)
	}
	return out, err
}

type logRankInput struct {
	A cohort `json:"a"`
	B cohort `json:"b"`
}

type logRankOutput struct {
	Observed   int      `json:"observed_a"`
	Expected   float64  `json:"expected_a"`
	Variance   float64  `json:"variance"`
	ChiSquared *float64 `json:"chi2"`
	P          *float64 `json:"p"`
}

func logRank(in logRankInput) (logRankOutput, error) {
	a, err := in.A.lifetimes()
	if err != nil {
		return logRankOutput{}, fmt.Errorf("a: %w", err)
	}
	b, err := in.B.lifetimes()
	if err != nil {
		return logRankOutput{}, fmt.Errorf("b: %w", err)
	}
	test, err := analysis.LogRank(a, b)
	return logRankOutput(test), err
}
