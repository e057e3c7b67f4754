package agents

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

func TestRegimesAgreeWithTheHourlySeries(t *testing.T) {
	m, setup := synthetic(t, "edge", 0, 9), fullBardo(0)
	setup.MeasurementIntervalTicks = market.TicksPerHour
	s := tell(t, m, setup)
	start := m.At(0)
	rows := append([]record.Snapshot{{Regime: start.Ago(0).Regime.String()}}, s.snapshots...)
	var cellTicks int64
	var cellPnl, cellInsights float64
	for _, result := range s.Regimes {
		var returns []float64
		for i, row := range rows[:len(rows)-1] {
			tags := strings.Split(row.Regime, ", ")
			if !slices.ContainsFunc(strings.Split(result.Regime, "+"), func(tag string) bool { return !slices.Contains(tags, tag) }) {
				returns = append(returns, (rows[i+1].CumulativePnlUsdc-row.CumulativePnlUsdc)/(20_000+row.CumulativePnlUsdc))
			}
		}
		want, err := analysis.ReturnMetrics(returns, tally.HoursPerYear)
		require.NoError(t, err)
		assert.EqualValues(t, len(returns)*market.TicksPerHour, result.TickCount, result.Regime)
		assert.InEpsilon(t, *want.AnnualSharpe, *result.Sharpe, 1e-6, result.Regime)
		assert.InDelta(t, want.MaxDrawdown, result.MaxDrawdown, 1e-9, result.Regime)
		if strings.Contains(result.Regime, "+") {
			cellTicks, cellPnl = cellTicks+result.TickCount, cellPnl+result.Pnl
			cellInsights += *result.NovelInsightRate * float64(result.TickCount) / float64(m.Ticks())
		}
	}
	assert.EqualValues(t, m.Ticks(), cellTicks)
	assert.InDelta(t, s.Metrics.CumulativePnl, cellPnl, 1e-6)
	assert.InEpsilon(t, *s.Metrics.NovelInsightRate, cellInsights, 0.01)

	shifts := int64(0)
	for tick := sim.Tick(1); tick <= m.Ticks(); tick++ {
		if past := m.At(tick); past.Ago(0).Regime.Cell() != past.Ago(1).Regime.Cell() {
			shifts++
		}
	}
	last := rows[len(rows)-1]
	assert.Equal(t, shifts, last.RegimeShifts)
	assert.InDelta(t, 20_000*(last.Price/start.Ago(0).Price-1), s.HoldEth.Pnl, 1e-5)

	total := 0.0
	for _, day := range s.DailyFitness {
		total += *day / 9
	}
	assert.InEpsilon(t, *s.Metrics.EpistemicFitness, total, 1e-9)
}

func TestDiversityIsTheSNDOfTheProfiles(t *testing.T) {
	m := synthetic(t, "edge", 0, 6)
	outcome := simulate(t, m, baseline(0).sized(1, 5), Output{})
	var policies [][][]float64
	for _, profile := range outcome.Profiles {
		var policy [][]float64
		for _, action := range profile.BehaviorVector {
			policy = append(policy, make([]float64, actions))
			policy[len(policy)-1][action] = 1
		}
		policies = append(policies, policy)
	}
	want, err := analysis.SND(policies)
	require.NoError(t, err)
	require.Positive(t, want)
	assert.InDelta(t, want, *outcome.DailyDiversity[5], 1e-12)

	clones := baseline(0).sized(1, 5)
	clones.Mechanisms.Learning, clones.Params.Traits.Spread, clones.Params.Traits.Exploration = false, 0, 0
	assert.Zero(t, *simulate(t, m, clones, Output{}).DailyDiversity[5])
	assert.Nil(t, simulate(t, m, baseline(0).sized(2, 1), Output{}).DailyDiversity[5], "a clade of one has no pairs")
}

func TestBaldwinTrialsChangeNothingAndNeedGenerationThree(t *testing.T) {
	generator, _ := market.Preset("edge")
	generator.Edge = 1
	m, setup := fold(t, generator.Tape(1, 0, market.Days(14)), 14), fullBardo(0).sized(1, 3)
	setup.Params.Clocks.HayflickTicks = 2 * market.TicksPerDay
	plain := simulate(t, m, setup, Output{})
	setup.BaldwinTrials = true
	tried := simulate(t, m, setup, Output{})
	require.Len(t, tried.Baldwin, 3)
	assert.Equal(t, "c0-s0-g3", slices.MinFunc(tried.Baldwin, func(a, b record.BaldwinTrial) int { return strings.Compare(a.GolemID, b.GolemID) }).GolemID)
	assert.True(t, slices.ContainsFunc(tried.Baldwin, func(b record.BaldwinTrial) bool { return b.G0 != nil && b.G3 != nil && *b.G0 != *b.G3 }))
	tried.Baldwin = nil
	assert.Equal(t, plain, tried)

	// With nothing handed down, the three Golems of a trial are one Golem.
	setup.Mechanisms.MemoryServices = false
	blank := simulate(t, m, setup, Output{}).Baldwin
	require.Len(t, blank, 3)
	for _, trial := range blank {
		assert.Equal(t, trial.G0, trial.G3)
		assert.Equal(t, trial.G0, trial.G3NoContent)
	}

	setup.Params.Clocks.HayflickTicks = 5 * market.TicksPerDay
	setup.Mechanisms.EconomicMortality, setup.Mechanisms.StochasticMortality, setup.Params.Clocks.FitnessAlpha = false, false, 0
	assert.Empty(t, simulate(t, m, setup, Output{}).Baldwin, "generation 3 would be born on day 15")
}

