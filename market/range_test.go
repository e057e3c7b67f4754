package market

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARangeLiesOnThePoolsTicksAndIsWorthWhatWasPutIn(t *testing.T) {
	for fee, spacing := range map[float64]float64{0.0001: 1, 0.0005: 10, 0.003: 60, 0.01: 200} {
		r := Pool{Fee: fee}.RangeAround(3000, 0.05, 500)
		assert.InDelta(t, 500, r.Value(3000), 1e-9)
		assert.True(t, r.Lower <= 3000/1.05 && r.Upper >= 3000*1.05)
		for _, edge := range []float64{r.Lower, r.Upper} {
			assert.InDelta(t, 0, math.Remainder(math.Log(edge/1e12)/math.Log(1.0001), spacing), 1e-4)
		}
	}
}

// From 1,600 to 3,600 the roots are 40 and 60, so the amounts can be done by hand.
func TestARangeSellsItsETHOnTheWayUp(t *testing.T) {
	r := Range{Lower: 1600, Upper: 3600, Liquidity: 600}
	for price, want := range map[float64][]float64{1000: {5, 0}, 2500: {2, 6000}, 5000: {0, 12_000}} {
		eth, usd := r.Amounts(price)
		assert.InDeltaSlice(t, want, []float64{eth, usd}, 1e-9)
	}
}

func TestFeesAreEarnedOnlyInRangeAndSharedWithThePool(t *testing.T) {
	pool, r := Pool{Fee: 0.001}, Range{Lower: 90, Upper: 110, Liquidity: 100}
	fees := func(before float64, after float32) float64 {
		return pool.RangeFees(r, before, &Frame{Low: after, High: after, VolumeUSD: 1e6, Liquidity: 900})
	}
	assert.InDelta(t, 100, fees(100, 100), 1e-9)
	assert.InDelta(t, 100*(math.Sqrt(110)-10)/(12-10), fees(100, 144), 1e-9)
	assert.Zero(t, fees(111, 125))
	assert.Zero(t, pool.RangeFees(r, 100, &Frame{Low: 100, High: 100, VolumeUSD: 1e6}), "an empty pool")
}

func TestEachShockIsLaidOverTheBaseMarket(t *testing.T) {
	base, _ := synthesize(t, "base", 30)
	ratios := func(name string, column func(*Row) float64) []float64 {
		tape, _ := synthesize(t, name, 30)
		var ratios []float64
		for i := range tape.Rows {
			row := &tape.Rows[i]
			ratios = append(ratios, column(row)/column(&base.Rows[(row.TimeMs-base.StartMs())/TickMs-1]))
		}
		return ratios
	}
	price, liquidity := func(r *Row) float64 { return r.Close }, func(r *Row) float64 { return r.Liquidity }
	assert.InDelta(t, 0.75*0.75*0.75, slices.Min(ratios("crash", price)), 1e-9, "three crashes in 30 days")
	assert.InDelta(t, 50, slices.Max(ratios("gas-spike", func(r *Row) float64 { return r.BaseFeeWei })), 1e-9)
	assert.InDelta(t, 0.02, slices.Min(ratios("drought", liquidity)), 1e-9)
	assert.InDelta(t, 1, slices.Min(ratios("drought", price)), 1e-9)
	assert.InDelta(t, 0.6, slices.Min(ratios("hostile", price)), 1e-9)
	assert.InDelta(t, 0.01, slices.Min(ratios("hostile", liquidity)), 1e-9)

	hostile, _ := synthesize(t, "hostile", 30)
	assert.InDelta(t, 180, hostile.Gaps().Count, 45)
	sandwiched := slices.DeleteFunc(slices.Clone(hostile.Rows), func(r Row) bool { return r.Sandwich == 0 })
	assert.InDelta(t, 0.2, float64(len(sandwiched))/float64(len(hostile.Rows)), 0.01)
}
