package desk

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func TestACageRemembersItsOpeningEquityForADay(t *testing.T) {
	c := newCage(&Params{MaxDailyDrawdown: 0.1}, 1000)
	for now := sim.Tick(5*market.TicksPerHour + market.ForecastTicks); now < market.TicksPerDay; now += market.ForecastTicks {
		c.watch(now, 950)
		require.EqualValues(t, 900, c.floor, "at tick %d", now)
	}
	c.watch(market.TicksPerDay, 950)
	assert.EqualValues(t, 855, c.floor)
}

func TestADrawdownHaltsTradingForADay(t *testing.T) {
	p := DefaultParams()
	c := newCage(&p, 1000)
	assert.True(t, c.allows(0, 870))
	for now := market.Days(0); now < market.TicksPerDay; now += market.ForecastTicks {
		require.False(t, c.allows(now, 869))
		c.watch(now+market.ForecastTicks, 869)
	}
	assert.True(t, c.allows(market.TicksPerDay, 869))
}
