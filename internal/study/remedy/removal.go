package remedy

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

// Advice is what to do with a mechanism.
type Advice string

// A small effect that is only estimated is no ground for removal: its whole interval must be small.
const (
	Remove      Advice = "remove"
	Keep        Advice = "keep"
	TestFurther Advice = "test_further"
)

// Removal is the advice on one mechanism, from its effect on the measure that it is judged on.
type Removal struct {
	Mechanism string `json:"mechanism"`
	// JudgedOn is the Sharpe ratio, or profit if both arms lose money. Gain is what the mechanism adds to that.
	JudgedOn thesis.Dimension `json:"judgedOn"`
	Gain     thesis.Effect    `json:"gain"`
	// SharpeDelta is with the mechanism less without it, and AblationCohenD is its d_z.
	SharpeDelta    *float64           `json:"sharpeDelta"`
	AblationCohenD *float64           `json:"ablationCohenD"`
	CI95           *analysis.Interval `json:"ci95"`
	// AblationPValue is adjusted for the folder's mechanisms.
	AblationPValue *float64 `json:"ablationPValue"`
	// ComputeCostPerDay is the change in all costs, and DirectCostPerDay the
	// mechanism's own charge if it has one, in USDC a Golem-day.
	ComputeCostPerDay *float64 `json:"computeCostPerDay"`
	DirectCostPerDay  *float64 `json:"directCostPerDay"`
	Verdict           Advice   `json:"verdict"`
	Reason            string   `json:"reason"`
}

// removalOrder puts the least valuable mechanism first, and those without a test last.
func removalOrder(ablations []thesis.Ablation) []Removal {
	order := []Removal{}
	for _, a := range ablations {
		sharpe := a.MarginalContribution[thesis.SharpeRatio]
		r := Removal{
			Mechanism: a.Mechanism, SharpeDelta: sharpe.Delta, AblationCohenD: sharpe.CohenD, CI95: sharpe.CI95, AblationPValue: sharpe.AdjustedP,
			ComputeCostPerDay: a.CostPerGolemDay.Total.Delta, DirectCostPerDay: a.CostPerGolemDay.Direct.Mean,
			JudgedOn: cmp.Or(a.JudgedOn, thesis.SharpeRatio), Gain: a.Deciding().Effect,
		}
		r.Verdict, r.Reason = advise(a.Verdict, r.Gain, measure.Of(r.JudgedOn).InWords())
		order = append(order, r)
	}
	rank := func(r Removal) float64 { return *cmp.Or(r.Gain.CohenD, new(math.Inf(1))) }
	slices.SortStableFunc(order, func(a, b Removal) int { return cmp.Compare(rank(a), rank(b)) })
	return order
}

func advise(worth thesis.Worth, gain thesis.Effect, in string) (Advice, string) {
	switch {
	case gain.CI95 == nil:
		return TestFurther, in + " has no test: " + gain.Reason
	case worth == thesis.Harmful:
		return Remove, "it lowers " + in
	case gain.Dispensable():
		return Remove, fmt.Sprintf("the interval of d_z ends below %g, so any benefit is too small to matter", materialEffect)
	case worth == thesis.Marginal:
		return TestFurther, fmt.Sprintf("no benefit is shown, and the interval of d_z does not rule out one of %g", materialEffect)
	}
	return Keep, "it raises " + in
}
