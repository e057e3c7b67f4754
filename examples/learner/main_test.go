package main

import (
	"maps"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/bardotest"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"learner": main}) }

func TestItIsFair(t *testing.T) { require.NoError(t, bardotest.CheckMind(t.Context(), species)) }

func TestItHasTheCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// rebuild writes a copy of this program that differs by a byte at its end.
		"rebuild": func(script *testscript.TestScript, _ bool, args []string) {
			self, err := os.Executable()
			script.Check(err)
			script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(script.ReadFile(self)+"\n"), 0o700))
		},
	}})
}

func generate(t *testing.T, preset string, repetition int, days float64) *market.Market {
	generator, _ := market.Preset(preset)
	m, err := market.New(generator.Tape(1, repetition, market.Days(days)), 0, market.Days(days))
	require.NoError(t, err)
	return m
}

// alone is one immortal learner, with some parameters changed.
func alone(params map[string]float64) agents.Setup {
	own := agents.Species{New: species.New, Params: maps.Clone(species.Params)}
	maps.Copy(own.Params, params)
	return agents.Setup{Seed: 1, Clades: 1, GolemsPerClade: 1, Budget: market.ToMicros(2500), Mind: &own, Params: agents.DefaultParams()}
}

// resigning never forgets, and ends its own life after a week.
func resigning() agents.Setup {
	setup := alone(map[string]float64{"halfLifeDays": 0, "lifeDays": 7})
	setup.Mechanisms, setup.Clockless = agents.AllMechanisms(), true
	return setup
}

func simulate(t *testing.T, m *market.Market, setup agents.Setup) record.Outcome {
	outcome, err := agents.Simulate(t.Context(), m, setup, 1, agents.Output{})
	require.NoError(t, err)
	return outcome
}

func TestItEarnsWhatItsYardstickDoes(t *testing.T) {
	for _, preset := range []string{"edge", "shifting"} {
		m, setup := generate(t, preset, 0, 30), alone(nil)
		yardsticks, _ := agents.Yardsticks(m, setup)
		earned, yardstick := simulate(t, m, setup).Metrics.TradingPnl, yardsticks.Learner
		t.Logf("%s: %.2f against %.2f", preset, earned, yardstick)
		assert.InEpsilon(t, yardstick, earned, 0.05)
	}
}

func TestTheHayflickLimitReplacesItAsResigningDoes(t *testing.T) {
	m, aged := generate(t, "shifting", 0, 20), alone(map[string]float64{"halfLifeDays": 0})
	aged.Mechanisms = agents.Mechanisms{EpistemicMortality: true, HayflickLimit: true}
	aged.Params.Clocks.HayflickTicks, aged.Params.Clocks.FitnessWarmUpTicks = 7*market.TicksPerDay, 1e9
	byAge, byChoice := simulate(t, m, aged), simulate(t, m, resigning())
	assert.EqualValues(t, 3, byAge.Counts.Births)
	assert.Equal(t, byChoice.Counts.Trades, byAge.Counts.Trades)
	assert.InEpsilon(t, byChoice.Metrics.TradingPnl, byAge.Metrics.TradingPnl, 1e-4)
}

func TestAnHeirGainsFromItsTestamentWhereTheEdgeLasts(t *testing.T) {
	m, heirs := generate(t, "edge", 0, 30), resigning()
	heirs.Mind.Params["inheritance"] = 1
	assert.Greater(t, simulate(t, m, heirs).Metrics.TradingPnl, simulate(t, m, resigning()).Metrics.TradingPnl)
}
