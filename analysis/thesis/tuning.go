package thesis

import (
	"fmt"

	"github.com/bardo-sim/bardo/record"
)

// Forgetting is how fast an immortal lets go of what it has learned.
type Forgetting struct {
	// StepFloor is model.traits.stepFloor, and Demurrage is mortalConfig.knowledgeDemurrage.
	StepFloor float64 `json:"stepFloor"`
	Demurrage bool    `json:"demurrage"`
}

// Arm names the runs of a candidate for Tune.
func (f Forgetting) Arm() record.Arm {
	return record.Arm(fmt.Sprintf("step-%g-demurrage-%t", f.StepFloor, f.Demurrage))
}

// Tuning is the choice of a rate of forgetting for the tuned control.
type Tuning struct {
	Chosen Forgetting `json:"chosen"`
	// Candidates counts the rates that were tried, under the given Seed.
	Candidates int    `json:"candidates"`
	Seed       uint64 `json:"seed"`
}

// Tune chooses the candidate that beats the others most often, over every
// repetition and all six dimensions: a verdict counts dimensions, so that is the
// strongest rival. Counting makes the choice the same on every CPU. Ties go to the first.
func Tune(runs []record.Run, candidates []Forgetting, seed uint64) Tuning {
	arms := make([]arm, len(candidates))
	for i, candidate := range candidates {
		arms[i] = namedArm(runs, candidate.Arm())
	}
	best, mostWins := 0, -1
	for i, a := range arms {
		wins := 0
		for _, rival := range arms {
			wins += a.winsOver(rival)
		}
		if wins > mostWins {
			best, mostWins = i, wins
		}
	}
	return Tuning{candidates[best], len(candidates), seed}
}

func (a arm) winsOver(rival arm) (wins int) {
	for i := range min(len(a.runs), len(rival.runs)) {
		for _, dimension := range dimensions {
			x, y := dimension.read(&a.runs[i]), dimension.read(&rival.runs[i])
			if defined(x) && defined(y) && *x != *y && *x < *y == dimension.lowerIsBetter {
				wins++
			}
		}
	}
	return wins
}