func TestALifesRecordFollowsItsRulesAndItsFirstDay(t *testing.T) {
	setup := fullBardo(0).sized(1, 1)
	setup.Params.Clocks.HayflickTicks, setup.MeasurementIntervalTicks = 3*market.TicksPerDay, market.TicksPerHour
	generator, _ := market.Preset("edge")
	generator.Edge = 1
	s := tell(t, fold(t, generator.Tape(1, 0, market.Days(11)), 11), setup)
	playbooks := map[string][]record.Rule{}
	for _, e := range s.trace {
		if e.Kind == "playbook" {
			playbooks[e.GolemID] = e.Playbook
		}
	}
	var founders int64
	for _, g := range s.generations {
		var selfGenerated, handedDown int64
		for _, rule := range playbooks[g.GolemID] {
			own, trusted := rule.Origin == "episodes" || rule.Origin == "dream", rule.Confidence >= float64(float32(0.7))
			if own && trusted {
				selfGenerated++
			} else if trusted && rule.Generations > 0 && rule.Generations == g.GenerationIndex {
				handedDown++
			}
		}
		assert.Equal(t, []int64{selfGenerated, handedDown}, []int64{g.SelfGeneratedEntries, g.FounderEntries}, g.GolemID)
		assert.LessOrEqual(t, g.InheritedEntriesTestedEarly, g.InheritedEntriesValidated+g.InheritedEntriesInvalidated)
		founders += g.FounderEntries

		var returns []float64
		for hours := s.snapshots[max(g.StartedAtTick-1, 0)/market.TicksPerHour:]; len(returns) < 24; hours = hours[1:] {
			returns = append(returns, (hours[1].CumulativePnlUsdc-hours[0].CumulativePnlUsdc)/(2500+hours[0].CumulativePnlUsdc))
		}
		firstDay, err := analysis.ReturnMetrics(returns, tally.HoursPerYear)
		require.NoError(t, err)
		assert.InEpsilon(t, *firstDay.AnnualSharpe, *g.FirstDaySharpe, 1e-4, g.GolemID)
	}
	assert.Positive(t, founders)
}

func TestASteadyStateTakesLearning(t *testing.T) {
	reached := func(setup Setup) (lives int) {
		for _, g := range tell(t, synthetic(t, "edge", 0, 12), setup).generations {
			if g.TimeToSteadyState != nil {
				lives++
			}
		}
		return lives
	}
	ignorant := baseline(0)
	ignorant.Mechanisms.Learning, ignorant.Playbook = false, []string{}
	assert.Equal(t, 8, reached(baseline(0)))
	assert.Zero(t, reached(ignorant))
}

func TestAThrottledImmortalHasItsTwinsPhasesAndNoDeaths(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 10), shortLived()
	mortal := simulate(t, m, setup, Output{})
	setup.Yoke = Throttling
	throttled := simulate(t, m, setup, Output{})
	require.Positive(t, mortal.Counts.Deaths.Total())
	assert.Zero(t, throttled.Counts.Deaths.Total())
	assert.InDelta(t, mortal.Metrics.PhaseShare.Thriving, throttled.Metrics.PhaseShare.Thriving, 0.02)
	assert.InDelta(t, mortal.Metrics.PhaseShare.Conservation, throttled.Metrics.PhaseShare.Conservation, 0.02)
	assert.Greater(t, throttled.Metrics.PhaseShare.Conservation, 0.1)

	parallel, err := Simulate(t.Context(), m, setup, 2, Output{})
	require.NoError(t, err)
	assert.Equal(t, throttled, parallel)
}

func TestAResetImmortalHasItsTwinsDeathRateAndNoPhases(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 10), fullBardo(0).sized(4, 4)
	setup.Params.Clocks.HayflickTicks = market.TicksPerDay
	deaths := float64(simulate(t, m, setup, Output{}).Counts.Deaths.Total())
	setup.Yoke = RandomResets
	s := tell(t, m, setup)
	assert.InDelta(t, deaths, s.Counts.Deaths.Stochastic, 3*math.Sqrt(deaths))
	assert.Equal(t, 1.0, s.Metrics.PhaseShare.Thriving)
	assert.True(t, slices.ContainsFunc(s.generations, func(g record.Generation) bool { return g.InheritedEntries > 0 }))

	setup.Mechanisms = setup.Mechanisms.WithoutMortality()
	assert.Zero(t, simulate(t, m, setup.sized(1, 1), Output{}).Counts.Deaths.Total(), "twins that never die")
}
