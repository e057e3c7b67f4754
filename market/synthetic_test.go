package market

import (
	"math"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
)

func synthesize(t testing.TB, name string, days float64) (*Tape, *Market) {
	t.Helper()
	g, ok := Preset(name)
	require.True(t, ok)
	tape := g.Tape(1, 0, Days(days))
	m, err := New(tape, 0, Days(days))
	require.NoError(t, err)
	return tape, m
}

func lagOne(x []float64) float64 { return stat.Correlation(x[1:], x[:len(x)-1], nil) }

// The targets are those of three years of real ETH.
func TestBaseResemblesRealETH(t *testing.T) {
	var hourly, sizes []float64
	var fees, loss float64
	g, _ := Preset("base")
	for repetition := range 18 {
		rows := g.Tape(1, repetition, Days(60)).Rows
		for i := 1; i < len(rows); i++ {
			change := rows[i].Close/rows[i-1].Close - 1
			fees += rows[i].VolumeUSD * g.PoolFee
			loss += rows[i].Liquidity * math.Sqrt(rows[i].Close) * change * change / 4
			if i%TicksPerHour == 0 {
				r := math.Log(rows[i].Close / rows[i-TicksPerHour].Close)
				hourly, sizes = append(hourly, r), append(sizes, math.Abs(r))
			}
		}
	}
	volatility, kurtosis := stat.StdDev(hourly, nil)*math.Sqrt(365*24), stat.ExKurtosis(hourly, nil)+3
	t.Logf("volatility %.3f, kurtosis %.1f, autocorrelation %.3f and %.3f of sizes, fees/loss %.2f",
		volatility, kurtosis, lagOne(hourly), lagOne(sizes), fees/loss)
	assert.InDelta(t, 0.64, volatility, 0.05)
	assert.InDelta(t, 18, kurtosis, 7)
	assert.InDelta(t, 0, lagOne(hourly), 0.03)
	assert.InDelta(t, 0.24, lagOne(sizes), 0.05)
	assert.InDelta(t, 1.1, fees/loss, 0.05)
}

// driftWhile returns the mean next-tick return, in standard deviations an hour,
// over the ticks from first to last at which a probe has a level.
func driftWhile(m *Market, probe Probe, level Level, first, last int) float64 {
	var z []float64
	for i := WarmUpTicks + first; i < WarmUpTicks+last; i++ {
		if now := &m.frames[i]; now.Reading.Level(probe) == level {
			z = append(z, (m.frames[i+1].Price/now.Price-1)/float64(now.Sigma))
		}
	}
	return stat.Mean(z, nil) / stat.StdDev(z, nil) * math.Sqrt(TicksPerHour)
}

func TestOnlyEdgePlantsADrift(t *testing.T) {
	for name, want := range map[string]float64{"edge": 0.5, "null": 0, "noise": 0} {
		_, m := synthesize(t, name, 120)
		// Each mean covers about 960 hours, so its standard error is 0.032.
		assert.InDelta(t, want, driftWhile(m, Gas, High, 0, int(m.Ticks())), 0.12, name)
		assert.InDelta(t, -want, driftWhile(m, Gas, Low, 0, int(m.Ticks())), 0.12, name)
	}
}

func TestShiftingChangesItsSignalAboutEveryTenDays(t *testing.T) {
	g, _ := Preset("shifting")
	e, err := g.newPlanter(keyForTests.For("edge"), AllColumns)
	require.NoError(t, err)
	shifts := 0
	for range 1000 * TicksPerDay / 2 {
		before := e.signal
		if e.observe(0); e.signal != before {
			shifts++
		}
	}
	assert.InDelta(t, 50, shifts, 3*math.Sqrt(50))
}

func TestNoiseHasNoMemory(t *testing.T) {
	tape, _ := synthesize(t, "noise", 30)
	columns := map[string]func(i int) float64{
		"return size": func(i int) float64 { return math.Abs(tape.Rows[i].Close/tape.Rows[i-1].Close - 1) },
		"volume":      func(i int) float64 { return math.Log(tape.Rows[i].VolumeUSD) },
		"liquidity":   func(i int) float64 { return tape.Rows[i].Liquidity },
		"base fee":    func(i int) float64 { return tape.Rows[i].BaseFeeWei },
	}
	for name, column := range columns {
		var x []float64
		for i := 1; i < len(tape.Rows); i++ {
			x = append(x, column(i))
		}
		assert.InDelta(t, 0, lagOne(x), 4/math.Sqrt(float64(len(x))), name)
	}
}

func TestSyntheticTapesFollowSeedAndRepetition(t *testing.T) {
	for _, name := range PresetNames() {
		g, ok := Preset(name)
		require.True(t, ok)
		tape := g.Tape(1, 0, 500)
		require.NoError(t, tape.Validate())
		assert.Equal(t, tape.Digest(), g.Tape(1, 0, 500).Digest())
		assert.NotEqual(t, tape.Digest(), g.Tape(2, 0, 500).Digest())
		assert.NotEqual(t, tape.Digest(), g.Tape(1, 1, 500).Digest())
	}
}

func TestAGeneratorsMarketIsThatOfItsTape(t *testing.T) {
	for _, name := range PresetNames() {
		for _, extraDays := range []int{0, 2} {
			g, _ := Preset(name)
			g.ShockEveryDays = 1
			tape := g.Tape(1, 2, Days(float64(extraDays)+1.5))
			tape.ExtraWarmUpDays = extraDays
			want, err := New(tape, 0, Days(1.5))
			require.NoError(t, err)
			assert.True(t, reflect.DeepEqual(want, g.Market(1, 2, extraDays, Days(1.5))), "%s, with %d days more", name, extraDays)
		}
	}
}

func BenchmarkSixtyDays(b *testing.B) {
	g, _ := Preset("base")
	for b.Loop() {
		g.Market(1, 0, 0, Days(60))
	}
}
