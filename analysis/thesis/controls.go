package thesis

import (
	"fmt"
	"slices"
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

// Controls say whether anything simpler than mortality explains the verdicts.
type Controls struct {
	Tuning Tuning  `json:"tuning"`
	Rivals []Rival `json:"rivals"`
	Noise  Noise   `json:"noise"`
}

// Rival is Full Bardo's contest with one control. Its ConfigB is the arm that the control is made from.
type Rival struct {
	Arm         record.Arm `json:"arm"`
	Description string     `json:"description"`
	Verdict     Verdict    `json:"verdict"`
	Contest
	// Unbeaten lists the dimensions that Full Bardo wins against ConfigB, and not against this control.
	Unbeaten []Dimension `json:"unbeaten"`
}

// Noise holds both verdicts on a market with nothing to learn.
type Noise struct {
	ThesisVerdict    Verdict `json:"thesisVerdict"`
	MortalityVerdict Verdict `json:"mortalityVerdict"`
	Thesis           Contest `json:"thesis"`
	Mortality        Contest `json:"mortality"`
	// These list the dimensions that Full Bardo wins even there. Such a win is no sign of learning.
	ThesisWins    []Dimension `json:"thesisWins"`
	MortalityWins []Dimension `json:"mortalityWins"`
}

func controls(runs []record.Run, tuning Tuning, f *Findings) *Controls {
	as := func(name record.Arm, index int) arm {
		a := namedArm(runs, name)
		a.index = index
		return a
	}
	c := &Controls{Tuning: tuning}
	for _, control := range [...]struct {
		arm         record.Arm
		description string
		madeFrom    Contest
	}{
		{DemurrageControl, "an immortal with demurrage", f.Mortality},
		{TunedControl, "an immortal whose forgetting was tuned", f.Mortality},
		{ResetControl, "an immortal reset at random, as often as mortals die", f.Mortality},
		{ThrottledControl, "an immortal throttled by the mortals' phases", f.Mortality},
		{StaticControl, "a static playbook", f.Thesis},
	} {
		contest := contend(as(indexArm(fullBardo), fullBardo), as(control.arm, control.madeFrom.ConfigB), f.Design)
		unbeaten := slices.DeleteFunc(control.madeFrom.won(WinnerA), func(d Dimension) bool { return contest.on(d).Winner == WinnerA })
		c.Rivals = append(c.Rivals, Rival{control.arm, control.description, contest.verdict(), contest, unbeaten})
	}
	onNoise := func(immortal int) Contest {
		return contend(as(NoiseArm(fullBardo), fullBardo), as(NoiseArm(immortal), immortal), f.Design)
	}
	thesis, mortality := onNoise(baseline), onNoise(immortalControl)
	c.Noise = Noise{thesis.verdict(), mortality.verdict(), thesis, mortality, thesis.won(WinnerA), mortality.won(WinnerA)}
	return c
}

func (c *Controls) warn() (warnings []string) {
	if c == nil {
		return nil
	}
	for _, noise := range [...]Contest{c.Noise.Thesis, c.Noise.Mortality} {
		if won := noise.won(WinnerA); len(won) > 0 {
			warnings = append(warnings, fmt.Sprintf("Full Bardo beats %s on %s even on noise, where there is nothing to learn.", treatments[noise.ConfigB].name, spoken(won)))
		}
	}
	return warnings
}
