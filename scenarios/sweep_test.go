package scenarios_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// sweepFile plans the sweep of a configuration file, on a tape that may be nil.
func sweepFile(text string, tape *market.Tape) (*scenarios.Plan, error) {
	config, err := scenarios.ParseConfig("s.yaml", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	space, err := config.Space(config.SweepRequest())
	if err != nil {
		return nil, err
	}
	return scenarios.Sweep(config, tape, space)
}

func column(plan *scenarios.Plan, axis int) (values []string) {
	for _, cell := range plan.Layout().Cells {
		values = append(values, cell.Values[axis])
	}
	return values
}

func TestValuesAreListsAndRanges(t *testing.T) {
	for written, want := range map[string][]string{
		"market.edge: 0..0.3:0.1":                                       {"0", "0.1", "0.2", "0.3"},
		"market.edge: 0 .. 1:0.4":                                       {"0", "0.4", "0.8"},
		"market.edge: [0, 1e-2..1:x10]":                                 {"0", "0.01", "0.1", "1"},
		"market.edge: .5, 1.50":                                         {"0.5", "1.5"},
		"market.edge: '[0.1, 0.2]'":                                     {"0.1", "0.2"},
		"clades: 1..3":                                                  {"1", "2", "3"},
		"seed: 18446744073709551614..18446744073709551615":              {"18446744073709551614", "18446744073709551615"},
		"mortalConfig: {dreams: [on, no]}":                              {"true", "false"},
		"mortalConfig: [{}, {dreams: false}]":                           {"{}", "{dreams: false}"},
		"agentSeed: [null, 3]":                                          {"null", "3"},
		"name: 1..3, it's, 'a, b', [c, d]":                              {"1..3", "it's", "a, b", "[c, d]"},
		"playbook: [null, ['when gas high then price up in 90 ticks']]": {"null", `["when gas high then price up in 90 ticks"]`},
	} {
		plan, err := sweepFile("sweep:\n  vary:\n    "+written, nil)
		require.NoError(t, err, written)
		assert.Equal(t, want, column(plan, 0), written)
	}
}

func TestABadSweepIsRefusedWithItsCause(t *testing.T) {
	for written, cause := range map[string]string{
		"vary: {market.edge: 0..1}":                                 "needs a step",
		"vary: {market.edge: '1..0:0.1'}":                           "must rise",
		"vary: {market.edge: '0..1:0'}":                             "must rise",
		"vary: {market.edge: '0..1:x2'}":                            "must rise",
		"vary: {market.edge: '0:1:0.5'}":                            "is no range",
		"vary: {market.edge: '0..1:1e-99'}":                         "may have 1000 values",
		"vary: {market.edge: [0.1, 0.10]}":                          "comes twice",
		"vary: {market.edge: '1,,2'}":                               "a value is missing",
		"vary: {market.edge: []}":                                   "no values",
		"vary: {name: '\"open, b'}":                                 "not closed",
		"vary: {clades: '1..2:0.5'}":                                "must be a whole number",
		"vary: {clades: [1], clades.x: [1]}":                        "has no keys of its own",
		"vary: {market.edge: [1], market: {edge: [2]}}":             "varied twice",
		"vary: {repetitions: [1, 2]}":                               "same repetitions",
		"vary: {tape: [a.parquet]}":                                 "at most one tape file",
		"vary: {tape: ['synthetic:nul']}":                           "did you mean null",
		"vary: {model.heartbeat.tier1Surprise: [1, 9]}":             "cell 1 (model.heartbeat.tier1Surprise=9): model.heartbeat: tier2Surprise is below",
		"vary: {market.edge: '0..1:log'}, samples: 5":               "must begin above 0",
		"vary: {market.edge: 0..9}, samples: 5":                     "from 0 to 5",
		"vary: {market.edge: 0..1}, samples: 20000":                 "2 to 10000 cells",
		"vary: {model.traits.risk: [1], model.traits: [{risk: 0}]}": "model.traits.risk is within model.traits",
		"vary: {model.traits: [{risk: 0}], model.traits.risk: [1]}": "model.traits.risk is within model.traits",
		"vary: {market.edge: 0..1}, samples: -1":                    "2 to 10000 cells",
		"vary: {clades: [1]}, arms: [8]":                            `no arm "8"`,
		"vary: [clades]":                                            "must be lines of KEY",
		"vray: {clades: [1]}":                                       "did you mean vary",
	} {
		_, err := sweepFile("sweep: {"+written+"}", nil)
		assert.ErrorContains(t, err, cause, written)
	}
}

func TestASampleHasOneCellInEachStratumOfEachKey(t *testing.T) {
	const keys = "market.edge: 1..3, market.shiftDays: '1..1000:log', clades: 1..4, strategyTemplate: [adaptive, lp]"
	plan, err := sweepFile("sweep: {samples: 20, vary: {"+keys+"}}", nil)
	require.NoError(t, err)
	strata := func(axis int, share func(float64) float64) (found []int) {
		for _, value := range column(plan, axis) {
			x, err := strconv.ParseFloat(value, 64)
			require.NoError(t, err)
			found = append(found, int(20*share(x)))
		}
		return found
	}
	even, logarithmic := strata(0, func(x float64) float64 { return (x - 1) / 2 }), strata(1, func(x float64) float64 { return math.Log10(x) / 3 })
	assert.NotEqual(t, even, logarithmic, "the keys move together")
	for _, found := range [][]int{even, logarithmic} {
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(found))), 20)
	}
	assert.Equal(t, "11111222223333344444", strings.Join(slices.Sorted(slices.Values(column(plan, 2))), ""))
	assert.Equal(t, 10, strings.Count(strings.Join(column(plan, 3), " "), "lp"))
}

