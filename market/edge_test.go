package market

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
)

// drifts returns the mean next-tick return, in standard deviations an hour, while
// a condition holds, while its opposite does, and otherwise. It holds EdgeAt to the same condition.
func drifts(t *testing.T, m *Market, up, down Reading, strength float32) (means [3]float64) {
	t.Helper()
	var z [3][]float64
	var all []float64
	for tick := range m.Ticks() {
		now, side := &m.frames[WarmUpTicks+tick], 2
		if now.Reading.Meets(up) {
			side = 0
		} else if now.Reading.Meets(down) {
			side = 1
		}
		if want := (Edge{[...]float32{strength, -strength, 0}[side], up}); m.EdgeAt(tick) != want {
			require.Equal(t, want, m.EdgeAt(tick), "at tick %d", tick)
		}
		move := (m.frames[WarmUpTicks+tick+1].Price/now.Price - 1) / float64(now.Sigma)
		z[side], all = append(z[side], move), append(all, move)
	}
	for side := range z {
		means[side] = stat.Mean(z[side], nil) / stat.StdDev(all, nil) * math.Sqrt(TicksPerHour)
	}
	return means
}

func TestAnEdgeIsWhereItsProbesSayOnAGeneratedOrAGivenTape(t *testing.T) {
	const days = 120
	history, _ := synthesize(t, "null", days)
	for probes, condition := range map[string]func(Level) Reading{
		"liquidity":     func(l Level) Reading { return Reading(0).With(Liquidity, l) },
		"gas+liquidity": func(l Level) Reading { return Reading(0).With(Gas, l).With(Liquidity, l) },
	} {
		g, _ := Preset("edge")
		g.EdgeProbe = probes
		generated, err := New(g.Tape(1, 0, Days(days)), 0, Days(days))
		require.NoError(t, err)
		planted, err := g.Plant(history, 0, Days(days), 1, 0)
		require.NoError(t, err)
		for _, m := range []*Market{generated, planted} {
			// The rarest condition holds for about 250 hours, so its standard error is 0.063.
			got := drifts(t, m, condition(High), condition(Low), 0.5)
			assert.InDeltaSlice(t, []float64{0.5, -0.5, 0}, got[:], 0.2, probes)
		}
	}
}

func TestPlantingReadsNoLaterRowAndLeavesTheTapeAlone(t *testing.T) {
	const cut = WarmUpTicks + 3000
	g, _ := Preset("shifting")
	g.ShiftDays = 0.2
	tape, plain := synthesize(t, "null", 3)
	rows := slices.Clone(tape.Rows)
	planted, err := g.Plant(tape, 0, plain.Ticks(), 1, 0)
	require.NoError(t, err)
	assert.True(t, slices.Equal(rows, tape.Rows))
	assert.Equal(t, Edge{}, plain.EdgeAt(100))
	assert.NotEqual(t, plain.frames[cut].Price, planted.frames[cut].Price)

	for i := cut; i < len(rows); i++ {
		row := &tape.Rows[i]
		row.Close, row.Low, row.High, row.BaseFeeWei, row.Liquidity = 2*row.Close, 2*row.Low, 2*row.High, 50*row.BaseFeeWei, row.Liquidity/9
	}
	other, err := g.Plant(tape, 0, plain.Ticks(), 1, 0)
	require.NoError(t, err)
	assert.True(t, slices.Equal(planted.frames[:cut+1], other.frames[:cut+1]))
	assert.True(t, slices.Equal(planted.edges[:cut+1], other.edges[:cut+1]))
	assert.NotEqual(t, planted.frames[cut+1], other.frames[cut+1])
}

func TestAnEdgeFollowsOnlyProbesThatTheTapeObserves(t *testing.T) {
	g, _ := Preset("edge")
	prices := &Tape{Observed: ColumnPrice}
	signal, err := g.Signal(prices)
	require.NoError(t, err)
	assert.Equal(t, Reading(0).With(Turbulence, High), signal)
	g.EdgeProbe = "gas+turbulence"
	_, err = g.Signal(prices)
	assert.ErrorContains(t, err, "only turbulence can signal an edge")
}
