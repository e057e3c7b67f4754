package thesis

import "fmt"

// InteractionDiagnostic says whether two mechanisms get in each other's way, on the Sharpe ratio.
//
// A pair of factors is averaged over the third, so its effect is twice the factorial's contrast. There is no
// recommendation if two or more of the four lose money.
type InteractionDiagnostic struct {
	Sharpes
	AdjustedP *float64 `json:"adjustedP"`
	// KeepRecommendation is "A" or "B", the better alone, and nil unless the interaction is significantly negative.
	KeepRecommendation *string `json:"keepRecommendation"`
	Reason             string  `json:"reason"`
}

// gentler gives the setting that might reconcile two mechanisms.
var gentler = map[[2]string]string{
	{"daimon", "dreams"}:             "model.dreams.emotionalWeight=0.1",
	{"phages", "knowledgeDemurrage"}: "model.phages.penalty=0.1",
}

func diagnoseInteractions(s *Study, ablated *Interaction) []InteractionDiagnostic {
	has := func(c Configuration, factor int) bool {
		return [...]bool{c.Mortality, c.Daimon, c.MemoryServices}[factor]
	}
	var all []InteractionDiagnostic
	for i, factors := range [...][2]int{{0, 1}, {0, 2}, {1, 2}} {
		// Each cell is the mean of two arms, with the third factor on and off.
		cell := func(a, b bool) *float64 {
			var means []*float64
			for _, c := range s.Factorial.Configurations {
				if has(c, factors[0]) == a && has(c, factors[1]) == b {
					means = append(means, c.Metrics[SharpeRatio].Mean)
				}
			}
			return meanOrNil(known(means))
		}
		x, contrast := Sharpes{MechanismA: terms[factors[0]], MechanismB: terms[factors[1]]}, s.Factorial.ByMetric[0].Contrasts[3+i]
		if contrast.Effect != nil {
			x.fill(cell(false, false), cell(true, false), cell(false, true), cell(true, true))
		}
		all = append(all, x.diagnose(contrast.AdjustedP, contrast.Significant, contrast.Reason))
	}
	if ablated != nil {
		test := ablated.ByMetric[SharpeRatio]
		all = append(all, ablated.diagnose(test.AdjustedP, test.Significant, test.Reason))
	}
	return all
}

func (x Sharpes) diagnose(adjustedP *float64, significant bool, whyNoTest string) InteractionDiagnostic {
	d := InteractionDiagnostic{Sharpes: x, AdjustedP: adjustedP}
	switch {
	case adjustedP == nil:
		d.Reason = "There is no test: " + whyNoTest + "."
	case x.BetweenLosers():
		d.Reason = "Two or more of the four lose money, and " + reasonLosers + "."
	case !significant:
		d.Reason = "Their effects are not shown to depart from a simple sum."
	case *x.InteractionEffect >= 0:
		d.Reason = "They do better together than their sum."
	default:
		keep, name, alone := "A", x.MechanismA, *x.AOnlySharpe
		if *x.BOnlySharpe > alone {
			keep, name, alone = "B", x.MechanismB, *x.BOnlySharpe
		}
		d.KeepRecommendation, d.Reason = &keep, fmt.Sprintf("If only one is kept, keep %s: it is the better alone, net of its costs.", name)
		if *x.CombinedSharpe > alone {
			d.Reason += " Both together still beat it."
		} else if *x.BaselineSharpe > alone {
			d.Reason += " Having neither beats it."
		}
		if setting, ok := gentler[[2]string{x.MechanismA, x.MechanismB}]; ok {
			d.Reason += " Or try --set " + setting + "."
		}
	}
	return d
}
