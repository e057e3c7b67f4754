//go:build integration

package anvil_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/anvil"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// A thin pool gives a swap an impact of percents, where a Golem's has a fraction of a basis point.
const thinLiquidity = 1e5

func swapOf(pool market.Pool, quantity, price float64) record.Event {
	fee, impact := pool.SwapCost(quantity, price, thinLiquidity)
	return record.Event{Kind: "swap", Swap: &record.Swap{
		Quantity: quantity, Price: price, Liquidity: thinLiquidity, NotionalMicros: int64(market.ToMicros(quantity * price)),
		FeeMicros: int64(market.ToMicros(fee)), ImpactMicros: int64(market.ToMicros(impact)),
	}}
}

// burnOf closes a position that was narrow enough for the price to leave it.
func burnOf(m *market.Market) record.Event {
	const minted, burnt = 10, 700
	past := m.At(minted)
	position, fees := m.Pool().RangeAround(past.Ago(0).Price, 0.002, 1000), 0.0
	for tick := sim.Tick(minted + 1); tick < burnt; tick++ {
		past = m.At(tick)
		fees += m.Pool().RangeFees(position, past.Ago(1).Price, past.Ago(0))
	}
	eth, usd := position.Amounts(past.Ago(0).Price)
	return record.Event{Kind: "burn", Tick: burnt, Range: &record.Range{
		Lower: position.Lower, Upper: position.Upper, Price: past.Ago(0).Price, Liquidity: position.Liquidity, PoolLiquidity: thinLiquidity,
		Quantity: eth, UsdcMicros: int64(market.ToMicros(usd)), MintedAtTick: minted, FeesMicros: int64(market.ToMicros(fees)),
	}}
}

func TestEveryPoolPassesRightFiguresAndFailsWrongOnes(t *testing.T) {
	chaintest.Tools(t)
	generator, _ := market.Preset("base")
	for pool, protocolFee := range map[market.Pool]float64{
		{Chain: "base", Fee: 0.0001}: 0, {Chain: "ethereum", Fee: 0.0005}: 0.25, {Chain: "base", Fee: 0.003}: 1.0 / 6, {Chain: "ethereum", Fee: 0.01}: 0,
		// Uniswap's contracts allow neither this spacing at this fee, nor this share.
		{Chain: "base", Fee: 0.003, TickSpacing: 50}: 0.33,
	} {
		tape := generator.Tape(1, 0, market.TicksPerDay)
		tape.Pool = pool
		tape.SetProtocolFee(protocolFee)
		m, err := market.New(tape, 0, market.TicksPerDay)
		require.NoError(t, err)
		checker, err := anvil.Open(t.Context(), anvil.Options{Pool: pool})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, checker.Close()) })
		expect := func(passed bool, event record.Event) {
			t.Helper()
			result, err := checker.Check(t.Context(), anvil.Action{Event: event, Market: m})
			require.NoError(t, err)
			assert.Equal(t, passed, result.Passed, "%+v: %+v", pool, result)
		}

		for _, quantity := range []float64{40, -40} {
			swap := swapOf(pool, quantity, 2500)
			expect(true, swap)
			swap.Swap.ImpactMicros += swap.Swap.ImpactMicros / 100
			expect(false, swap)
		}
		expect(true, burnOf(m))
		for _, spoil := range []func(*record.Range){
			func(r *record.Range) { r.FeesMicros += r.FeesMicros / 40 },
			func(r *record.Range) { r.Liquidity *= 1.0002 },
			func(r *record.Range) { r.UsdcMicros += 200_000 },
			func(r *record.Range) { r.Upper = r.Lower },
		} {
			burn := burnOf(m)
			spoil(burn.Range)
			expect(false, burn)
		}
	}
}
