package thesis

import (
	"slices"

	"github.com/bardo-sim/bardo/record"
)

// Most successors outlive their parent unwarned, so only a gain over Golems without bloodstains shows what those do.
var bloodstain = KillSwitch{
	ID: "bloodstain", Level: "mechanism", Condition: "Bloodstains do not help successors to avoid their parent's death",
	Measure: "the rise in the share that avoid it", Action: "Switch bloodstains off.",
}

func avoidance(r *record.Run) *float64 { return r.Metrics.DeathCauseAvoidance }

func unlessAvoided(gain Effect) KillSwitch {
	if gain.Pairs == 0 {
		gain.Reason = "in one arm, no successor either outlived its parent or died as it did"
	}
	return bloodstain.unlessGain(gain)
}

func ablatedBloodstainSwitch(ablations []Ablation) KillSwitch {
	if a := findAblation(ablations, bloodstain.ID); a != nil {
		return unlessAvoided(a.DeathCauseAvoidance.Effect)
	}
	return bloodstain.untestable(nil, "it needs an ablation of bloodstain")
}

// bloodstainSwitch falls back on arm 4. That lacks all memory, so a gain over it may be another service's.
func (e *experiment) bloodstainSwitch(s *Study) KillSwitch {
	switch {
	case findAblation(s.Ablations, bloodstain.ID) != nil:
		return ablatedBloodstainSwitch(s.Ablations)
	case !slices.ContainsFunc(e[fullBardo].runs, func(r record.Run) bool { return r.Metrics.BloodstainCost > 0 }):
		return bloodstain.untestable(nil, "no bloodstain was paid for")
	}
	k := unlessAvoided(e.gain(avoidance, withoutMemory, s.Alpha)).noting("it is against arm 4, which has no memory services")
	if k.Status == Clear {
		return k.untestable(k.Value, "memory helps, and only an ablation of bloodstain can show that they are what does")
	}
	return k
}
