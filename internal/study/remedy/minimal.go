package remedy

import (
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
)

// Minimal is Full Bardo without all that there is evidence for removing.
type Minimal struct {
	// Mechanisms are the keys of mortalConfig that still act, and Without those switched off.
	Mechanisms []string `json:"mechanisms"`
	Without    []string `json:"without"`
	// PredictedSharpeVsBaseline takes the ablations' effects to add up.
	PredictedSharpeVsBaseline *float64 `json:"predictedSharpeVsBaseline"`
	// MeasuredSharpeVsBaseline is what the confirmation found. Confidence is 1 less
	// the one-sided p of its being above 0.
	MeasuredSharpeVsBaseline *float64 `json:"measuredSharpeVsBaseline"`
	Confidence               *float64 `json:"confidence"`
	// Reason says why a figure is nil.
	Reason string `json:"reason,omitempty"`
}

func minimal(full agents.Mechanisms, f thesis.Factorial, order []Removal, interactions []NegativeInteraction) Minimal {
	var removed []string
	for _, n := range interactions {
		removed = append(removed, n.disabled()...)
	}
	for _, r := range order {
		if r.Verdict == Remove {
			removed = append(removed, r.Mechanism)
		}
	}
	left := without(full, removed...)
	m := Minimal{Mechanisms: gauntlet.Acting(left), Without: switchedOff(full, left)}

	// The factorial has an arm without any of the factors. An ablation's effect is
	// taken off that arm's, unless the mechanism went with its factor.
	var has [3]bool
	for i, factor := range factors {
		if has[i] = !slices.Contains(removed, factor); !has[i] {
			full = without(full, factor)
		}
	}
	arm := f.Configurations[slices.IndexFunc(f.Configurations, func(c thesis.Configuration) bool {
		return [...]bool{c.Mortality, c.Daimon, c.MemoryServices} == has
	})]
	sharpe, baseline := arm.Metrics[thesis.SharpeRatio].Mean, f.Configurations[0].Metrics[thesis.SharpeRatio].Mean
	if sharpe == nil || baseline == nil {
		m.Reason = "an arm of the factorial has no Sharpe ratio"
		return m
	}
	predicted := *sharpe - *baseline
	for _, r := range order {
		if r.SharpeDelta != nil && slices.Contains(removed, r.Mechanism) && slices.Contains(gauntlet.Acting(full), r.Mechanism) {
			predicted -= *r.SharpeDelta
		}
	}
	m.PredictedSharpeVsBaseline = &predicted
	return m
}

func (m *Minimal) measure(vsBaseline thesis.Difference) {
	m.MeasuredSharpeVsBaseline = vsBaseline.Delta
	switch p := vsBaseline.PValue; {
	case p == nil:
		m.Reason = "against Baseline, " + vsBaseline.Reason
	case *vsBaseline.Delta > 0:
		m.Confidence = new(1 - *p/2)
	default:
		m.Confidence = new(*p / 2)
	}
}
