package thesis

import (
	"fmt"
	"strings"
)

// KillSwitch is a condition under which Bardo's designers would give something up.
type KillSwitch struct {
	ID string `json:"id"`
	// Level is "system", "mechanism" or "daimon".
	Level     string       `json:"level"`
	Condition string       `json:"condition"`
	Status    SwitchStatus `json:"status"`
	// Value is the figure that the condition is about, and Measure says what that is.
	Value   *float64 `json:"value"`
	Measure string   `json:"measure"`
	// Reason says why the switch is not testable, and Note what else to know of its figure.
	Reason string `json:"reason,omitempty"`
	Note   string `json:"note,omitempty"`
	// Action is what to do if it trips.
	Action string `json:"action"`
}

// SwitchStatus says whether a kill switch's condition holds.
type SwitchStatus string

// A switch is not testable when its figure is missing, or too uncertain to decide it.
const (
	Tripped     SwitchStatus = "tripped"
	Clear       SwitchStatus = "clear"
	NotTestable SwitchStatus = "not_testable"
)

func (k KillSwitch) decided(value *float64, tripped bool) KillSwitch {
	if k.Value, k.Status = value, Clear; tripped {
		k.Status = Tripped
	}
	return k
}

func (k KillSwitch) untestable(value *float64, reason string) KillSwitch {
	k.Value, k.Status, k.Reason = value, NotTestable, reason
	return k
}

func (k KillSwitch) above(value *float64, bar float64, whyNone string) KillSwitch {
	if value == nil {
		return k.untestable(nil, whyNone)
	}
	return k.decided(value, *value > bar)
}

func (k KillSwitch) below(value *float64, bar float64, whyNone string) KillSwitch {
	if value == nil {
		return k.untestable(nil, whyNone)
	}
	return k.decided(value, *value < bar)
}

// noting adds to a switch's note.
func (k KillSwitch) noting(note string) KillSwitch {
	k.Note = strings.TrimPrefix(k.Note+"; "+note, "; ")
	return k
}

// judgedOn says so when profit stands in for a switch's Sharpe ratio.
func (k KillSwitch) judgedOn(measure Dimension) KillSwitch {
	if measure != CumulativePnl {
		return k
	}
	k.Measure = strings.Replace(k.Measure, "Sharpe ratio", "profit", 1)
	return k.noting("both arms lose money, so profit stands in for the Sharpe ratio")
}

// worthwhileD is the d_z below which a mechanism is not worth keeping.
const worthwhileD = 0.3

// Dispensable reports whether a gain is shown to be a loss, or too small to matter.
// A small estimate alone would discard a real effect one time in four.
func (e Effect) Dispensable() bool {
	return e.CI95 != nil && (e.CI95[1] < worthwhileD || e.Significant && *e.Delta < 0)
}

const reasonUndecided = "the interval holds both no gain and a worthwhile one; more repetitions would decide it"

// unlessGain trips when a gain is dispensable, and is clear when it is significant.
func (k KillSwitch) unlessGain(gain Effect) KillSwitch {
	switch {
	case gain.CI95 == nil:
		return k.untestable(gain.Delta, gain.Reason)
	case !gain.Dispensable() && !gain.Significant:
		k = k.untestable(gain.Delta, reasonUndecided)
	default:
		k = k.decided(gain.Delta, gain.Dispensable())
	}
	if gain.Pairs < FewestUnits {
		return k
	}
	return k.noting(fmt.Sprintf("d_z is %.2f, from %.2f to %.2f", *gain.CohenD, gain.CI95[0], gain.CI95[1]))
}

// ifLoss trips on a significant loss, and is clear once a loss that matters is ruled out.
func (k KillSwitch) ifLoss(gain Effect) KillSwitch {
	switch lost := gain.Significant && *gain.Delta < 0; {
	case gain.CI95 == nil:
		return k.untestable(gain.Delta, gain.Reason)
	case !lost && gain.CI95[0] <= -worthwhileD:
		return k.untestable(gain.Delta, "the interval holds both no loss and one that matters; more repetitions would decide it")
	default:
		return k.decided(gain.Delta, lost)
	}
}
