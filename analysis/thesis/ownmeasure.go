package thesis

import "github.com/bardo-sim/bardo/record"

// OwnMeasure is a paired test of a figure that a user's mind reports. No verdict rests on it.
type OwnMeasure struct {
	Name    string     `json:"name"`
	Arm     record.Arm `json:"arm"`
	Control record.Arm `json:"control"`
	Difference
}

// ownMeasures tests each of the arms against each control, on all that the arm reports. The tests are one family.
func ownMeasures(arms, controls []arm, alpha float64) (all []OwnMeasure) {
	for _, a := range arms {
		names := map[string]bool{}
		for i := range a.runs {
			for name := range a.runs[i].Measures {
				names[name] = true
			}
		}
		for _, control := range controls {
			for _, name := range sortedKeys(names) {
				if len(control.runs) > 0 {
					all = append(all, OwnMeasure{name, a.runs[0].Arm, control.runs[0].Arm, differences(control, []arm{a}, ownMeasure(name), false, alpha)[0]})
				}
			}
		}
	}
	family := make([]*Effect, len(all))
	for i := range all {
		family[i] = &all[i].Effect
	}
	adjustEffects(family, alpha)
	return all
}

func ownMeasure(name string) figure {
	return func(r *record.Run) *float64 {
		if value, reported := r.Measures[name]; reported {
			return &value
		}
		return nil
	}
}
