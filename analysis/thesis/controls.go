package thesis

import (
	"strconv"

	"github.com/bardo-sim/bardo/record"
)

// The control arms. Each offers an explanation of a mortal's results that needs no mortality.
const (
	// DemurrageControl is arm 6 with demurrage.
	DemurrageControl record.Arm = "demurrage"
	// TunedControl is arm 6 with a rate of forgetting that was tuned under other seeds.
	TunedControl record.Arm = "tuned"
	// ResetControl is arm 6, replaced at random at Full Bardo's death rate.
	ResetControl record.Arm = "reset"
	// ThrottledControl is arm 6, held back whenever Full Bardo's phases hold it back.
	ThrottledControl record.Arm = "throttled"
	// StaticControl is Baseline with its starting playbook for life.
	StaticControl record.Arm = "static"
)

// NoiseArm names an arm of the factorial as it runs on a market with nothing to learn.
func NoiseArm(index int) record.Arm { return record.Arm("noise-" + strconv.Itoa(index)) }
