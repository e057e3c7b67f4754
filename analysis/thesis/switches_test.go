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
		"bloodstain":          {with(fullBardo, func(m *record.Metrics) { *m.DeathCauseAvoidance = 0.29 }), usual, empty},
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
