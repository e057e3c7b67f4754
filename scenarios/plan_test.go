package scenarios_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// history is a tape that begins on 2025-01-01, and lasts a day longer than asked.
func history(days float64) *market.Tape {
	generator, _ := market.Preset("base")
	return generator.Tape(7, 0, market.Days(days))
}

func fullBardo(t *testing.T, text string, tape *market.Tape) *scenarios.Plan {
	t.Helper()
	plan, err := scenarios.OneArm(parse(t, "durationDays: 1\nclades: 1\ngolemsPerClade: 2\n"+text), tape, scenarios.FullBardo)
	require.NoError(t, err)
	return plan
}

func run(t *testing.T, plan *scenarios.Plan, workers int) []record.Run {
	t.Helper()
	runs, err := plan.Run(t.Context(), workers)
	require.NoError(t, err)
	return runs
}

func TestTheTapeDecidesScopeAndUnit(t *testing.T) {
	const day = market.TicksPerDay * market.TickMs
	for _, c := range []struct {
		text      string
		tape      *market.Tape
		scope     thesis.Scope
		units     []int
		startDays []int64
	}{
		{"", nil, thesis.Synthetic, []int{0, 1, 2}, []int64{1, 1, 1}},
		{"tape: t", history(1.9), thesis.SingleHistory, []int{0, 1, 2}, []int64{1, 1, 1}},
		{"tape: t", history(2), thesis.Windows, []int{0, 1, 0}, []int64{1, 2, 1}},
		{"tape: t\nfrom: 2025-01-03\nto: 2025-01-05", history(9), thesis.Windows, []int{0, 1, 0}, []int64{3, 4, 3}},
	} {
		plan := fullBardo(t, "repetitions: 3\n"+c.text, c.tape)
		assert.Equal(t, c.scope, plan.Design().Scope)
		var units []int
		var startDays []int64
		digests, firstMs := map[string]bool{}, history(0).StartMs()
		require.NoError(t, plan.Stream(t.Context(), plan.RunIDs(), 1, func(id string, simulate func(agents.Output) (record.Run, error)) error {
			var series []record.Snapshot
			run, err := simulate(agents.Output{Snapshot: func(row record.Snapshot) { series = append(series, row) }})
			assert.Equal(t, id, series[0].RunID)
			units, startDays = append(units, run.Unit), append(startDays, (series[0].Timestamp-firstMs)/day)
			digests[run.Digest] = true
			return err
		}))
		assert.Equal(t, c.units, units, c.scope)
		assert.Equal(t, c.startDays, startDays, c.scope)
		assert.Len(t, digests, 3, "repetitions differ, even on one window")
	}
}

func TestALongerPlanBeginsWithTheShorterOnAnyWorkers(t *testing.T) {
	assert.Equal(t, run(t, fullBardo(t, "repetitions: 2", nil), 1), run(t, fullBardo(t, "repetitions: 5", nil), 3)[:2])
}

func TestAgentSeedMovesTheGolemsAndNotTheMarket(t *testing.T) {
	digest := func(text string, tape *market.Tape) string {
		return scenarios.Digest(run(t, fullBardo(t, "repetitions: 1\n"+text, tape), 1))
	}
	assert.NotEqual(t, digest("seed: 7", nil), digest("seed: 7\nagentSeed: 8", nil))
	assert.Equal(t, digest("seed: 8\ntape: t", history(1)), digest("seed: 7\nagentSeed: 8", nil))
}