func TestASampleOfANarrowRangeHasDifferentCells(t *testing.T) {
	plan, err := sweepFile("sweep: {samples: 5, vary: {market.edge: 0.5..0.5000001}}", nil)
	require.NoError(t, err)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(column(plan, 0)))), 5)
}

func TestALateCellOfALargeSweepHasItsOwnValues(t *testing.T) {
	plan, err := sweepFile("durationDays: 0.1\nsweep: {vary: {agentSeed: 0..600}}", nil)
	require.NoError(t, err)
	for _, cell := range []uint64{1, 600} {
		_, setup, err := plan.Recipe(plan.Layout().RunID(int(cell)))
		require.NoError(t, err)
		assert.Equal(t, cell, setup.Seed)
	}
}

func TestACellIsTheRunThatItsValuesGiveAlone(t *testing.T) {
	const base = "durationDays: 0.5\nrepetitions: 2\nclades: 1\n"
	file := presetTape(t, 4)
	for _, c := range []struct {
		sweep, lastCell string
		tape            *market.Tape
	}{
		{"sweep: {vary: {golemsPerClade: [1, 2]}}", "golemsPerClade: 2", nil},
		{"budgetPerGroupUsdc: 9000\nsweep: {vary: {golemsPerClade: [1, 2]}}", "budgetPerGroupUsdc: 9000\ngolemsPerClade: 2", nil},
		{"sweep: {vary: {tape: ['synthetic:base', 'synthetic:edge']}}", "tape: synthetic:edge", nil},
		// The trend is set to what it is anyway in the first market, and not in the second.
		{"market: {trend: 0.05}\nsweep: {vary: {tape: ['synthetic:base', 'synthetic:edge']}}", "tape: synthetic:edge\nmarket: {trend: 0.05}", nil},
		{"sweep: {vary: {market.volatility: [1, 2], model.costs.upkeepPerDay: [1, 0.2]}}", "market: {volatility: 2}\nmodel: {costs: {upkeepPerDay: 0.2}}", nil},
		{"sweep: {vary: {demurrage.enabled: [false], mortalConfig.daimon: [true, false]}}", "mortalConfig: {knowledgeDemurrage: false, daimon: false}", nil},
		{"tape: t\nsweep: {vary: {market.edge: [0, 3]}}", "tape: t\nmarket: {edge: 3}", file},
		{"tape: t\nsweep: {vary: {from: [2025-01-01, 2025-01-02], agentSeed: [1, 5]}}", "tape: t\nfrom: 2025-01-02\nagentSeed: 5", file},
	} {
		plan, err := sweepFile(base+c.sweep, c.tape)
		require.NoError(t, err, c.sweep)
		swept, err := plan.Run(t.Context(), 2)
		require.NoError(t, err)
		config, err := scenarios.ParseConfig("", strings.NewReader(base+c.lastCell))
		require.NoError(t, err)
		plan, err = scenarios.OneArm(config, c.tape, scenarios.FullBardo)
		require.NoError(t, err)
		alone, err := plan.Run(t.Context(), 1)
		require.NoError(t, err)
		last := len(swept) - 1
		assert.Equal(t, alone[1].Outcome, swept[last].Outcome, c.sweep)
		assert.NotEqual(t, swept[last-1].Digest, swept[last].Digest, c.sweep)
	}
}

func presetTape(t *testing.T, days float64) *market.Tape {
	generator, ok := market.Preset("base")
	require.True(t, ok)
	return generator.Tape(1, 0, market.Days(days))
}
