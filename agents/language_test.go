package agents

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// speaking is one clade whose language model always gives the same answer.
func speaking(answer record.Answer, asked *[]record.Question) Setup {
	setup := shortLived().sized(1, 2)
	setup.Language = Language{Dreams: true, Appraisal: true, Reviews: true, MaxCalls: 1e6}
	setup.Ask = func(_ context.Context, q record.Question) (record.Answer, error) {
		*asked = append(*asked, q)
		return answer, nil
	}
	return setup
}

func TestPromptsHoldNoDateAndNoPrice(t *testing.T) {
	const days = 8
	var asked, later []record.Question
	tape := syntheticTape(t, "edge", 0, days)
	setup := speaking(record.Answer{Flaw: record.Refused}, &asked)
	setup.MeasurementIntervalTicks = 1
	prices := map[string]bool{}
	simulate(t, fold(t, tape, days), setup, Output{Snapshot: func(s record.Snapshot) { prices[fmt.Sprintf("%.0f", s.Price)] = true }})

	for i := range tape.Rows {
		tape.Rows[i].TimeMs += 1001 * market.TicksPerDay * market.TickMs
	}
	simulate(t, fold(t, tape, days), speaking(record.Answer{Flaw: record.Refused}, &later), Output{})
	assert.Equal(t, asked, later, "the same history, in another year")

	temperatures := map[string]float64{}
	for _, q := range asked {
		// Ages in ticks are the only figures as large as a price.
		for _, number := range largeNumber.FindAllStringSubmatch(q.Prompt, -1) {
			assert.False(t, prices[number[1]] && number[2] == "", q.Prompt)
		}
		for _, task := range tasks.FindAllString(q.Prompt, -1) {
			temperatures[task] = q.Temperature
		}
	}
	require.Len(t, temperatures, 8, "every way of imagining has had its turn")
	for task, temperature := range temperatures {
		if slices.Contains([]string{"Go back over", "Take the trades", "Suppose that"}, task) {
			assert.Equal(t, 0.4, temperature, task)
		} else {
			assert.InDelta(t, 0.8, temperature, 0.201, task)
		}
	}
}

var (
	largeNumber = regexp.MustCompile(`(\d{4,})( ticks)?`)
	tasks       = regexp.MustCompile(`Go back over|Take the trades|Suppose that|Take the conditions|Choose two|Test the limits|Doubt something|Imagine an hour`)
)

func TestAModelsRuleEntersAsADreamAndEarnsTheRest(t *testing.T) {
	var asked []record.Question
	setup := speaking(record.Answer{Proposals: []record.Proposal{{Rule: "when gas high then price up in 90 ticks", Rationale: "100% sure"}}}, &asked)
	setup.Language.Appraisal, setup.Mechanisms = false, baseline(0).Mechanisms
	setup.Mechanisms.Distillation, setup.Params.Imagination.Trajectories = false, false
	s := tell(t, synthetic(t, "edge", 0, 20), setup)
	for _, e := range s.trace {
		if e.Kind == "hypothesis" {
			assert.Equal(t, "language model", e.Hypothesis.Source)
			assert.LessOrEqual(t, e.Hypothesis.Confidence, float64(float32(imagination.MaxConfidence)))
			assert.Contains(t, e.Hypothesis.Rationale, ": 100% sure")
		}
		if e.Review != nil {
			assert.False(t, e.Review.NarratedByModel, "the answer has no narrative")
		}
	}
	assert.Positive(t, s.LanguageModel.RulesPromoted)
	assert.Equal(t, s.Counts.HypothesesPromoted, s.LanguageModel.RulesPromoted)
	assert.Equal(t, s.Counts.Reviews, s.LanguageModel.Reviews.Malformed)
}

func TestTheHallucinationRateIsMeasuredOnUsableAnswersAlone(t *testing.T) {
	rate := func(answer record.Answer) *float64 {
		return simulate(t, synthetic(t, "base", 0, 1), speaking(answer, new([]record.Question)), Output{}).Metrics.AffectiveHallucinationRate
	}
	assert.Equal(t, new(0.0), rate(record.Answer{Feeling: &record.Feeling{Arousal: 0.4}}))
	assert.Equal(t, new(1.0), rate(record.Answer{Feeling: &record.Feeling{Pleasure: 1, Arousal: -1, Dominance: 1}}))
	assert.Nil(t, rate(record.Answer{Flaw: record.Malformed}))
}

// delegate is a user's strategy that hands everything to a built-in one.
type delegate struct{ Strategy }

func TestTheBuiltInsHaveNoPrivilege(t *testing.T) {
	m, setup := synthetic(t, "edge", 0, 4), shortLived()
	setup.Playbook = setup.Strategy.Charter().Playbook
	want := simulate(t, m, setup, Output{})
	setup.Strategy, setup.Dreamer = delegate{setup.Strategy}, struct{ imagination.Dreamer }{imagination.Numeric{}}
	assert.Equal(t, want, simulate(t, m, setup, Output{}))
}

// greedy wants every venue, although its charter allows one.
type greedy struct{ Template }

func (greedy) Decide(*Situation) Intent {
	return Intent{Spot: market.High, Liquidity: market.High, Horizon: 9}
}

func TestAStrategyIsHeldToItsCharterAndTheCage(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 3), baseline(0).sized(1, 2)
	setup.Strategy = greedy{"momentum"}
	spot := simulate(t, m, setup, Output{})
	assert.Zero(t, spot.Counts.Mints)
	assert.Greater(t, *spot.Metrics.Exposure, 0.1)
	assert.Less(t, *spot.Metrics.Exposure, 1.2*setup.Params.Trading.MaxPositionShare)

	setup.Strategy = greedy{"lp"}
	assert.Positive(t, simulate(t, m, setup, Output{}).Counts.Mints)
}
