package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func swapsOf(s story) (swaps []record.Event) {
	for _, e := range s.trace {
		if e.Swap != nil {
			swaps = append(swaps, e)
		}
	}
	return swaps
}

func TestTheCageLimitsSizeAndRate(t *testing.T) {
	setup := baseline(0).sized(1, 1)
	setup.Strategy = Template("momentum")
	setup.Params.Traits.Risk, setup.Params.Traits.Spread = 1, 0
	swaps := swapsOf(tell(t, synthetic(t, "edge", 0, 20), setup))
	require.Greater(t, len(swaps), 50)
	held, largest := 0.0, 0.0
	for i, e := range swaps {
		if held += e.Swap.Quantity; e.Swap.Quantity > 0 {
			largest = max(largest, held*e.Swap.Price*1e6/float64(e.EquityMicros))
		}
		require.GreaterOrEqual(t, held, -1e-12, "no short sales")
		if i > 0 {
			require.GreaterOrEqual(t, e.Tick-swaps[i-1].Tick, int64(market.TicksPerHour))
		}
	}
	assert.InDelta(t, 0.25, largest, 0.001)
}

func TestNoTradeIsMadeUnlessItsForecastBeatsTheRoundTrip(t *testing.T) {
	trades := func(fee float64) int64 {
		tape, setup := syntheticTape(t, "edge", 0, 10), baseline(0)
		tape.Pool.Fee, setup.Params.Traits.Exploration, setup.Strategy = fee, 0, Template("momentum")
		return simulate(t, fold(t, tape, 10), setup, Output{}).Counts.Trades
	}
	assert.Greater(t, trades(0.0005), int64(100))
	assert.Zero(t, trades(0.05))
}

func TestADrainedPoolTakesNoTrades(t *testing.T) {
	tape := syntheticTape(t, "base", 0, 3)
	for i := market.WarmUpTicks + market.TicksPerDay; i < len(tape.Rows); i++ {
		tape.Rows[i].Liquidity = 0
	}
	swaps := swapsOf(tell(t, fold(t, tape, 3), fullBardo(0)))
	assert.LessOrEqual(t, swaps[len(swaps)-1].Tick, int64(market.TicksPerDay))
}

func TestEachTierIsChargedItsPrice(t *testing.T) {
	setup := baseline(0)
	setup.Params.Costs.Admission = 0
	o := simulate(t, synthetic(t, "base", 0, 3), setup, Output{})
	assert.Positive(t, o.Counts.CacheHits)
	assert.Equal(t, market.Micros(333*o.Counts.Tier1+8333*o.Counts.Tier2), market.ToMicros(o.Metrics.InferenceCost))
}

func TestUnobservedDimensionsAreLeftOutOfAccuracy(t *testing.T) {
	tape := syntheticTape(t, "base", 0, 1)
	outcome := market.Reading(0x2aaaaa)
	wrongWay := outcome.With(market.Momentum, market.High).With(market.Gas, market.Low)
	full := rules.NewScorer(fold(t, tape, 1))
	assert.InDelta(t, 0.55, full.Accuracy(wrongWay, outcome), 1e-12)
	tape.Observed = market.ColumnPrice
	priceOnly := rules.NewScorer(fold(t, tape, 1))
	assert.InDelta(t, 0.25/0.60, priceOnly.Accuracy(wrongWay, outcome), 1e-12)
}
