package remedy

import "github.com/bardo-sim/bardo/analysis/thesis"

// Choice says which of two mechanisms to switch off.
type Choice string

// The one that adds less by itself goes, and both if neither adds anything.
const (
	DisableA    Choice = "disable_A"
	DisableB    Choice = "disable_B"
	DisableBoth Choice = "disable_both"
)

// NegativeInteraction is a pair whose Sharpe ratio together is significantly
// below the sum of their separate effects.
type NegativeInteraction struct {
	MechanismA string `json:"mechanismA"`
	MechanismB string `json:"mechanismB"`
	// InteractionEffect is both, less each alone, plus neither.
	InteractionEffect float64 `json:"interactionEffect"`
	Recommendation    Choice  `json:"recommendation"`
	// Gain is the Sharpe ratio after following the recommendation, less that with
	// both. Two that merely overlap are still best together, and then it is below 0.
	Gain   float64 `json:"gain"`
	Reason string  `json:"reason"`
}

// negativeInteractions keeps the pairs that a diagnosis finds to clash, and chooses between each.
func negativeInteractions(pairs []thesis.InteractionDiagnostic) []NegativeInteraction {
	found := []NegativeInteraction{}
	for _, x := range pairs {
		if x.KeepRecommendation == nil {
			continue
		}
		n := NegativeInteraction{MechanismA: x.MechanismA, MechanismB: x.MechanismB, InteractionEffect: *x.InteractionEffect, Recommendation: DisableB, Reason: x.Reason}
		alone := max(*x.AOnlySharpe, *x.BOnlySharpe)
		if alone <= *x.BaselineSharpe {
			n.Recommendation = DisableBoth
		} else if *x.KeepRecommendation == "B" {
			n.Recommendation = DisableA
		}
		n.Gain = max(alone, *x.BaselineSharpe) - *x.CombinedSharpe
		found = append(found, n)
	}
	return found
}

// disabled lists what the minimal configuration loses by the interaction.
func (n NegativeInteraction) disabled() []string {
	if n.Gain <= 0 {
		return nil
	}
	return map[Choice][]string{DisableA: {n.MechanismA}, DisableB: {n.MechanismB}, DisableBoth: {n.MechanismA, n.MechanismB}}[n.Recommendation]
}
