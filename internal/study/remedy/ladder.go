package remedy

import (
	"context"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// rungKeys are switched off one after another, from rung 1 on.
var rungKeys = []string{
	"stochasticMortality", "lethe", "dreams", "emotionalRetrieval", "epistemicMortality", "phages", "replicants", "economicMortality", "learning",
}

// Ladder is ten configurations, each simpler than the last, run on the factorial's markets.
type Ladder struct {
	Folder string `json:"folder"`
	Rungs  []Rung `json:"rungs"`
	// FirstPassing is the lowest level that passes the smoke suite, if any does.
	FirstPassing *int `json:"firstPassing"`
	// Best is the level that beats Full Bardo by the most, of those that
	// make no less money and fail no scenario that it passes.
	Best *int `json:"best"`
}

// Rung is one level of the ladder. Level 0 is Full Bardo.
type Rung struct {
	Level   int      `json:"level"`
	Without []string `json:"without"`
	Smoke   Smoke    `json:"smoke"`
	// VsFull is nil at level 0.
	VsFull     *Gap `json:"vsFull"`
	VsBaseline *Gap `json:"vsBaseline"`
}

// Smoke names the smoke suite's scenarios by how they ended.
type Smoke struct {
	Passed        []string `json:"passed"`
	Failed        []string `json:"failed"`
	NotApplicable []string `json:"notApplicable"`
}

func rungArm(level int) record.Arm { return record.Arm(fmt.Sprintf("rung-%d", level)) }

func climb(ctx context.Context, lab Lab, smoke gauntlet.Catalogue, config scenarios.Config) (*Ladder, []Trial, error) {
	var rungs []Candidate
	for level := range len(rungKeys) + 1 {
		rungs = append(rungs, Candidate{Name: rungArm(level), Without: slices.Clone(rungKeys[:level])})
	}
	config.ExperimentID = "ladder"
	e, _, err := contest(ctx, lab, smoke, config, rungs)
	if err != nil {
		return nil, nil, err
	}
	l := &Ladder{Folder: e.Folder}
	var trials []Trial
	for level, rung := range rungs {
		gap := rung.VsFull
		l.Rungs = append(l.Rungs, Rung{level, rung.Without, rung.Smoke, gap, rung.VsBaseline})
		if level > 0 {
			trials = append(trials, e.trials(rung.Name)...)
		}
		if l.FirstPassing == nil && len(rung.Smoke.Failed) == 0 {
			l.FirstPassing = &level
		}
		if level > 0 && gap.better() && !gap.worse() && len(rung.broken) == 0 &&
			(l.Best == nil || gap.exceeds(l.Rungs[*l.Best].VsFull)) {
			l.Best = &level
		}
	}
	return l, trials, nil
}
