//go:build integration

package thesis

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/record"
)

func TestEveryBranchOfTheTreeIsReached(t *testing.T) {
	// Arm 3 makes money, and Full Bardo is better by the given amounts. So are the
	// other mortal arms, which leaves no interaction.
	scored := func(units int, by [6]float64) []record.Run {
		return improve(drift(healthy(units), 0.005, 3), by, 1, 4, 5, 7)
	}
	won := [6]float64{9, 9, 9, 9, 9, 9}
	const usual = " strategy-viable no-ablations"
	for want, c := range map[string]struct {
		runs      []record.Run
		ablations *Ablations
		days      float64
	}{
		"thesis-wrong" + usual:                 {runs: scored(10, [6]float64{-9, -9, -9, -9})},
		"knowledge-unused" + usual:             {runs: scored(10, [6]float64{-9, -9, 0, -9, 9})},
		"urgency-without-learning" + usual:     {runs: scored(10, [6]float64{9, 0, -9, -9, -9})},
		"money-lost" + usual:                   {runs: scored(10, [6]float64{0, -9, 9, 9, 9, 9})},
		"untestable" + usual:                   {runs: improve(scored(10, won), [6]float64{1: -2000}, everyArm...)},
		"marginal-loss" + usual:                {runs: scored(10, [6]float64{-9, -9, -9})},
		"thesis-holds" + usual:                 {runs: scored(10, won)},
		"thesis-holds weak-dimensions" + usual: {runs: scored(10, [6]float64{9, 9, 9})},
		"short-runs low-power" + usual:         {runs: scored(10, [6]float64{}), days: 30},
		"split" + usual:                        {runs: scored(34, [6]float64{9, 9, -9, -9})},
		"no-difference" + usual:                {runs: scored(34, [6]float64{})},
		"untested" + usual:                     {runs: edit(scored(34, [6]float64{}), func(r *record.Run) { r.Metrics.EpistemicFitness = nil }, fullBardo)},
		"single-regime" + usual: {runs: edit(scored(34, [6]float64{}), func(r *record.Run) {
			r.Regimes[0].TickCount = 50 * ticksPerDay
		}, everyArm...)},
		"thesis-holds" + usual + " negative-interaction":      {runs: improve(scored(10, [6]float64{50, 9, 9, 9, 9, 9}), [6]float64{-9}, 4, 7)},
		"thesis-holds strategy-viable weak-mechanisms":        {runs: scored(10, won), ablations: dreams(10, -1)},
		"thesis-holds strategy-viable no-weak-mechanisms":     {runs: scored(10, won), ablations: dreams(10, 0.05)},
		"thesis-holds strategy-unviable no-ablations overfit": {runs: improve(drift(healthy(10), -0.001, everyArm...), won, 1, 4, 5, 7)},
	} {
		design := standard
		if c.days != 0 {
			design.DurationDays = c.days
		}
		got := ""
		for _, branch := range Diagnose(new(Examine(Records{Runs: c.runs, Ablations: c.ablations}, design)), nil).Branches {
			got += " " + branch.ID
			assert.NotEmpty(t, branch.Action, branch.ID)
		}
		assert.Equal(t, want, got[1:])
	}
}

func TestEveryKillSwitchTripsClearsAndCanBeUntestable(t *testing.T) {
	of := func(runs []record.Run) Records { return Records{Runs: runs} }
	with := func(arm int, change func(*record.Metrics)) Records {
		return of(edit(healthy(10), func(r *record.Run) { change(&r.Metrics) }, arm))
	}
	better := func(units int, by ...float64) Records {
		return of(improve(healthy(units), [6]float64(append(by, make([]float64, 6)...)), fullBardo))
	}
	firstDay := func(by float64) Records {
		return with(fullBardo, func(m *record.Metrics) { *m.SuccessorFirstDaySharpe += by })
	}
	usual, empty := of(healthy(10)), with(fullBardo, func(m *record.Metrics) { *m = record.Metrics{} })
	hallucinating := with(fullBardo, func(m *record.Metrics) { *m.AffectiveHallucinationRate = 0.26 })
	stale := func(rate *float64) Records {
		return with(immortalControl, func(m *record.Metrics) { m.GrimoireStaleRate = rate })
	}
	cases := map[string][3]Records{
		"immortalStreak":      {better(10, -9), better(10, 9), of(healthy(2))},
		"noWinOverBaseline":   {of(healthy(34)), better(10, 9, 9, 9, 9), usual},
		"overfit":             {usual, of(drift(healthy(10), 0.005, 3)), {}},
		"noAlpha":             {of(drift(healthy(10), -0.001, everyArm...)), of(drift(healthy(10), 0.005, 3)), {}},
		"dreams":              {{Ablations: dreams(100, 0.05)}, {Ablations: dreams(10, 1)}, {Ablations: dreams(10, 0.05)}},
		"daimon":              {hallucinating, better(10, 9), usual},
		"phageConfirmation":   {with(fullBardo, func(m *record.Metrics) { *m.PhageConfirmationRate = 0.96 }), usual, empty},
		"phageDeath":          {with(fullBardo, func(m *record.Metrics) { *m.PhageDeathRate = 0.81 }), usual, empty},
		"stochasticMortality": {{Ablations: sharing(0.03, 0.01)}, {Ablations: sharing(0.07, 0.01)}, {Ablations: sharing(0.03, 0.1)}},
		"memoryServices":      {firstDay(-9), firstDay(9), usual},
		"knowledgeDemurrage":  {stale(new(0.14)), stale(new(0.16)), stale(nil)},
		"bloodstain":          {of(avoiding(0)), {Ablations: bloodstains(0.1)}, empty},
		"daimonSharpe":        {better(10, -9), better(10, 9), usual},
		"daimonHallucination": {hallucinating, usual, empty},
		"daimonReversal":      {with(fullBardo, func(m *record.Metrics) { *m.DecisionReversalRate = 0.41 }), usual, empty},
		"daimonBoot":          {firstDay(-9), firstDay(9), empty},
	}
	for i, k := range Examine(usual, standard).KillSwitches {
		assert.Contains(t, cases, k.ID)
		for j, want := range []SwitchStatus{Tripped, Clear, NotTestable} {
			got := switchesOf(cases[k.ID][j], standard)[i]
			assert.Equal(t, want, got.Status, k.ID)
			assert.Equal(t, want == NotTestable, got.Reason != "", k.ID)
			assert.True(t, want == NotTestable || got.Value != nil, k.ID)
		}
	}
	short := standard
	short.DurationDays = 30
	assert.Equal(t, "the runs are shorter than 60 days", switchesOf(stale(new(0.14)), short)[10].Reason)
	assert.Equal(t, Tripped, dreams(100, 0.05).KillSwitches[0].Status, "an ablation's own report has its switch")
}

func bloodstains(more float64) *Ablations {
	runs := avoiding(more)
	for i := range runs {
		runs[i].Arm = map[record.Arm]record.Arm{"7": "control", "0": "no-bloodstain"}[runs[i].Arm]
	}
	return new(Ablate(runs, standard, "bloodstain"))
}
