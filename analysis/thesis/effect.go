package thesis

import "github.com/bardo-sim/bardo/analysis"

// Effect is a paired t test of a difference that is taken within each unit.
type Effect struct {
	// Pairs counts the units on which every arm concerned has the figure.
	Pairs int `json:"pairs"`
	// Delta is the mean difference, in the figure's own units.
	Delta     *float64           `json:"delta"`
	DeltaCI95 *analysis.Interval `json:"deltaCi95"`
	// CohenD is d_z, and CI95 is its interval.
	CohenD *float64           `json:"cohenD"`
	CI95   *analysis.Interval `json:"ci95"`
	PValue *float64           `json:"pValue"`
	// AdjustedP is Benjamini–Hochberg's, among FamilySize tests.
	AdjustedP   *float64 `json:"adjustedP"`
	FamilySize  int      `json:"familySize"`
	Significant bool     `json:"significant"`
	// Reason says why there is no test.
	Reason string `json:"reason,omitempty"`
}

// Difference compares an arm with the control on one figure. Delta is the arm
// less the control, whichever way is better.
type Difference struct {
	ArmMean       *float64 `json:"armMean"`
	ControlMean   *float64 `json:"controlMean"`
	LowerIsBetter bool     `json:"lowerIsBetter"`
	// PooledD is Delta over the arms' pooled standard deviation.
	PooledD *float64 `json:"pooledD"`
	Effect
}

const reasonSameDifference = "the difference is the same in every pair, which leaves no variance to test against"

func (c Comparison) effect() Effect {
	return Effect{
		Pairs: c.Pairs, Delta: c.Difference, DeltaCI95: c.DifferenceCI95,
		CohenD: c.CohenD, CI95: c.CohenDCI95, PValue: c.PValue, Reason: c.Reason,
	}
}

// paired tests a less b. Significance is for adjustEffects to decide.
func paired(a, b observations) Effect {
	var c Comparison
	c.measure(pair(a, b))
	return c.effect()
}

// adjustEffects decides the significance of one family.
func adjustEffects(family []*Effect, alpha float64) {
	for i, adjusted := range adjust(family, func(e *Effect) *float64 { return e.PValue }) {
		family[i].AdjustedP, family[i].FamilySize, family[i].Significant = adjusted, len(family), significant(adjusted, alpha)
	}
}

// negated is the same test of the opposite difference.
func (e Effect) negated() Effect {
	e.Delta, e.CohenD = negated(e.Delta), negated(e.CohenD)
	for _, interval := range []**analysis.Interval{&e.DeltaCI95, &e.CI95} {
		if i := *interval; i != nil {
			*interval = &analysis.Interval{-i[1], -i[0]}
		}
	}
	return e
}

func negated(x *float64) *float64 {
	if x == nil {
		return nil
	}
	// Subtracting keeps a difference of nothing from being written as -0.
	return new(0 - *x)
}
