package thesis

import (
	"reflect"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// AblationArm names the arm that lacks the given mechanisms, each by its key in
// the configuration. The arm that lacks none is the control.
func AblationArm(without ...string) record.Arm {
	if len(without) == 0 {
		return "control"
	}
	return record.Arm("no-" + strings.Join(without, "-no-"))
}

// Ablations are the findings of switching mechanisms off.
type Ablations struct {
	Design
	Power   Power      `json:"power"`
	Results []Ablation `json:"ablations"`
	// Interaction is nil unless exactly two mechanisms were ablated.
	Interaction *Interaction `json:"interaction"`
	// KillSwitches are those that only an ablation can test.
	KillSwitches []KillSwitch `json:"killSwitches"`
	Warnings     []string     `json:"warnings"`
}

// Ablation is what one mechanism adds to a Golem that has all the others.
type Ablation struct {
	Mechanism string `json:"mechanism"`
	// DisableMethod is the setting that switched it off.
	DisableMethod string `json:"disableMethod"`
	// Pairs counts the units on which both arms ran.
	Pairs                int                        `json:"pairs"`
	MarginalContribution map[Dimension]Contribution `json:"marginalContribution"`
	InformationGain      InformationGain            `json:"informationGain"`
	CostPerGolemDay      Cost                       `json:"costPerGolemDay"`
	// SharingRate is the rules that Golems post for others, per 1,000 ticks.
	SharingRate Contribution `json:"sharingRate"`
	// DeathCauseAvoidance is the share of successors that avoid their parent's death.
	DeathCauseAvoidance Contribution `json:"deathCauseAvoidance"`
	Verdict             Worth        `json:"verdict"`
	// JudgedOn is the Sharpe ratio, or profit if both arms lose money.
	JudgedOn Dimension `json:"judgedOn"`
	// VerdictCriteria is the rule that gave the verdict, in words.
	VerdictCriteria string `json:"verdictCriteria"`
}

// Contribution is a mechanism's effect on one figure. Delta is the control less
// the ablated arm, whichever way is better.
type Contribution struct {
	ControlMean   *float64 `json:"controlMean"`
	AblatedMean   *float64 `json:"ablatedMean"`
	LowerIsBetter bool     `json:"lowerIsBetter"`
	// PooledD is Delta over the arms' pooled standard deviation.
	PooledD *float64 `json:"pooledD"`
	Effect
}

// InformationGain is how much more a mechanism makes a Golem's beliefs move.
type InformationGain struct {
	// BitsPerKiloTick is the Delta of Divergence.
	BitsPerKiloTick *float64 `json:"bitsPerKiloTick"`
	// Method and Reference name the measure that this one adapts.
	Method    string `json:"method"`
	Reference string `json:"reference"`
	// Divergence tests a run's informationGain. Forgetting raises that as much as
	// learning does, and LogScore shows whether the beliefs became any truer.
	Divergence Contribution `json:"divergence"`
	LogScore   Contribution `json:"logScore"`
}

// Cost is what a mechanism costs, in USDC for each day that a Golem lives.
type Cost struct {
	// Direct is what the control was charged for the mechanism itself.
	Direct Estimate `json:"direct"`
	// Total is the change in all costs, and so includes the trades, thought and
	// deaths that the mechanism causes or spares.
	Total Contribution `json:"total"`
}

// Worth is the verdict on a mechanism. It rests on the d_z and adjusted p of the
// measure that it is judged on, at fixed levels that do not follow Alpha.
type Worth string

// The first of these that applies is the verdict.
const (
	// Harmful takes d_z < 0 and p < 0.05.
	Harmful Worth = "harmful"
	// Essential takes d_z > 0.8 and p < 0.01.
	Essential Worth = "essential"
	// Beneficial takes d_z > 0.3 and p < 0.05.
	Beneficial Worth = "beneficial"
	// Marginal is anything else, an untestable effect included.
	Marginal Worth = "marginal"
)

// Ablate judges each mechanism from the arms that AblationArm names. Each
// figure's tests, over all the mechanisms, are one family.
func Ablate(runs []record.Run, design Design, mechanisms ...string) Ablations {
	ablated := make([]record.Arm, len(mechanisms))
	for i, mechanism := range mechanisms {
		ablated[i] = AblationArm(mechanism)
	}
	matched, control := Compare(runs, design, AblationArm(), ablated...), namedArm(runs, AblationArm())
	found := Ablations{Design: design, Power: matched.Power, Warnings: matched.Warnings}
	for i, match := range matched.Comparisons {
		gain := match.InformationGain.contribution()
		a := Ablation{
			Mechanism: mechanisms[i], DisableMethod: "mortalConfig." + mechanisms[i] + "=false",
			Pairs: match.Pairs, MarginalContribution: map[Dimension]Contribution{},
			InformationGain: InformationGain{gain.Delta, "igpo", "Wang et al. 2025, arXiv:2510.14967", gain, match.LogScore.contribution()},
			CostPerGolemDay: Cost{directCost(control, mechanisms[i]), match.CostPerGolemDay.contribution()},
			SharingRate:     match.SharingRate.contribution(), DeathCauseAvoidance: match.DeathCauseAvoidance.contribution(),
			JudgedOn: match.JudgedOn,
		}
		for name, difference := range match.Metrics {
			a.MarginalContribution[name] = difference.contribution()
		}
		a.Verdict, a.VerdictCriteria = worth(a.JudgedOn, a.Deciding().Effect)
		found.Results = append(found.Results, a)
	}
	found.KillSwitches = ablationSwitches(found.Results)
	if len(mechanisms) == 2 {
		found.Interaction = interact(runs, mechanisms[0], mechanisms[1], design.Alpha)
	}
	return found
}

// contribution turns what an arm gains by lacking a mechanism into what the
// control gains by having it.
func (d Difference) contribution() Contribution {
	return Contribution{d.ControlMean, d.ArmMean, d.LowerIsBetter, negated(d.PooledD), d.negated()}
}

// VerdictOn is the verdict that one measure of money would give.
func (a Ablation) VerdictOn(measure Dimension) Worth {
	verdict, _ := worth(measure, a.MarginalContribution[measure].Effect)
	return verdict
}

func worth(measure Dimension, gain Effect) (Worth, string) {
	if gain.AdjustedP == nil || gain.CohenD == nil {
		return Marginal, measure.words() + " has no test: " + gain.Reason
	}
	on := "on " + measure.words()
	switch d, p := *gain.CohenD, *gain.AdjustedP; {
	case d < 0 && p < 0.05:
		return Harmful, on + ", d_z < 0 and adjusted p < 0.05"
	case d > 0.8 && p < 0.01:
		return Essential, on + ", d_z > 0.8 and adjusted p < 0.01"
	case d > 0.3 && p < 0.05:
		return Beneficial, on + ", d_z > 0.3 and adjusted p < 0.05"
	}
	return Marginal, on + ", adjusted p is 0.05 or more, or d_z is from 0 to 0.3"
}

// directCost is what is booked to a mechanism, by the tags of record.Costs.
func directCost(control arm, mechanism string) Estimate {
	for field := range reflect.TypeFor[record.Costs]().Fields() {
		if slices.Contains(strings.Fields(field.Tag.Get("mechanisms")), mechanism) {
			return control.observe(perGolemDay(func(c record.Costs) float64 { return reflect.ValueOf(c).FieldByIndex(field.Index).Float() })).estimate()
		}
	}
	return Estimate{Reason: "the mechanism has no charge of its own"}
}
