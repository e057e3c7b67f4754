package imagination

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const opened, closed = 1000, 1200

// traded is a dreamer whose one trade, of 500 USDC, met the given path of prices.
// The path takes the share of the trade's time gone by, and returns the price over the entry's.
func traded(t *testing.T, width float64, path func(elapsed float64) float64, gasSpike float64) (*dreamer, *Trade) {
	t.Helper()
	var entry float64
	d := newDreamer(t, "null", 1, func(tick sim.Tick, row *market.Row) {
		if tick == opened {
			entry = row.Close
		}
		if tick >= opened {
			row.Close = entry * path(min(float64(tick-opened)/(closed-opened), 1))
			row.BaseFeeWei *= gasSpike
		}
	})
	d.liveUntil(1300)
	d.recollect(&d.Memory)
	trade := Trade{OpenedAt: opened, ClosedAt: closed, Reading: allMiddle.With(market.Trend, market.High), Size: 500, Target: 0.02, Width: width}
	trade.Gas = d.at(opened).GasCost(market.SwapGasUnits) + d.at(closed).GasCost(market.SwapGasUnits)
	trade.Net = d.gain(&trade, opened, closed, width) - trade.Gas
	d.Trades = []Trade{trade}
	return d, &d.Trades[0]
}

func guardsOf(hypotheses []Hypothesis) (guards []grimoire.Dimension) {
	for i := range hypotheses {
		guards = append(guards, hypotheses[i].Dimension)
	}
	return guards
}

func TestATradeRuinedByAGasSpikeYieldsAGasGuard(t *testing.T) {
	d, trade := traded(t, 0, func(elapsed float64) float64 { return 1 + 0.005*elapsed }, 2000)
	require.Negative(t, trade.Net)
	hypotheses := d.alone(func() { d.undo(trade) })
	assert.Equal(t, []string{"when gas high then gas ceiling guard"}, described(hypotheses))
	assert.Contains(t, hypotheses[0].Rationale(), "dear gas → traded anyway")

	d, trade = traded(t, 0, func(elapsed float64) float64 { return 1 + 0.005*elapsed }, 1)
	assert.Empty(t, d.alone(func() { d.undo(trade) }), "without the spike there is nothing to regret")
}

func TestTheLatestDecisionThatWouldHaveHelpedIsUndoneFirst(t *testing.T) {
	d, trade := traded(t, 0, func(elapsed float64) float64 { return 1 - 0.05*elapsed }, 1)
	hypotheses := d.alone(func() { d.undo(trade) })
	assert.Equal(t, []grimoire.Dimension{grimoire.ExitGuard, grimoire.SizeGuard}, guardsOf(hypotheses))
	assert.Equal(t, market.Low, hypotheses[0].When.Level(market.Position), "a stop applies to a losing position")
}

func TestASuddenDropCallsForADelayAndNotAStop(t *testing.T) {
	d, trade := traded(t, 0, func(elapsed float64) float64 { return 1 - 0.03*min(100*elapsed, 1) }, 1)
	hypotheses := d.alone(func() { d.undo(trade) })
	require.Len(t, hypotheses, 2)
	assert.Contains(t, hypotheses[1].Rationale(), "delay")
}

func TestARangeThatEarnedLessThanAWiderOneYieldsARangeGuard(t *testing.T) {
	d, trade := traded(t, 0.005, func(elapsed float64) float64 { return 1 + 0.05*elapsed }, 1)
	trade.Net-- // the costs of getting in and out ate what little it made
	assert.Contains(t, guardsOf(d.alone(func() { d.undo(trade) })), grimoire.RangeGuard)
}

func TestHindsightFindsTheTargetThatWouldHaveBeenMet(t *testing.T) {
	peakingAt := func(peak float64) []Hypothesis {
		d, trade := traded(t, 0, func(elapsed float64) float64 { return 1 + 0.012*min(elapsed/peak, (1-elapsed)/(1-peak)) }, 1)
		return d.alone(func() { d.relabel(trade) })
	}
	early, late := peakingAt(0.095), peakingAt(0.5)
	assert.Equal(t, []string{"when trend high then price up in 15 ticks"}, described(early))
	assert.Contains(t, early[0].Rationale(), "a target of 1.20%")
	assert.Equal(t, []grimoire.Dimension{grimoire.ExitGuard}, guardsOf(late))
	assert.Equal(t, market.High, late[0].When.Level(market.Position), "taking profit applies to a winning position")
}

func TestReplayTempersOptimismOnlyOnceForEachTrade(t *testing.T) {
	d, _ := traded(t, 0, func(float64) float64 { return 1 }, 1)
	assert.Negative(t, d.Replay(&d.Memory).Optimism)
	assert.Zero(t, d.Replay(&d.Memory).Optimism)
}

func TestRegretProposesGuardsWhileTheyAreWorthTheirNormalCost(t *testing.T) {
	d, trade := traded(t, 0, func(float64) float64 { return 1 }, 1)
	fiveTimes := func() {
		for range 5 {
			d.minimiseRegret()
		}
	}
	hypotheses := d.alone(fiveTimes)
	require.Len(t, hypotheses, 4, "one for each attack")
	assert.Contains(t, hypotheses[0].Rationale(), "a rug pull")

	trade.Net = 1e6
	for _, h := range d.alone(fiveTimes) {
		assert.Zero(t, d.episodes.Meeting(h.When), "%v would forgo more than it saves", h.Claim)
	}
}
