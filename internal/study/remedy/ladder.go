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
	// Best is the level with the highest Sharpe ratio, of those that beat Full Bardo,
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

func smokeOf(r gauntlet.Results) Smoke {
	return Smoke{r.With(gauntlet.Pass), r.With(gauntlet.Fail), r.With(gauntlet.NotApplicable)}
}

func rungArm(level int) record.Arm { return record.Arm(fmt.Sprintf("rung-%d", level)) }

func climb(ctx context.Context, lab Lab, smoke gauntlet.Catalogue, config scenarios.Config) (*Ladder, []Trial, error) {
	var (
		names    []record.Arm
		arms     []scenarios.Variant
		outcomes []gauntlet.Results
	)
	for level := range len(rungKeys) + 1 {
		rung := lacking(config, rungKeys[:level]...)
		results, err := lab.Scenarios(ctx, fmt.Sprintf("the smoke suite at rung %d", level), smoke, rung)
		if err != nil {
			return nil, nil, err
		}
		names, arms, outcomes = append(names, rungArm(level)), append(arms, rung.Variant(rungArm(level))), append(outcomes, results)
	}
	config.ExperimentID = "ladder"
	e, err := lab.Compare(ctx, "the ten rungs and Baseline", config, append(arms, lacking(config, factors...).Variant(baselineArm)))
	if err != nil {
		return nil, nil, err
	}

	l := &Ladder{Folder: e.Folder}
	vsFull, _ := e.gaps(names[0], names[1:]...)
	vsBaseline, _ := e.gaps(baselineArm, names...)
	for level, name := range names {
		gap := vsFull[name]
		l.Rungs = append(l.Rungs, Rung{level, slices.Clone(rungKeys[:level]), smokeOf(outcomes[level]), gap, vsBaseline[name]})
		if l.FirstPassing == nil && outcomes[level].Passed() {
			l.FirstPassing = &level
		}
		if level > 0 && gap.better() && !gap.worse() && len(newFailures(outcomes[0], outcomes[level])) == 0 &&
			(l.Best == nil || *gap.SharpeRatio.Delta > *l.Rungs[*l.Best].VsFull.SharpeRatio.Delta) {
			l.Best = &level
		}
	}
	return l, e.trials(names[1:]...), nil
}
