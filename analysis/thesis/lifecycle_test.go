package thesis

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/record"
)

func TestLifeCycleFiguresByHand(t *testing.T) {
	got := map[string]float64{}
	for _, target := range Analyze(level(2), standard).LifeCycle {
		got[target.Name] = *target.Value
	}
	// Each run has 8 seats for 60 days: 480 Golem-days.
	assert.InDeltaMapValues(t, map[string]float64{
		"tier0Percent": 80, "tier1Percent": 15, "tier2Percent": 5,
		"generationsPerSeat": 5, "runningCostPerGolemDay": 2, "tradesPerGolemDay": 3, "dreamsPerGolemDay": 2,
		"economicDeaths": 20, "epistemicDeaths": 40, "stochasticDeaths": 4,
	}, got, 1e-9)
}

func TestOnlySuccessionsScaleToSixtyDays(t *testing.T) {
	generations := lifeCycle(newExperiment(level(2))[fullBardo], 30)[3]
	assert.InDelta(t, 1+2*4, *generations.Value, 1e-9)
	assert.False(t, *generations.Met)

	unborn := edit(level(2), func(r *record.Run) { r.Counts.Births = 0 }, fullBardo)
	assert.Zero(t, *lifeCycle(newExperiment(unborn)[fullBardo], 30)[3].Value)
}

func TestARareDeathIsOnlyMissedInAFullExperiment(t *testing.T) {
	stochastic := func(units int) Target {
		runs := edit(level(units), func(r *record.Run) { r.Counts.Deaths.Stochastic = 0 }, fullBardo)
		return lifeCycle(newExperiment(runs)[fullBardo], 60)[9]
	}
	assert.Nil(t, stochastic(4).Met)
	assert.NotEmpty(t, stochastic(4).Reason)
	assert.False(t, *stochastic(34).Met)
}

func TestAUsersMindIsHeldToNoTarget(t *testing.T) {
	dreamless, design := edit(level(34), func(r *record.Run) { r.Counts.Dreams = 0 }, fullBardo), standard
	assert.False(t, *Analyze(dreamless, design).LifeCycle[4].Met)

	design.OwnMind = true
	f := Analyze(dreamless, design)
	assert.Nil(t, f.LifeCycle[4].Met)
	assert.InDelta(t, 5, *f.LifeCycle[3].Value, 1e-9)
	assert.Equal(t, "the target is for the built-in Golem", f.LifeCycle[3].Reason)
}

func TestConductAveragesEachFigureOverTheRunsThatHaveIt(t *testing.T) {
	runs := edit(level(2), func(r *record.Run) {
		if r.Unit == 1 {
			r.Metrics.Costs = record.Costs{PoolFeeCost: 60, BirthCost: 8}
			r.Metrics.Exposure, r.Metrics.PhaseShare, r.Metrics.PoolVolumeShare = new(0.5), nil, new(0.004)
		}
	}, 5)
	c := Analyze(runs, standard).Arms[5]
	assert.Equal(t, "Mortal + Memory", c.Name)
	assert.Equal(t, &record.Costs{PoolFeeCost: 50, InferenceCost: 480, BirthCost: 4}, c.Costs)
	assert.Equal(t, &record.PhaseShare{Thriving: 0.75, Stable: 0.25}, c.PhaseShare)
	assert.InDelta(t, 0.4, *c.Exposure, 1e-12)
	assert.InDelta(t, 0.004, *c.PeakPoolVolumeShare, 1e-12)
}

func TestDreamConfirmationIsReportedAgainstItsBandWithoutAWarning(t *testing.T) {
	f := Analyze(level(34), standard)
	assert.InDelta(t, 2, *f.DreamConfirmation.Value, 1e-12)
	assert.False(t, *f.DreamConfirmation.Met)
	assert.Empty(t, f.Warnings)

	dreamless := edit(level(34), func(r *record.Run) { r.Counts.Hypotheses, r.Counts.HypothesesPromoted = 0, 0 }, fullBardo)
	assert.Nil(t, Analyze(dreamless, standard).DreamConfirmation.Value)
}
