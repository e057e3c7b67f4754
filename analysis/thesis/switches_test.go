package thesis

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/record"
)

// sharing is an ablation in which death by chance raises the sharing rate by a share, give or take another.
func sharing(rise, noise float64) *Ablations {
	runs := slices.Concat(shifted("control", 10, 0, 0), shifted("no-stochasticMortality", 10, 0, 1))
	for i := range runs {
		if runs[i].Metrics.SharingRate = new(1.0); runs[i].Arm == "control" {
			runs[i].Metrics.SharingRate = new(1 + rise + noise*swing(&runs[i]))
		}
	}
	return new(Ablate(runs, standard, "stochasticMortality"))
}

// avoiding is a thesis in which half the successors of every other arm avoid their parent's death, and so many more of Full Bardo's.
func avoiding(more float64) []record.Run {
	return edit(healthy(100), func(r *record.Run) { *r.Metrics.DeathCauseAvoidance += more + 0.01*swing(r) }, fullBardo)
}

func dreams(units int, d float64) *Ablations {
	return new(Ablate(ablated(units, d), standard, "dreams"))
}

// switchesOf does only as much of Examine as the switches need.
func switchesOf(records Records, design Design) []KillSwitch {
	s := Study{Findings: Analyze(records.Runs, design)}
	if records.Ablations != nil {
		s.Ablations = records.Ablations.Results
	}
	arms, _ := Candidates(nil)
	s.Selection = Select(records.Runs, design.Scope, arms, 0, DefaultPartitions, Rankings()[0])
	return newExperiment(records.Runs).killSwitches(&s)
}

func TestAStreakAloneTripsNothing(t *testing.T) {
	assert.Equal(t, []float64{0, 0.125, 0.1875}, []float64{chanceOfThreeInARow(2), chanceOfThreeInARow(3), chanceOfThreeInARow(4)})
	runs := edit(healthy(34), func(r *record.Run) { *r.Metrics.SharpeRatio += float64(18*(r.Unit/17) - 9) }, fullBardo)
	k := switchesOf(Records{Runs: runs}, standard)[0]
	assert.Equal(t, 17.0, *k.Value)
	assert.Equal(t, Clear, k.Status)
}

func TestOnlyAnAblationClearsTheBloodstain(t *testing.T) {
	k := switchesOf(Records{Runs: avoiding(0.3)}, standard)[11]
	assert.Equal(t, NotTestable, k.Status)
	assert.InDelta(t, 0.3, *k.Value, 1e-9)
}
