package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestADrawdownHaltsTradingForADay(t *testing.T) {
	p := DefaultParams().Trading
	c := newCage(&p, 1000)
	assert.True(t, c.allows(0, 870))
	for now := market.Days(0); now < market.TicksPerDay; now += market.ForecastTicks {
		require.False(t, c.allows(now, 869))
		c.watch(now+market.ForecastTicks, 869)
	}
	assert.True(t, c.allows(market.TicksPerDay, 869))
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

func TestTheCacheAnswersAfterThreeLikeDecisionsUntilItExpires(t *testing.T) {
	var cache decisionCache
	const reading = market.Reading(0x2aaaaa)
	var buy, sell decision
	buy.spot, sell.spot = market.High, market.Low
	for i, d := range []*decision{&buy, &sell, &buy, &buy, &buy} {
		require.Nil(t, cache.answer(reading, 0), "after %d decisions", i)
		cache.record(reading, d, 0, 45, 3)
	}
	assert.Equal(t, &buy, cache.answer(reading, 44))
	assert.Nil(t, cache.answer(reading, 45))
}

func TestUnobservedDimensionsAreLeftOutOfAccuracy(t *testing.T) {
	tape := syntheticTape(t, "base", 0, 1)
	outcome := market.Reading(0x2aaaaa)
	wrongWay := outcome.With(market.Momentum, market.High).With(market.Gas, market.Low)
	full := newScorer(fold(t, tape, 1), 0)
	assert.InDelta(t, 0.55, full.accuracy(wrongWay, outcome), 1e-12)
	tape.Observed = market.ColumnPrice
	priceOnly := newScorer(fold(t, tape, 1), 0)
	assert.InDelta(t, 0.25/0.60, priceOnly.accuracy(wrongWay, outcome), 1e-12)
}
