package scenarios_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func parse(t *testing.T, text string, settings ...scenarios.Setting) scenarios.Config {
	t.Helper()
	config, err := scenarios.ParseConfig("x.yaml", strings.NewReader(text), settings...)
	require.NoError(t, err)
	return config
}

func TestRepetitionsAre34WithoutAFileAnd10WithOne(t *testing.T) {
	config, err := scenarios.ParseConfig("", nil)
	require.NoError(t, err)
	assert.Equal(t, 34, config.Repetitions)
	assert.Equal(t, []schema.Difference{{Path: "repetitions", A: "34", B: "10"}}, schema.Differences(config, parse(t, "")))
}

func TestAFileInTheExperimentSchemaLoadsAsItIs(t *testing.T) {
	text, err := os.ReadFile("testdata/experiment.yaml")
	require.NoError(t, err)
	config := parse(t, string(text))
	assert.Equal(t, "thesis-factorial-001", config.ExperimentID)
	assert.Equal(t, 45.5, config.DurationDays)
	assert.Equal(t, 50000.0, *config.BudgetPerGroupUsdc)
	assert.Equal(t, "momentum", config.StrategyTemplate)
	assert.Equal(t, 8545, config.MirageConfig.AnvilPort)
	assert.Equal(t, []schema.Difference{{Path: "phages", A: "true", B: "false"}},
		schema.Differences(scenarios.DefaultConfig().MortalConfig, config.MortalConfig))
	assert.True(t, config.Fetches())
}

func TestAKeyInAURLIsNeverWrittenOut(t *testing.T) {
	config := parse(t, "mirageConfig: {rpcEndpoint: 'wss://me:hunter2@node.example/v2/hunter2?key=hunter2'}")
	plan, err := scenarios.Thesis(config, nil)
	require.NoError(t, err)
	recorded, err := json.Marshal(plan.Config())
	require.NoError(t, err)
	assert.Contains(t, string(recorded), `"wss://node.example"`)
	assert.NotContains(t, fmt.Sprint(string(recorded), config.YAML(), plan.Warnings()), "hunter2")

	for _, text := range []string{
		"mirageConfig: {rpcEndpoint: node.example/hunter2}",
		"mirageConfig: https://node.example/hunter2",
		"mirageConfig:\n  rpcEndpoint:https://node.example/hunter2",
		"mirageConfig:\n  rpcEndpoint: https://node.example/hunter2\n anvilPort: 1",
		"mirageConfig: {rpcEndpoint: 'https://node.example/hunter2}",
		"mirageConfig: {anvilPort: https://node.example?key=hunter2}",
		"mirageConfig: {rpcEndpont: https://node.example/hunter2}",
	} {
		_, err := scenarios.ParseConfig("x.yaml", strings.NewReader(text))
		require.Error(t, err, text)
		assert.NotContains(t, err.Error(), "hunter2", text)
	}
}

func TestWhatCannotBeHonouredIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"\nregimeFilter: []": "x.yaml:2: regimeFilter is an empty list",
		"playbook:\n- when gas high then exit guard\n- when foo then bar": `x.yaml:3: rule "when foo then bar"`,
		"regimeFilter:\n- sideways\n- up":                                 "x.yaml:3: regimeFilter",
		"regimeFilter: [hi_gas]":                                          "did you mean high_gas?",
		"markets: bootstrap":                                              "x.yaml:1: markets: bootstrap resamples a tape file",
		"strategyTemplate: momentun":                                      "did you mean momentum?",
		"tape: synthetic:egde":                                            "did you mean edge?",
		"tape:":                                                           "tape is empty",
		"from: 2025-04-01":                                                "from chooses days of a tape file",
		"tape: a\nto: 01/02/2025":                                         "x.yaml:2: to is \"01/02/2025\", and must be a date such as",
		"tape: a\nfrom: 2025-04-02\nto: 2025-04-01":                       "must be later than from",
		"budgetPerGroupUsdc: 99":                                          "a number from 100",
		"durationDays: 1e9":                                               "to 3650",
		"repetitions: 1e9":                                                "to 100000",
		"clades: 100000":                                                  "400000 Golems, and the limit is 100000",
		"market: {volatilty: 1}":                                          "the nearest valid name is market.volatility",
		"description: " + strings.Repeat("long", 1<<16):                   "larger than 256 KiB",
	} {
		_, err := scenarios.ParseConfig("x.yaml", strings.NewReader(text))
		assert.ErrorContains(t, err, want, "%.50s", text)
	}
}

func TestMarketKeysOverrideThePresetOfTheLastTapeNamed(t *testing.T) {
	config := parse(t, "tape: synthetic:null\nmarket: {volatility: 1}", scenarios.Setting{Key: "tape", Value: "synthetic:shifting"})
	want, _ := market.Preset("shifting")
	want.Volatility = 1
	assert.Equal(t, want, *config.Resolved().Market)
}

func TestWrittenConfigurationLoadsBack(t *testing.T) {
	for _, text := range []string{
		"",
		"tape: synthetic:edge\nmarket: {edge: 0}\nagentSeed: 0\nbudgetPerGroupUsdc: 1e4",
		"tape: 'my tapes/eth #1.parquet'\nfrom: 2025-04-01\nmirageConfig: {rpcEndpoint: 'ws://localhost:8546'}",
	} {
		config := parse(t, text)
		assert.Empty(t, schema.Differences(config, parse(t, config.YAML())), text)
	}
}

func TestWrittenConfigurationGoesOnFollowingTheTapeAndTheSeats(t *testing.T) {
	config := parse(t, scenarios.DefaultConfig().YAML(),
		scenarios.Setting{Key: "tape", Value: "synthetic:edge"}, scenarios.Setting{Key: "clades", Value: "3"}).Resolved()
	edge, _ := market.Preset("edge")
	assert.Equal(t, edge, *config.Market)
	assert.Equal(t, 12*2500.0, *config.BudgetPerGroupUsdc)
}

func TestABudgetTooThinForItsSeatsWarnsWithTheRemedy(t *testing.T) {
	warnings := parse(t, "budgetPerGroupUsdc: 100\nclades: 100").Warnings()
	require.Len(t, warnings, 1)
	_, advice, _ := strings.Cut(warnings[0], "Raise budgetPerGroupUsdc to ")
	enough, _, _ := strings.Cut(advice, " ")
	assert.Empty(t, parse(t, "clades: 100\nbudgetPerGroupUsdc: "+enough).Warnings())
}
