package summary

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Gate is a bar that Full Bardo should clear.
type Gate struct {
	Label string
	// Value is the figure that it is about, if there is one, and Shown the same in words.
	Value *float64
	Shown string
	// Passes is nil for the Reason given.
	Passes *bool
	Reason string
}

// Gates lists those of a thesis.
func Gates(s *thesis.Study) (gates []Gate) {
	const fullBardo = 7
	robust, baldwin, diversity := s.Regimes.Robustness[fullBardo], s.Generations.Baldwin, s.Diversity[fullBardo]
	copying, dsr := s.Generations.Ratchet.AntiProletarianization, s.DSR[fullBardo]
	var significant *bool
	if dsr.DSR != nil {
		significant = &dsr.Significant
	}
	add := func(label string, value *float64, show func(*float64) string, passes *bool, reason string) {
		gates = append(gates, Gate{label, value, show(value), passes, reason})
	}
	add("Chance that the best arm is overfit (PBO) is under 0.5", s.PBO.PBO, Number, s.PBOPassesGate, s.PBO.Reason)
	add("Deflated Sharpe ratio is over 0.95", dsr.DSR, Probability, significant, dsr.Reason)
	add("Sharpe ratio is above 0 in three of six regimes", new(float64(robust.PositiveSharpeRegimes)), WholeOrNumber, robust.Robust, robust.Reason)
	add("Diversity (SND) stays over 0.3", diversity.LowestWeek, Number, diversity.PassesGate, diversity.Reason)
	add("Generation 3 learns over 30% faster", baldwin.FullInheritanceSpeedup, Percent, baldwin.BaldwinEffectConfirmed, baldwin.Reason)
	add("With structure alone, over 15% faster", baldwin.StructuralOnlySpeedup, Percent, baldwin.CapacityTransferConfirmed, baldwin.Reason)
	gates = append(gates, Gate{Label: "Successors learn, and do not merely copy", Passes: copying.Passing, Reason: copying.Reason})
	for _, row := range s.Generations.ConfidenceDecay {
		add(fmt.Sprintf("G%d: %s", row.Generation, row.Criterion), row.Value, Percent, row.Passes, row.Reason)
	}
	return gates
}
