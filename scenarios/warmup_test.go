package scenarios

import (
	"testing"
	"time"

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

func TestALongerWarmUpIsTheStartOfALongerChoiceOfDays(t *testing.T) {
	generator, _ := market.Preset("edge")
	file := generator.Tape(1, 0, market.Days(40))
	for name, choose := range map[string]func(*Config) *market.Tape{
		"bootstrap":          func(c *Config) *market.Tape { c.Tape, c.Markets = "file", "bootstrap"; return file },
		"filtered file":      func(c *Config) *market.Tape { c.Tape, c.RegimeFilter = "file", []string{"low_volatility"}; return file },
		"filtered synthetic": func(c *Config) *market.Tape { c.RegimeFilter = []string{"low_volatility"}; return nil },
	} {
		t.Run(name, func(t *testing.T) {
			c := DefaultConfig()
			tape := choose(&c)
			late, whole := firstMarket(t, c, tape, 3, 2), firstMarket(t, c, tape, 0, 5)
			assert.Equal(t, market.Days(2), late.Ticks())
			assert.Equal(t, market.Days(4), new(late.At(0)).Reach())
			last, same := late.At(late.Ticks()-1), whole.At(whole.Ticks()-1)
			for ago := range same.Reach() + 1 {
				require.Equal(t, same.Ago(ago), last.Ago(ago))
			}
		})
	}
}

func TestALongerWarmUpLeavesARunOnItsStart(t *testing.T) {
	generator, _ := market.Preset("edge")
	file := generator.Tape(1, 0, market.Days(8))
	start := time.UnixMilli(file.StartMs()).UTC().AddDate(0, 0, 5)
	c := DefaultConfig()
	c.Tape, c.Start = "file", start.Format(time.DateOnly)
	m := firstMarket(t, c, file, 4, 2)
	assert.Equal(t, firstMarket(t, c, file, 0, 2).TimeMs(0), m.TimeMs(0))
	assert.Equal(t, market.Days(5), new(m.At(0)).Reach())

	c.DurationDays, c.ExtraWarmUpDays = 2, 5
	_, err := OneArm(c, file, Baseline)
	assert.ErrorContains(t, err, "a run needs 6 days of warm-up before it")
}

func firstMarket(t *testing.T, c Config, tape *market.Tape, extraWarmUpDays int, days float64) *market.Market {
	t.Helper()
	c.ExtraWarmUpDays, c.DurationDays = extraWarmUpDays, days
	plan, err := OneArm(c, tape, Baseline)
	require.NoError(t, err)
	m, err := plan.Market(0)
	require.NoError(t, err)
	return m
}
