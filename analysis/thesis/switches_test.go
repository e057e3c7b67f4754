package thesis

import (
	"slices"
	"strings"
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

func TestASwitchOnTheSharpeRatiosOfTwoLosersSaysSo(t *testing.T) {
	noted := func(by float64) (ids []string) {
		runs := edit(healthy(10), func(r *record.Run) {
			*r.Metrics.SharpeRatio += by
			*r.Metrics.SuccessorFirstDaySharpe += by
		}, everyArm...)
		for _, k := range switchesOf(Records{Runs: runs}, standard) {
			if strings.Contains(k.Note, "both ratios are below 0") {
				ids = append(ids, k.ID)
			}
		}
		return ids
	}
	assert.Empty(t, noted(1000))
	assert.Equal(t, []string{"immortalStreak", "daimon", "memoryServices", "daimonSharpe", "daimonBoot"}, noted(-1000))
}
