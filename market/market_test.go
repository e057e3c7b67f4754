package market

import (
	"math"
	"slices"
	"testing"

	"github.com/bardo-sim/bardo/sim"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var keyForTests = sim.Key{Seed: 1}

// blocks returns a tape of quiet warm-up followed by rows at the given
// milliseconds after tick 0, priced 101, 102 and so on.
func blocks(afterZeroMs ...int64) *Tape {
	row := func(ms int64, price float64) Row {
		r := AssumedRow()
		r.TimeMs, r.Close, r.Low, r.High, r.VolumeUSD = ms, price, price, price, 10
		return r
	}
	tape := &Tape{Observed: ColumnPrice | ColumnVolume, Rows: []Row{row(0, 100)}}
	for i, ms := range afterZeroMs {
		tape.Rows = append(tape.Rows, row(WarmUpTicks*TickMs+ms, float64(101+i)))
	}
	return tape
}

func TestRowsFoldIntoTicksByTime(t *testing.T) {
	m, err := New(blocks(1, 1, 40_000, 40_001, 800_000), 0, 20)
	require.NoError(t, err)
	at := func(tick sim.Tick) *Frame { past := m.At(tick); return past.Ago(0) }

	assert.Equal(t, 100.0, at(0).Price)
	assert.Equal(t, []float64{101, 103}, []float64{at(1).FirstPrice, at(1).Price})
	assert.Equal(t, []float32{101, 103, 30}, []float32{at(1).Low, at(1).High, at(1).VolumeUSD})
	assert.Equal(t, 104.0, at(2).FirstPrice)

	assert.True(t, at(2).Fresh())
	assert.False(t, at(3).Fresh())
	assert.Equal(t, 104.0, at(3).Price)
	assert.Zero(t, at(3).VolumeUSD)
	assert.True(t, at(16).Informed(ForecastTicks))
	assert.False(t, at(17).Informed(ForecastTicks))
	assert.True(t, at(20).Fresh())
}

func TestThePastCannotReachTheFuture(t *testing.T) {
	tape, m := synthesize(t, "base", 2)
	const now = 1000
	changed := *tape
	changed.Rows = slices.Clone(tape.Rows)
	for i := WarmUpTicks + now; i < len(changed.Rows); i++ {
		row := &changed.Rows[i]
		row.Close, row.High, row.VolumeUSD, row.BaseFeeWei, row.Liquidity = 2*row.Close, 2*row.High, 1, 1, 1
	}
	other, err := New(&changed, 0, m.Ticks())
	require.NoError(t, err)

	past := m.At(now)
	assert.Equal(t, past, other.At(now))
	assert.NotEqual(t, m.At(now+1), other.At(now+1))
	assert.Panics(t, func() { past.Ago(-1) })
	assert.Panics(t, func() { past.BaseRates(-ForecastTicks) })
}

func TestProbesSplitNoiseIntoThirds(t *testing.T) {
	_, m := synthesize(t, "noise", 20)
	for p := range Probe(ForecastProbes) {
		var shares [High + 1]float64
		for _, frame := range m.frames[WarmUpTicks+1:] {
			shares[frame.Reading.Level(p)] += 1 / float64(m.Ticks())
		}
		assert.InDeltaSlice(t, []float64{0, 1.0 / 3, 1.0 / 3, 1.0 / 3}, shares[:], 0.02, p.String())
	}
}

func TestAnAssumedColumnReadsMiddleAndEarnsNoTag(t *testing.T) {
	m, err := New(blocks(1, 50_000, 4_000_000), 0, 100)
	require.NoError(t, err)
	last := m.frames[len(m.frames)-1]
	assert.False(t, m.Observes(Gas))
	assert.True(t, m.Observes(Yield))
	assert.Equal(t, Middle, last.Reading.Level(Gas))
	assert.Equal(t, last.Regime.Cell(), last.Regime)
}

func TestEveryRegimeTagOccursAndAxesHoldOneTag(t *testing.T) {
	_, m := synthesize(t, "base", 30)
	var seen Regime
	for _, frame := range m.frames[WarmUpTicks:] {
		seen |= frame.Regime
		require.Contains(t, []Regime{HighVolatility, LowVolatility}, frame.Regime&(HighVolatility|LowVolatility))
		require.Contains(t, []Regime{TrendingUp, TrendingDown, Sideways}, frame.Regime&(TrendingUp|TrendingDown|Sideways))
		require.NotEqual(t, HighGas|LowGas, frame.Regime&(HighGas|LowGas))
	}
	assert.Equal(t, Regime(1<<len(RegimeNames())-1), seen)
}

func TestWindowsDoNotOverlap(t *testing.T) {
	tape, _ := synthesize(t, "base", 7)
	assert.Equal(t, 3, tape.Windows(Days(2)))
	assert.Equal(t, 0, tape.Windows(Days(7)+1))
	first, err := New(tape, 0, Days(2))
	require.NoError(t, err)
	second, err := New(tape, 1, Days(2))
	require.NoError(t, err)
	assert.Equal(t, first.TimeMs(first.Ticks()), second.TimeMs(0))
	assert.Equal(t, first.frames[len(first.frames)-1].Price, second.frames[WarmUpTicks].Price)
	_, err = New(tape, 3, Days(2))
	assert.ErrorContains(t, err, "holds 3 windows of 2 days")
}

func TestBetweenAndGaps(t *testing.T) {
	tape, _ := synthesize(t, "base", 1)
	part := tape.Between(tape.StartMs()+10*TickMs, tape.StartMs()+30*TickMs)
	assert.Equal(t, tape.Rows[10:30], part.Rows)
	assert.Empty(t, tape.Between(5, 1).Rows)
	assert.Zero(t, part.Gaps())

	part.Rows = slices.Concat(part.Rows[:3], part.Rows[4:8], part.Rows[11:])
	assert.Equal(t, Gaps{Count: 2, MissingMs: 4 * TickMs, LongestMs: 3 * TickMs}, part.Gaps())
}

func TestValidateNamesTheRow(t *testing.T) {
	for want, spoil := range map[string]func(*Row){
		"row 2 is earlier":       func(r *Row) { r.TimeMs = -1 },
		"row 2: low":             func(r *Row) { r.Close = math.NaN() },
		"row 2: liquidity is -1": func(r *Row) { r.Liquidity = -1 },
	} {
		tape := blocks(1)
		spoil(&tape.Rows[1])
		assert.ErrorContains(t, tape.Validate(), want)
	}
}

// The expected amounts come from Uniswap v3's own form of the curve: USD in
// moves √price by USD/L, and ETH in moves 1/√price by ETH/L.
func TestSwapCostFollowsTheCurve(t *testing.T) {
	const price, liquidity, quantity = 2500.0, 40_000.0, 3.0
	pool, root := Pool{Fee: 0.003}, math.Sqrt(price)

	fee, impact := pool.SwapCost(quantity, price, liquidity)
	after := root + (quantity*price+fee+impact)*(1-pool.Fee)/liquidity
	assert.InEpsilon(t, quantity, liquidity*(1/root-1/after), 1e-9)

	fee, impact = pool.SwapCost(-quantity, price, liquidity)
	after = 1 / (1/root + quantity*(1-pool.Fee)/liquidity)
	assert.InEpsilon(t, quantity*price-fee-impact, liquidity*(root-after), 1e-9)

	fee, _ = pool.SwapCost(801, price, liquidity)
	assert.True(t, math.IsInf(fee, 1), "the pool holds only 800 ETH")
}

func TestReadingsServeAsConditions(t *testing.T) {
	condition := Reading(0).With(Gas, High).With(Credit, Low)
	assert.Equal(t, "gas high and credit low", condition.String())
	assert.Equal(t, 2, condition.Len())
	assert.True(t, condition.With(Trend, Middle).Meets(condition))
	assert.False(t, condition.With(Gas, Low).Meets(condition))
	assert.Equal(t, Reading(0).With(Credit, Low), condition.With(Gas, Middle).Common(condition))
}

func TestARegimeListsItsTagsInOrder(t *testing.T) {
	assert.Empty(t, Regime(0).String())
	assert.Equal(t, "sideways", Sideways.String())
	assert.Equal(t, "high_volatility, trending_down, high_liquidity", (HighLiquidity | TrendingDown | HighVolatility).String())
}
