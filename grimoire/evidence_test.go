package grimoire

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// eachLesson plays a synthetic market, with the Golem's own two probes in the middle.
func eachLesson(t *testing.T, preset string, repetition int, days float64, learn func(*Lesson, market.Reading)) {
	t.Helper()
	generator, _ := market.Preset(preset)
	m, err := market.New(generator.Tape(1, repetition, market.Days(days)), 0, market.Days(days))
	require.NoError(t, err)
	var lesson Lesson
	params := DefaultParams()
	for tick := sim.Tick(market.ForecastTicks); tick <= m.Ticks(); tick += market.ForecastTicks {
		past := m.At(tick)
		lesson.Read(&past, &params)
		learn(&lesson, past.Ago(0).Reading.With(market.Position, market.Middle).With(market.Credit, market.Middle))
	}
}

// The rules start with all the confidence that an heir can be given, and are
// never retired, so only the evidence stands between them and the playbook.
func TestAtMostATenthOfWorthlessRulesReachThePlaybook(t *testing.T) {
	stream := sim.Key{Seed: 1}.Stream()
	var tried, promoted [2]int // about direction, and about levels
	for repetition := range 12 {
		w := newWitness()
		for range 400 {
			claim := randomClaim(&stream)
			claim.When = randomReading(&stream, 1)
			if !claim.Dimension.IsGuard() && claim.When.Level(market.Position)|claim.When.Level(market.Credit) == market.Unset &&
				w.Adopt(insight(claim, 0.69), 0) {
				tried[min(claim.Dimension, 1)]++
			}
		}
		eachLesson(t, "noise", repetition, 20, w.Learn)
		for _, claim := range w.promoted {
			promoted[min(claim.Dimension, 1)]++
		}
	}
	for i := range tried {
		t.Logf("%d of %d promoted", promoted[i], tried[i])
		assert.Greater(t, tried[i], 400)
		assert.Positive(t, promoted[i])
		assert.LessOrEqual(t, 10*promoted[i], tried[i])
	}
}

// On null, gas and liquidity stay put for hours, and the price's direction says nothing about them.
func TestAnIrrelevantConditionCannotRideAPersistentProbeIntoThePlaybook(t *testing.T) {
	var tried, promoted int
	for repetition := range 12 {
		w := newWitness()
		for _, claim := range conclusions {
			for _, probe := range []market.Probe{market.Momentum, market.Trend, market.Drift, market.Stretch} {
				for _, level := range []market.Level{market.Low, market.High} {
					if claim.When = when(probe, level); (claim.Dimension == Gas || claim.Dimension == Liquidity) && w.Adopt(insight(claim, 0.69), 0) {
						tried++
					}
				}
			}
		}
		eachLesson(t, "null", repetition, 20, w.Learn)
		promoted += len(w.promoted)
	}
	t.Logf("%d of %d promoted", promoted, tried)
	assert.LessOrEqual(t, 10*promoted, tried)
}

// A sequential test errs both ways, so a true rule can be retired by a run of bad luck.
func TestATrueRuleIsMostlyPromotedAndItsOppositeRetired(t *testing.T) {
	const markets = 20
	right := Claim{when(market.Gas, market.High), Direction, market.High, Long}
	wrong := Claim{right.When, Direction, market.Low, Long}
	var trusted int
	var estimate float32
	for repetition := range markets {
		w := newWitness()
		w.Adopt(insight(right, 0.5), 0)
		w.Adopt(insight(wrong, 0.5), 0)
		eachLesson(t, "edge", repetition, 15, func(lesson *Lesson, reading market.Reading) {
			w.Learn(lesson, reading)
			w.Curate(lesson.tick, nil)
		})
		assert.Contains(t, w.retired, wrong)
		if rule := w.Find(right); rule != nil && rule.InPlaybook() {
			assert.Equal(t, Heuristic, rule.Kind)
			trusted, estimate = trusted+1, estimate+rule.Estimate
		}
	}
	assert.GreaterOrEqual(t, trusted, markets*3/4)
	assert.InDelta(t, 0.35, estimate/float32(trusted), 0.1, "the drift of 0.5 lasts for part of the hour")
}

func TestARuleIsObservedOnceAHorizon(t *testing.T) {
	w := newWitness()
	always := when(market.Credit, market.Middle)
	short, long := Claim{always, Direction, market.High, Short}, Claim{always, Direction, market.High, Long}
	w.Adopt(insight(short, 0.5), 0)
	w.Adopt(insight(long, 0.5), 0)
	eachLesson(t, "null", 0, 1, w.Learn)
	assert.EqualValues(t, 143, w.Find(short).Observations)
	assert.EqualValues(t, 23, w.Find(long).Observations)
}

func TestAHorizonWithoutARowGivesNoObservation(t *testing.T) {
	w := newWitness()
	claim := Claim{when(market.Credit, market.Middle), Direction, market.High, Short}
	w.Adopt(insight(claim, 0.5), 0)
	eachLesson(t, "null", 0, 1, func(lesson *Lesson, reading market.Reading) {
		lesson.informed[Short] = false
		w.Learn(lesson, reading)
	})
	assert.Zero(t, w.Find(claim).Observations)
}

func TestOthersEvidenceCountsForNothing(t *testing.T) {
	w := newWitness()
	rule := insight(Claim{when(market.Gas, market.High), Gas, market.High, Short}, 0.99)
	rule.Origin, rule.Evidence, rule.Proven = FromTestament, 1e9, true
	w.Adopt(rule, 0)
	held := w.Find(rule.Claim)
	assert.False(t, held.InPlaybook())
	assert.Equal(t, float32(1), held.Evidence)
}

func TestDistillationFindsThatGasPersists(t *testing.T) {
	var episodes Episodes
	var proposed, persistence int
	eachLesson(t, "base", 0, 5, func(lesson *Lesson, reading market.Reading) {
		episodes.Record(lesson, reading)
		if c, ok := episodes.Distil(Gas, Short, 1<<market.Probes-1); ok {
			require.LessOrEqual(t, c.When.Len(), MaxConditions)
			proposed++
			if c.When.Level(market.Gas) == c.Level {
				persistence++
			}
		}
		if c, ok := episodes.Distil(Gas, Short, 1<<market.Trend); ok {
			require.Equal(t, when(market.Trend, c.When.Level(market.Trend)), c.When, "only attended probes may be used")
		}
	})
	assert.Greater(t, proposed, 400)
	assert.Greater(t, 2*persistence, proposed)
}
