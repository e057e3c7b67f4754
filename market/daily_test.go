package market

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

func TestDailyRegimesAreTheWholeMarketsAcrossALongGap(t *testing.T) {
	const dayMs, gapDays = TicksPerDay * TickMs, settledDays + 11
	tape, _ := synthesize(t, "base", 9)
	for i := len(tape.Rows) / 3; i < len(tape.Rows); i++ {
		tape.Rows[i].TimeMs += gapDays*dayMs + 5*TickMs
	}
	regimes := tape.DailyRegimes()
	require.Len(t, regimes, gapDays+10)
	whole, err := New(tape, 0, sim.Tick(len(regimes))*TicksPerDay-WarmUpTicks)
	require.NoError(t, err)
	for day, regime := range regimes {
		past := whole.At(sim.Tick(day)*TicksPerDay - WarmUpTicks)
		assert.Equal(t, past.Ago(0).Regime, regime, "day %d", day)
	}
}
