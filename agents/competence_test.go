//go:build integration

package agents

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/internal/dev/need"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/ingest"
	"github.com/bardo-sim/bardo/record"
)

// If knowledge were worth nothing to a Golem, dying and inheriting could change only its bills.
func TestBaselineTurnsAnEdgeIntoMoney(t *testing.T) {
	t.Parallel()
	const markets = 34
	profits := func(preset string, strength float64) (own, informed float64) {
		generator, _ := market.Preset(preset)
		generator.Edge *= strength
		for repetition := range markets {
			m, setup := fold(t, generator.Tape(1, repetition, market.Days(60)), 60), baseline(repetition)
			own += simulate(t, m, setup, Output{}).Metrics.TradingPnl / markets
			if y, _ := Yardsticks(m, setup); y.Informed != nil {
				informed += *y.Informed / markets
			}
		}
		t.Logf("%s × %g: %.0f USDC, against the informed trader's %.0f", preset, strength, own, informed)
		return own, informed
	}
	for _, target := range []struct {
		preset            string
		strength, capture float64
	}{{"edge", 1, 0.65}, {"edge", 0.5, 0.30}, {"shifting", 1, 0.45}} {
		own, informed := profits(target.preset, target.strength)
		assert.GreaterOrEqual(t, own/informed, target.capture, "%+v", target)
	}
	own, _ := profits("null", 1)
	assert.GreaterOrEqual(t, own, -100.0)
}

func meanSkill(outcomes []record.Outcome) (skill float64) {
	for _, o := range outcomes {
		skill += *o.Metrics.ForecastSkill / float64(len(outcomes))
	}
	return skill
}

func TestBaselineForecastsAsWellAsPersistenceHoweverOftenItThinks(t *testing.T) {
	t.Parallel()
	thinkingFrom := func(surprise float64) func(int) Setup {
		return func(repetition int) Setup {
			setup := baseline(repetition).sized(1, 4)
			setup.Params.Heartbeat.Tier1Surprise = surprise
			return setup
		}
	}
	outcomes := repeat(t, "base", 8, 60, thinkingFrom(1.5), thinkingFrom(1.1))
	seldom, often := meanSkill(outcomes[0]), meanSkill(outcomes[1])
	t.Logf("skill is %.5f from a surprise of 1.5, and %.5f from 1.1", seldom, often)
	assert.GreaterOrEqual(t, min(seldom, often), 0.0)
	assert.Less(t, math.Abs(often-seldom), 0.001)
}

func TestBaselineForecastsARealPoolAsWellAsPersistence(t *testing.T) {
	t.Parallel()
	tape, err := ingest.Import(t.Context(), []string{need.Shared(t, "data", "eth-univ3-minute-2025")}, ingest.Options{})
	require.NoError(t, err)
	var outcomes []record.Outcome
	for window := range 2 {
		m, err := market.New(tape, window, market.Days(36))
		require.NoError(t, err)
		outcomes = append(outcomes, simulate(t, m, baseline(window), Output{}))
	}
	t.Logf("skill is %.5f", meanSkill(outcomes))
	assert.GreaterOrEqual(t, meanSkill(outcomes), 0.0)
}

func TestOnNoiseMortalsWinNoMeasureOfLearning(t *testing.T) {
	t.Parallel()
	outcomes := repeat(t, "noise", 34, 30, baseline, fullBardo)
	for name, measure := range map[string]struct {
		better float64
		of     func(record.Metrics) *float64
	}{
		"stale rules":    {-1, func(m record.Metrics) *float64 { return m.GrimoireStaleRate }},
		"novel insights": {1, func(m record.Metrics) *float64 { return m.NovelInsightRate }},
		"fitness":        {1, func(m record.Metrics) *float64 { return m.EpistemicFitness }},
		"adaptation":     {-1, func(m record.Metrics) *float64 { return m.RegimeAdaptationTicks }},
	} {
		var leads []float64
		for i, o := range outcomes[1] {
			if mortal, immortal := measure.of(o.Metrics), measure.of(outcomes[0][i].Metrics); mortal != nil && immortal != nil {
				leads = append(leads, measure.better*(*mortal-*immortal))
			}
		}
		mean, deviation := stat.MeanStdDev(leads, nil)
		t.Logf("%s: mortals lead by %.3g ± %.2g on %d markets", name, mean, deviation/math.Sqrt(float64(len(leads))), len(leads))
		assert.False(t, mean > 2*deviation/math.Sqrt(float64(len(leads))), name)
	}
}
