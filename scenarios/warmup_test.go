package scenarios

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

func TestALongerWarmUpIsTheStartOfALongerMarket(t *testing.T) {
	generator, _ := market.Preset("edge")
	file := generator.Tape(1, 0, market.Days(14))
	for name, tape := range map[string]*market.Tape{"synthetic:edge": nil, "file": file} {
		c := DefaultConfig()
		c.Tape, c.DurationDays, c.ExtraWarmUpDays = name, 4, 6
		plan, err := OneArm(c, tape, Baseline)
		require.NoError(t, err)
		late, err := plan.Market(0)
		require.NoError(t, err)
		whole, err := market.New(file, 0, market.Days(10))
		require.NoError(t, err)

		past, same := late.At(0), whole.At(market.Days(6))
		assert.Equal(t, market.Days(4), late.Ticks())
		assert.Zero(t, past.Tick())
		assert.Equal(t, market.Days(7), past.Reach())
		assert.Equal(t, whole.TimeMs(market.Days(6)), late.TimeMs(0))
		assert.Equal(t, same.Ago(0), past.Ago(0))
		assert.Equal(t, same.Tariff(), past.Tariff())
		for tick := range late.Ticks() {
			require.Equal(t, whole.EdgeAt(market.Days(6)+tick), late.EdgeAt(tick))
		}
		if tape != nil {
			assert.Equal(t, 2, plan.windows)
			assert.Zero(t, file.ExtraWarmUpDays)
			c.ExtraWarmUpDays = 11
			_, err = OneArm(c, tape, Baseline)
			assert.ErrorContains(t, err, "after 12 days of warm-up")
		}
	}
}
