package agents

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// scripted is a mind that leaves its generation as its testament, and reports it as a measure.
type scripted struct {
	Birth
	decide func(Birth, *View) Choice
}

func (s scripted) Decide(v *View) Choice { return s.decide(s.Birth, v) }
func (s scripted) Testament() any        { return s.Generation }
func (s scripted) Measures(report func(string, float64)) {
	report("generation", float64(s.Generation))
	report("unknown", math.NaN())
}

// minded is one seat of Full Bardo, whose only death is resigning.
func minded(decide func(Birth, *View) Choice) Setup {
	setup := fullBardo(0).sized(1, 1)
	setup.Mind, setup.Clockless = &Species{New: func(b Birth) Mind { return scripted{b, decide} }}, true
	return setup
}

func always(c Choice) Setup { return minded(func(Birth, *View) Choice { return c }) }

func TestAMindHoldsWhatItChoosesAndPaysForNoThinking(t *testing.T) {
	steps := []Choice{{Size: 0.5}, {Size: 7}, {Keep: true}, {Size: 0.25}, {Size: 1, Width: 0.1}, {}}
	const stepTicks = 2 * market.TicksPerHour
	var reached []View
	outcome := simulate(t, synthetic(t, "base", 0, 0.5), minded(func(_ Birth, v *View) Choice {
		if v.Age%stepTicks == 0 {
			reached = append(reached, *v)
		}
		return steps[(v.Age-1)/stepTicks]
	}), Output{})

	for i, size := range []float64{0.5, 1, 1, 0.25, 1, 0} {
		assert.Equal(t, size, reached[i].Size)
		assert.InDelta(t, size, reached[i].HeldUsdc/reached[i].LimitUsdc, 0.04)
	}
	assert.InDelta(t, 1.1*1.1, reached[4].Upper/reached[4].Lower, 0.003)
	assert.EqualValues(t, 5, outcome.Counts.Trades)
	assert.Equal(t, outcome.Metrics.UpkeepCost+outcome.Metrics.BirthCost, outcome.Metrics.Running())
}

func TestTheCageSetsAMindsPace(t *testing.T) {
	restless := minded(func(_ Birth, v *View) Choice { return Choice{Size: 1 - v.Size} })
	// An order fills a tick after its lesson, so the next that 90 ticks allow is seven lessons on.
	assert.EqualValues(t, 21, simulate(t, synthetic(t, "base", 0, 1), restless, Output{}).Counts.Trades)
}

func TestARangeThatThePriceLeavesIsRecentredUnlessKept(t *testing.T) {
	m := synthetic(t, "base", 0, 2)
	kept := minded(func(_ Birth, v *View) Choice { return Choice{Size: 1, Width: 0.002, Keep: v.Size > 0} })
	assert.EqualValues(t, 1, simulate(t, m, kept, Output{}).Counts.Mints)
	assert.Greater(t, simulate(t, m, always(Choice{Size: 1, Width: 0.002}), Output{}).Counts.Mints, int64(5))
}

func TestOnlyAMortalResignsAndOnlyMemoryCarriesATestament(t *testing.T) {
	m := synthetic(t, "base", 0, 2.5)
	var received []any
	setup := minded(func(b Birth, v *View) Choice {
		if v.Age == market.ForecastTicks {
			received = append(received, b.Testament)
		}
		return Choice{Resign: v.Age >= market.TicksPerDay}
	})
	s := tell(t, m, setup)
	assert.Equal(t, []any{nil, 0, 1}, received)
	assert.Equal(t, "resigned", *s.generations[0].DeathDetail)
	assert.Equal(t, record.Deaths{Epistemic: 2}, s.Counts.Deaths)
	// Two lives of a day, and a third of what two successions leave.
	assert.Equal(t, map[string]float64{"generation": (2160 + 2*990) / 5310.0}, s.Measures)

	received, setup.Mechanisms = nil, AllMechanisms().WithoutMemory()
	simulate(t, m, setup, Output{})
	assert.Equal(t, []any{nil, nil, nil}, received)

	setup.Mechanisms = AllMechanisms().WithoutMortality()
	s = tell(t, m, setup)
	require.Len(t, s.generations, 1)
	assert.EqualValues(t, market.TicksPerDay, *s.generations[0].WouldHaveDiedAtTick)
}

func TestTheEpistemicClockScoresAMindsForecast(t *testing.T) {
	var vitality float64
	setup := minded(func(_ Birth, v *View) (c Choice) {
		vitality = v.Vitality
		for p := range market.Probe(market.ForecastProbes) {
			c.Forecast = c.Forecast.With(p, v.Past.Ago(0).Reading.Level(p)%market.High+1)
		}
		return c
	})
	setup.Clockless = false
	m := synthetic(t, "base", 0, 2)
	contrary := simulate(t, m, setup, Output{})
	assert.Positive(t, contrary.Counts.Deaths.Epistemic)
	assert.Less(t, vitality, 0.9)
	assert.InDelta(t, 0, *simulate(t, m, always(Choice{}), Output{}).Metrics.ForecastSkill, 1e-9)
}

func TestAMindThatCannotRunSaysWhy(t *testing.T) {
	m := synthetic(t, "base", 0, 0.1)
	for complaint, setup := range map[string]Setup{
		"at tick 15 a mind chose a size of -1": always(Choice{Size: -1}),
		"a size of NaN":                        always(Choice{Size: math.NaN()}),
		"a width of 2":                         always(Choice{Size: 1, Width: 2}),
		"needs model version 2":                always(Choice{}).v1(),
		"no model file":                        minded(func(b Birth, _ *View) Choice { b.Fail(errors.New("no model file")); return Choice{} }),
	} {
		_, err := Simulate(t.Context(), m, setup, 1, Output{})
		assert.ErrorContains(t, err, complaint)
	}
	farSighted := minded(func(_ Birth, v *View) Choice { return Choice{Size: v.Past.Ago(7 * market.TicksPerDay).Price} })
	assert.Contains(t, func() (complaint string) {
		defer func() { complaint = recover().(error).Error() }()
		simulate(t, m, farSighted, Output{})
		return ""
	}(), "a look 15120 ticks back, where the past runs from 0 to 2175")
}

func TestMindsAreCalledInOneOrderAndNeverCheckpointed(t *testing.T) {
	m := synthetic(t, "base", 0, 0.6)
	var draws [2][]uint64
	for i, workers := range []int{1, 3} {
		setup := minded(func(b Birth, _ *View) Choice {
			draws[i] = append(draws[i], b.Random.Uint64())
			return Choice{}
		}).sized(3, 2)
		_, err := Simulate(t.Context(), m, setup, workers, Output{
			Checkpoint: func(sim.Tick, func(context.Context, io.Writer) error) { t.Error("a checkpoint was offered") },
		})
		require.NoError(t, err)
	}
	assert.Equal(t, draws[0], draws[1])
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(draws[0]))), 6*86, "each Golem has a stream of its own")
}
