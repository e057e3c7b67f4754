package montecarlo

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func backtestOf(t testing.TB, config scenarios.Config) *Backtest {
	t.Helper()
	plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
	require.NoError(t, err)
	id := plan.RunIDs()[0]
	m, setup, err := plan.Recipe(id)
	require.NoError(t, err)
	b, err := NewBacktest(t.Context(), id, m, setup, 1)
	require.NoError(t, err)
	return b
}

// short is eight days of two seats, with the changes given.
func short(t *testing.T, changes ...func(*scenarios.Config)) *Backtest {
	t.Helper()
	config := scenarios.DefaultConfig()
	config.DurationDays, config.Clades, config.GolemsPerClade = 8, 1, 2
	// Golems trade, in spot and in the pool, only where that pays.
	paying, _ := market.Preset("edge")
	paying.FeeToLoss = 3
	config.Market = &paying
	for _, change := range changes {
		change(&config)
	}
	return backtestOf(t, config)
}

func upkeep(usdc float64) func(*scenarios.Config) {
	return func(c *scenarios.Config) { c.Model.Costs.UpkeepPerDay = usdc }
}

func disturb(t testing.TB, b *Backtest, c Config, workers int) Result {
	t.Helper()
	r, err := b.Disturb(t.Context(), c, workers, func() {})
	require.NoError(t, err)
	_, err = json.Marshal(r)
	require.NoError(t, err, "a figure is not a number")
	return r
}

func usual(iterations int) Config {
	c := DefaultConfig()
	c.Iterations = iterations
	return c
}

func slipping(bps float64) Config {
	return Config{Iterations: 200, Faults: agents.Faults{MaxSlippageBps: bps}}
}

func TestTheResultDependsOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	for _, c := range []Config{usual(300), {Iterations: 5, Faults: DefaultConfig().Faults, ClosedLoop: true}} {
		want := disturb(t, short(t), c, 1)
		assert.Positive(t, *want.Pnl.Std)
		b := short(t)
		assert.Equal(t, want, disturb(t, b, c, 7))
		c.Seed++
		assert.NotEqual(t, want.Pnl, disturb(t, b, c, 7).Pnl)
	}
}

func TestWithoutFaultsEveryIterationIsTheBacktest(t *testing.T) {
	b := short(t)
	for _, closed := range []bool{false, true} {
		r := disturb(t, b, Config{Iterations: 2, ClosedLoop: closed}, 0)
		for want, d := range map[float64]Distribution{*b.Metrics.SharpeRatio: r.Sharpe, b.Metrics.MaxDrawdown: r.MaxDrawdown, b.Metrics.CumulativePnl: r.Pnl} {
			assert.Equal(t, want, *d.Backtest)
			assert.InEpsilon(t, want, *d.P95, 1e-6)
			assert.Zero(t, *d.Std)
			assert.Equal(t, []int{2}, d.Histogram.Counts)
		}
		assert.Contains(t, r.Warnings[0], "Every fault is off")
	}
}

func TestTheGatePassesMildFaultsAndFailsHarshOnes(t *testing.T) {
	b := short(t)
	assert.True(t, disturb(t, b, slipping(1), 0).Passes())
	assert.Equal(t, new(false), disturb(t, b, slipping(500), 0).PassesRobustnessGate)
}

func TestTheGateReadsTheSevereTail(t *testing.T) {
	drawdowns := make([]float64, 101)
	for i := range drawdowns {
		drawdowns[i] = float64(i) / 128
	}
	assert.Equal(t, new(true), gate(describe(new(47.5/128), drawdowns)).PassesRobustnessGate)
	assert.Equal(t, new(false), gate(describe(new(47.4/128), drawdowns)).PassesRobustnessGate)
	assert.Contains(t, gate(describe(new(0.5), drawdowns)).Reason, "half of its peak")
	assert.Nil(t, gate(describe(new(0.5), drawdowns)).PassesRobustnessGate)
}

func TestAPassThatRunningCostsBoughtIsFlagged(t *testing.T) {
	// The upkeep is far above what the edge pays, and kills nobody, so that trading goes on.
	b := short(t, upkeep(80), func(c *scenarios.Config) { c.MortalConfig.EconomicMortality = false })
	r := disturb(t, b, slipping(100), 0)
	assert.True(t, r.Passes())
	assert.Equal(t, new(false), r.BeforeRunningCosts.PassesRobustnessGate)
	assert.Contains(t, r.Warnings[0], "passes only because")

	r = disturb(t, b, slipping(0.01), 0)
	assert.True(t, r.BeforeRunningCosts.Passes())
	assert.Contains(t, r.Warnings[0], "easy to pass")
}

func TestARunWithNothingToDisturbGivesNullsWithAReason(t *testing.T) {
	for reason, change := range map[string]func(*scenarios.Config){
		"no trade": func(c *scenarios.Config) { c.Model.Trading.MaxTradeUsdc = 0 },
		"bankrupt": upkeep(1000),
	} {
		r := disturb(t, short(t, change), usual(100), 0)
		assert.Zero(t, r.Iterations)
		for _, d := range []Distribution{r.Sharpe, r.MaxDrawdown, r.Pnl} {
			assert.Equal(t, Distribution{Backtest: d.Backtest, Reason: r.Reason}, d)
		}
		assert.Nil(t, r.PassesRobustnessGate)
		assert.Nil(t, r.MonteCarloP95Drawdown)
		assert.Contains(t, r.Reason, reason)
	}
}

func TestABacktestWithoutADrawdownHasNoGate(t *testing.T) {
	r := disturb(t, short(t, func(c *scenarios.Config) {
		c.Market, c.StrategyTemplate = c.Resolved().Market, "lp"
		c.Market.FeeToLoss = 100
	}), usual(100), 0)
	require.Zero(t, r.BacktestDrawdown)
	assert.Nil(t, r.PassesRobustnessGate)
	assert.Contains(t, r.Reason, "no drawdown")
	assert.Positive(t, *r.Pnl.P5)
}

func TestOneDayHasNoSharpeRatioAndOneIterationNoSpread(t *testing.T) {
	r := disturb(t, short(t, func(c *scenarios.Config) { c.DurationDays = 1 }), usual(1), 0)
	assert.Equal(t, Distribution{Reason: "no iteration has two daily returns that differ"}, r.Sharpe)
	assert.NotNil(t, r.Pnl.Mean)
	assert.Nil(t, r.Pnl.Std)
	assert.NotEmpty(t, r.Pnl.Reason)
}

func TestADistributionOfKnownValues(t *testing.T) {
	var values []float64
	for i := 80; i >= 0; i-- {
		values = append(values, float64(i))
	}
	d := describe(new(1.0), values)
	assert.InDeltaSlice(t, []float64{40, math.Sqrt(81 * 82 / 12.0), 4, 20, 40, 60, 76},
		[]float64{*d.Mean, *d.Std, *d.P5, *d.P25, *d.Median, *d.P75, *d.P95}, 1e-12)
	assert.Equal(t, &Histogram{0, 80, append(slices.Repeat([]int{2}, bins-1), 3)}, d.Histogram)
}

func TestAnInterruptionStopsTheIterations(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := short(t).Disturb(ctx, DefaultConfig(), 2, interrupt)
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkOpenLoop makes 10,000 iterations of the default run, and its rerun.
func BenchmarkOpenLoop(b *testing.B) {
	for b.Loop() {
		disturb(b, backtestOf(b, scenarios.DefaultConfig()), DefaultConfig(), 0)
	}
}
