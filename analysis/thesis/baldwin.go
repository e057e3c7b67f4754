package thesis

import (
	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Baldwin asks whether generation 3 learns faster than a Golem with no forebears,
// with its whole inheritance and with its structure alone.
//
// A trial is watched for up to ten days, and is not begun with under two left. On a market of noise
// there is nothing to learn, and a steady state is luck.
type Baldwin struct {
	Trials int `json:"trials"`
	// These are mean ticks. A steady state that did not come counts as the time watched.
	G0TimeToSteadyState          *float64 `json:"g0TimeToSteadyState"`
	G3TimeToSteadyState          *float64 `json:"g3TimeToSteadyState"`
	G3NoContentTimeToSteadyState *float64 `json:"g3NoContentTimeToSteadyState"`
	// Learners are G0, G3 and G3 without content.
	Learners []Learner `json:"learners"`
	// A speedup is the share of G0's time that is saved. Each effect tests the ticks saved.
	FullInheritanceSpeedup *float64 `json:"fullInheritanceSpeedup"`
	StructuralOnlySpeedup  *float64 `json:"structuralOnlySpeedup"`
	FullInheritance        Effect   `json:"fullInheritance"`
	StructuralOnly         Effect   `json:"structuralOnly"`
	// Confirmation takes a significant speedup: of over 30% with the whole
	// inheritance, and of over 15% with structure alone.
	BaldwinEffectConfirmed    *bool  `json:"baldwinEffectConfirmed"`
	CapacityTransferConfirmed *bool  `json:"capacityTransferConfirmed"`
	Reason                    string `json:"reason,omitempty"`
}

// Learner is one kind of Golem in the trials, with the unsteady ones censored.
type Learner struct {
	Name        string   `json:"name"`
	Reached     int      `json:"reached"`
	MedianTicks *float64 `json:"medianTicks"`
}

func (a arm) baldwin(alpha float64) Baldwin {
	var b Baldwin
	g0 := b.add(a, "g0", func(t record.BaldwinTrial) *int64 { return t.G0 })
	g3 := b.add(a, "g3", func(t record.BaldwinTrial) *int64 { return t.G3 })
	bare := b.add(a, "g3NoContent", func(t record.BaldwinTrial) *int64 { return t.G3NoContent })
	b.G0TimeToSteadyState, b.G3TimeToSteadyState, b.G3NoContentTimeToSteadyState = g0.mean(), g3.mean(), bare.mean()
	b.FullInheritance, b.StructuralOnly = paired(g0, g3), paired(g0, bare)
	adjustEffects([]*Effect{&b.FullInheritance, &b.StructuralOnly}, alpha)
	if b.Trials == 0 {
		b.Reason = notReached + ": no generation 3 was born with two days left"
		if len(a.runs) > 0 && a.runs[0].LanguageModel != nil {
			b.Reason = "no trials are made with a language model"
		}
		return b
	}
	judge := func(saved Effect, least float64) (speedup *float64, confirmed *bool) {
		if speedup = new(*saved.Delta / *b.G0TimeToSteadyState); saved.PValue == nil {
			b.Reason = saved.Reason
			return speedup, nil
		}
		return speedup, new(saved.Significant && *speedup > least)
	}
	b.FullInheritanceSpeedup, b.BaldwinEffectConfirmed = judge(b.FullInheritance, 0.30)
	b.StructuralOnlySpeedup, b.CapacityTransferConfirmed = judge(b.StructuralOnly, 0.15)
	return b
}

// add describes one kind of learner, and returns its mean time in each unit.
func (b *Baldwin) add(a arm, name string, steadyAt func(record.BaldwinTrial) *int64) observations {
	learner := Learner{Name: name}
	var subjects []analysis.Lifetime
	times := a.observe(func(r *record.Run) *float64 {
		var own []float64
		for _, trial := range r.Baldwin {
			// A steady day is known only once it is over.
			subject := analysis.Lifetime{Time: float64(trial.WatchedTicks - ticksPerDay)}
			if ticks := steadyAt(trial); ticks != nil {
				subject = analysis.Lifetime{Time: float64(*ticks), Event: true}
				learner.Reached++
			}
			subjects, own = append(subjects, subject), append(own, subject.Time)
		}
		return meanOrNil(own)
	})
	curve, _ := analysis.KaplanMeier(subjects)
	learner.MedianTicks = curve.Median
	b.Trials, b.Learners = len(subjects), append(b.Learners, learner)
	return times
}
