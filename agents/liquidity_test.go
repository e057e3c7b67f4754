package agents

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// withVolume is a martingale whose providers earn the given multiple of what arbitrage takes.
func withVolume(t *testing.T, feeToLoss float64) (*market.Tape, *market.Market) {
	t.Helper()
	generator, _ := market.Preset("null")
	generator.FeeToLoss = feeToLoss
	tape := generator.Tape(1, 0, market.Days(15))
	return tape, fold(t, tape, 15)
}

func following(strategy string) Setup {
	setup := baseline(0).sized(1, 2)
	setup.Strategy = Template(strategy)
	return setup
}

func TestGolemsProvideLiquidityWhenFeesOutweighTheLoss(t *testing.T) {
	_, rich := withVolume(t, 3)
	_, poor := withVolume(t, 0.3)
	for _, strategy := range []string{"lp", "adaptive"} {
		setup := following(strategy)
		setup.Params.Traits.Exploration = 0
		m := simulate(t, rich, setup, Output{}).Metrics
		assert.Greater(t, m.LpFeeIncome, m.LossAgainstHolding+m.Trading(), strategy)
		assert.Positive(t, m.LossAgainstHolding, strategy)
		assert.Positive(t, *m.PoolLiquidityShare, strategy)
		assert.Zero(t, simulate(t, poor, setup, Output{}).Counts.Mints, strategy)
	}
}

func TestEachTemplateKeepsToItsVenues(t *testing.T) {
	_, m := withVolume(t, 3)
	for strategy, want := range map[string][2]bool{
		"momentum": {true, false}, "mean-reversion": {true, false}, "lp": {false, true}, "adaptive": {true, true},
	} {
		// A template's beliefs are no licence to trade, so these Golems explore.
		setup := following(strategy)
		setup.Params.Traits.Exploration = 0.01
		o := simulate(t, m, setup, Output{})
		assert.Equal(t, want, [2]bool{o.Metrics.SpotPnl != 0, o.Counts.Mints > 0}, strategy)
	}
}

func TestAPositionsFeesAndLossFollowFromTheTape(t *testing.T) {
	tape, m := withVolume(t, 3)
	setup := following("lp").sized(1, 1)
	setup.Params.Trading.RangeSigmas = 0.5
	row := func(tick int64) *market.Row { return &tape.Rows[market.WarmUpTicks+tick-1] }
	var minted record.Range
	var burntAt int64
	rebalances := 0
	for _, e := range tell(t, m, setup).trace {
		switch r := e.Range; e.Kind {
		case "mint":
			if minted = *r; e.Tick == burntAt {
				rebalances++
			}
		case "burn":
			// Bounds on the fees: from the ticks wholly in range, and from those that touched it.
			var least, most float64
			for tick := r.MintedAtTick + 1; tick < e.Tick; tick++ {
				low, high := min(row(tick-1).Close, row(tick).Close), max(row(tick-1).Close, row(tick).Close)
				fees := 1e6 * row(tick).VolumeUSD * tape.Pool.Fee * r.Liquidity / (r.Liquidity + row(tick).Liquidity)
				if low >= r.Lower && high <= r.Upper {
					least += fees
				}
				if high >= r.Lower && low <= r.Upper {
					most += fees
				}
			}
			rounding := 1 + 1e-6*most // a frame holds volume and liquidity in single precision
			require.True(t, float64(r.FeesMicros) >= least-rounding && float64(r.FeesMicros) <= most+rounding, "%+v", r)
			loss := 1e6*(minted.Quantity-r.Quantity)*r.Price + float64(minted.UsdcMicros-r.UsdcMicros)
			require.InDelta(t, loss, r.LossAgainstHoldingMicros, 2)
			require.GreaterOrEqual(t, loss, -2.0)
			burntAt = e.Tick
		}
	}
	assert.Greater(t, rebalances, 10)
}

