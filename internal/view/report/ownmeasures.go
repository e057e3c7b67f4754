package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// ownMeasures has the figures that a user's mind reported, if it did.
func (d *draft) ownMeasures(all []thesis.OwnMeasure) {
	if len(all) == 0 {
		return
	}
	t := d.Section("The mind's own measures").Table("own-measures", "Each arm against its control", append([]string{"Measure", "Arm", "Control"}, effectColumns...)...)
	t.Note = pairedNote("the arm less the control", len(all), "tests") + " No verdict rests on these."
	for _, m := range all {
		t.Row(fmt.Sprintf("%s: %s against %s", m.Name, m.Arm, m.Control), effectCells(m.Effect, number(m.ArmMean), number(m.ControlMean))...)
	}
}
