package thesis

import "github.com/bardo-sim/bardo/analysis"

const targetPower = 0.8

// Power is the chance that one paired test at Alpha, before adjustment, finds a
// true d_z of MinimumEffectSize.
type Power struct {
	// Units counts the independent observations that the compared arms share.
	Units    int      `json:"units"`
	Achieved *float64 `json:"achieved"`
	// UnitsNeeded is the least number of units whose power reaches Target.
	Target      float64 `json:"target"`
	UnitsNeeded *int    `json:"unitsNeeded"`
	// Reason says why a field is nil.
	Reason string `json:"reason,omitempty"`
}

func newPower(design Design, units int) Power {
	p := Power{Units: units, Target: targetPower}
	if n, err := analysis.SampleSize(analysis.Paired, design.MinimumEffectSize, design.Alpha, targetPower); err == nil {
		p.UnitsNeeded = &n
	} else {
		p.Reason = err.Error()
	}
	if achieved, err := analysis.Power(analysis.Paired, design.MinimumEffectSize, design.Alpha, units); err == nil {
		p.Achieved = &achieved
	} else if units < 2 {
		p.Reason = "a test needs two units"
	}
	return p
}

// short reports whether more units would bring the power up to its target.
func (p Power) short() bool { return p.UnitsNeeded != nil && p.Units < *p.UnitsNeeded }