func TestAUsersPlaybookTradesFromBirth(t *testing.T) {
	m, setup := synthetic(t, "edge", 0, 20), following("momentum")
	setup.Mechanisms.Learning, setup.Params.Traits.Exploration = false, 0
	profit := func(playbook ...string) float64 {
		setup.Playbook = append([]string{}, playbook...)
		return simulate(t, m, setup, Output{}).Metrics.GrossPnl
	}
	assert.Greater(t, profit("when gas high then price up in 90 ticks"), 100.0)
	assert.Less(t, profit("when gas low then price up in 90 ticks"), -100.0)
	assert.Zero(t, profit())
	assert.Zero(t, profit("when gas high then price up in 15 ticks", "when gas high then exit guard"))

	setup.Params.Grimoire.GuardQuota = 1
	assert.ErrorContains(t, setup.Params.CheckPlaybook(setup.Strategy, []string{"when gas high then size guard", "when gas low then size guard"}), "quota")
	setup.Params.Grimoire.ForecastQuota = 1
	assert.NoError(t, setup.Params.CheckPlaybook(Template("lp"), nil))

	// Version 2 holds twelve forecasts of a probe, whatever the quota.
	setup.Params.Grimoire.ForecastQuota, setup.Playbook = 32, nil
	for p := range market.Probe(7) {
		setup.Playbook = append(setup.Playbook, fmt.Sprintf("when %v low then gas high in 15 ticks", p), fmt.Sprintf("when %v middle then gas high in 15 ticks", p))
	}
	_, err := Simulate(t.Context(), synthetic(t, "base", 0, 0.1), setup, 1, Output{})
	assert.ErrorContains(t, err, "quota")
}

func TestSandwichesRaiseWhatAGolemExpectsToPay(t *testing.T) {
	expectedCost := func(preset string) float64 {
		run := newStage(t, synthetic(t, preset, 0, 15), following("adaptive"))
		run.advance(market.Days(15))
		return run.seat(0, 0).desk.Slippage + run.seat(0, 1).desk.Slippage
	}
	assert.Greater(t, expectedCost("hostile"), expectedCost("base")+0.0005)
}

func TestNobodyProvidesOnATapeWithoutAPoolsOwnLiquidity(t *testing.T) {
	tape, _ := withVolume(t, 3)
	tape.Observed &^= market.ColumnLiquidity
	m := fold(t, tape, 5)
	assert.Zero(t, simulate(t, m, following("adaptive"), Output{}).Counts.Mints)
	_, err := Simulate(t.Context(), m, following("lp"), 1, Output{})
	assert.ErrorContains(t, err, "volume and liquidity")
}

func TestARangeIsNeverMintedWithCashThatGasHasEaten(t *testing.T) {
	generator, _ := market.Preset("base")
	generator.BaseFeeGwei = 1e4
	s := tell(t, fold(t, generator.Tape(1, 0, market.Days(3)), 3), following("lp").sized(2, 4).v1())
	require.Positive(t, s.Counts.ClosedSeats)
	for _, e := range s.events("mint") {
		_, usd := market.Range{Lower: e.Range.Lower, Upper: e.Range.Upper, Liquidity: e.Range.Liquidity}.Amounts(e.Range.Price)
		assert.EqualValues(t, market.ToMicros(usd), e.Range.UsdcMicros)
	}
	assert.GreaterOrEqual(t, s.Metrics.LossAgainstHolding, 0.0)
}

func TestRowsWithoutLiquidityPayNoFees(t *testing.T) {
	tape, m := withVolume(t, 3)
	whole := simulate(t, m, following("lp"), Output{}).Metrics.LpFeeIncome
	for i := 0; i < len(tape.Rows); i += 500 {
		tape.Rows[i].Liquidity = 0
	}
	assert.InEpsilon(t, whole, simulate(t, fold(t, tape, 15), following("lp"), Output{}).Metrics.LpFeeIncome, 0.2)
}