func TestAnUnfitTapeIsRefusedWithTheRemedy(t *testing.T) {
	coarse := history(31)
	coarse.BarMs = 3_600_000
	for _, c := range []struct {
		text string
		tape *market.Tape
		want string
	}{
		{"tape: t", history(40), "t is too short: it holds 41 days from 2025-01-01, and a run needs 60 days after a day of warm-up. Use a longer tape, or --duration 40"},
		{"tape: t", history(2), "or --duration 2"},
		{"tape: t\nto: 2025-01-02", history(2), "Widen --from and --to"},
		{"tape: t\nfrom: 2026-01-01", history(2), "runs from 2025-01-01 to 2025-01-03, and has no rows in the chosen period"},
		{"tape: t\ndurationDays: 30", coarse, "--allow-coarse"},
		{"tape: t", &market.Tape{}, "no rows"},
		{"tape: t", nil, "none was given"},
		{"", history(2), "names a synthetic one"},
		{"tape: t\nstart: 2025-01-01", history(2), "x.yaml:2: start is 2025-01-01, and a run needs a day of warm-up before it, but t has no rows until 2025-01-01 00:00:00 UTC"},
		{"tape: t\nstart: 2025-01-03", history(2), "Widen --start and --to"},
	} {
		_, err := scenarios.Thesis(parse(t, c.text), c.tape)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestARunBeginsOnItsStartAndWarmsUpBefore(t *testing.T) {
	const month = "tape: t\nrepetitions: 1\nclades: 1\ngolemsPerClade: 1\ndurationDays: 2\nto: 2025-01-04\n"
	planned := func(text string) *scenarios.Plan {
		plan, err := scenarios.OneArm(parse(t, month+text), history(5), scenarios.Baseline)
		require.NoError(t, err)
		return plan
	}
	got := run(t, planned("start: 2025-01-03"), 1)[0]
	third := time.Date(2025, 1, 3, 0, 0, 0, 0, time.UTC)
	assert.Equal(t, [2]int64{third.UnixMilli(), third.AddDate(0, 0, 2).UnixMilli()}, [2]int64{got.Start, got.End})
	assert.Equal(t, run(t, planned("from: 2025-01-02"), 1)[0].Digest, got.Digest)
}

func TestAShortExperimentIsWarnedOfAndNotRefused(t *testing.T) {
	for days, warned := range map[string]bool{"28": true, "30": false} {
		plan, err := scenarios.Thesis(parse(t, "durationDays: "+days), nil)
		require.NoError(t, err)
		assert.Equal(t, warned, strings.Contains(plan.Warnings()[0], "under 30 days"), days)
	}
}

func TestAPlanSaysWhatItsDataLacks(t *testing.T) {
	tape := history(35)
	tape.Origin, tape.Pool.Pair = market.OriginImported, "AERO in WETH"
	tape.Source, tape.Pool.Chain, tape.Observed = "minutes", "ethereum", market.ColumnPrice|market.ColumnVolume|market.ColumnLiquidity
	// The later gap is past the end of the runs.
	tape.Rows = slices.Delete(slices.Delete(tape.Rows, 33*market.TicksPerDay, 34*market.TicksPerDay), 100, 130)
	plan, err := scenarios.Thesis(parse(t, "tape: t\ndurationDays: 30\nmarket: {volatility: 1}"), tape)
	require.NoError(t, err)
	warnings := strings.Join(plan.Warnings(), "\n")
	for _, want := range []string{"keys under market are not used", "does not observe baseFee, l1Fee", "missing 20 minutes (gaps: 1,", "last 5 days", "describes ethereum", "prices AERO in WETH"} {
		assert.Contains(t, warnings, want)
	}
	assert.Len(t, plan.Warnings(), 6)
}

func TestAFactorThatIsOffEverywhereIsReported(t *testing.T) {
	config := scenarios.DefaultConfig()
	config.MortalConfig = config.MortalConfig.WithoutDaimon()
	plan, err := scenarios.Thesis(config, nil)
	require.NoError(t, err)
	assert.Contains(t, plan.Warnings()[0], "switches the Daimon off in every arm")

	for arm, misnamed := range map[int]bool{5: false, 7: true} {
		plan, err := scenarios.OneArm(config, nil, arm)
		require.NoError(t, err)
		assert.Equal(t, misnamed, strings.Contains(plan.Warnings()[0], "switches the Daimon off"), arm)
	}
}

func TestAFailureStopsThePlanAndNamesItsRun(t *testing.T) {
	plan := fullBardo(t, "repetitions: 50", nil)
	full, calls := errors.New("disk full"), 0
	err := plan.Stream(t.Context(), plan.RunIDs(), 1, func(string, func(agents.Output) (record.Run, error)) error {
		calls++
		return full
	})
	require.ErrorIs(t, err, full)
	assert.EqualError(t, err, "run rep0-arm7: disk full")
	assert.Equal(t, 1, calls)

	err = plan.Stream(t.Context(), plan.RunIDs(), 1, func(_ string, simulate func(agents.Output) (record.Run, error)) error {
		_, err := simulate(agents.Output{Snapshot: func(record.Snapshot) { panic("out of balance") }})
		return err
	})
	assert.ErrorContains(t, err, "run rep0-arm7: the simulation panicked: out of balance")
}

func TestCancellingStopsThePlan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := fullBardo(t, "repetitions: 50", nil).Run(ctx, 2)
	assert.ErrorIs(t, err, context.Canceled)
}
