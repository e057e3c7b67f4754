//go:build integration

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/scenarios"
)

// Death helps a learner that cannot forget where the edge moves, and harms it where the edge lasts.
// The seed and the number of markets are the defaults. Seats would all trade alike, so there is one.
func TestTheEngineFindsTheKnownAnswers(t *testing.T) {
	scenarios.RegisterMind("learner", species)
	for preset, sign := range map[string]float64{"shifting": 1, "edge": -1} {
		config, err := scenarios.ParseConfig("known", strings.NewReader(`{tape: "synthetic:`+preset+`", repetitions: 34, clades: 1, golemsPerClade: 1,
			mind: {name: learner, clocks: false, params: {halfLifeDays: 0, lifeDays: 7}}}`))
		require.NoError(t, err)
		immortal := config.Variant("immortal")
		immortal.MortalConfig = immortal.MortalConfig.WithoutMortality()
		plan, err := scenarios.Compare(config, nil, []scenarios.Variant{immortal, config.Variant("mortal")})
		require.NoError(t, err)
		runs, err := plan.Run(t.Context(), 0)
		require.NoError(t, err)

		var profits [2][]float64
		for i, run := range runs {
			profits[i%2] = append(profits[i%2], run.Metrics.CumulativePnl)
		}
		test, err := analysis.PairedT(profits[1], profits[0])
		require.NoError(t, err)
		t.Logf("%s: mortal less immortal is %+.0f USDC a seat, in %.0f, with p = %.2g", preset, test.Mean, *test.CI95, *test.P)
		assert.Positive(t, sign*test.Mean, preset)
		assert.Less(t, *test.P, 0.01, preset)
	}
}
