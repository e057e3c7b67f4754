package market

import (
	"math"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

const (
	uniswapOnBase = "0xd0b53d9277642d899df5c87a3966a349a798f224"
	slipstream    = "0xb2cc224c1c9feE385f8ad6a55b4d94E92359DC59"
)

// minutesAround returns a pool's last minute before a day, and its first in it.
func minutesAround(t *testing.T, day string, pool Pool) *Tape {
	t.Helper()
	midnight, err := time.Parse(time.DateOnly, day)
	require.NoError(t, err)
	ms := midnight.UnixMilli()
	return &Tape{Pool: pool, BarMs: 60_000, Observed: AllColumns, Rows: []Row{{TimeMs: ms}, {TimeMs: ms + 60_000}}}
}

func TestAKnownPoolHasTheProtocolFeeOfEachDate(t *testing.T) {
	for _, test := range []struct {
		day           string
		pool          Pool
		before, after float64
		spacing       int
	}{
		{"2026-03-08", Pool{Address: uniswapOnBase}, 0, 0.25, 0},
		{"2026-03-08", Pool{Chain: "base", Fee: 0.003}, 0, 1.0 / 6, 0},
		{"2025-12-29", Pool{Chain: "base", Fee: 0.0005}, 0, 0, 0},
		{"2025-12-29", Pool{Chain: "ethereum", Fee: 0.0005}, 0, 0.25, 0},
		{"2025-01-01", Pool{Address: slipstream, Fee: 0.0005}, 0.1, 0.1, 100},
	} {
		tape := minutesAround(t, test.day, test.pool)
		require.True(t, tape.SetKnownTerms())
		assert.Equal(t, []float64{test.before, test.after}, []float64{tape.Rows[0].ProtocolFee, tape.Rows[1].ProtocolFee}, test)
		assert.Equal(t, test.spacing, tape.Pool.TickSpacing)
		assert.Empty(t, tape.Caveats())
	}
	for _, pool := range []Pool{{Fee: 0.0005}, {Chain: "base"}, {Chain: "base", Fee: 0.0005, Address: "0x01"}} {
		assert.False(t, minutesAround(t, "2026-06-01", pool).SetKnownTerms(), pool)
	}
}

func TestATapeWithoutTheProtocolFeeWarnsIfItsDatesCallForOne(t *testing.T) {
	caveat := func(tape *Tape) string { return strings.Join(tape.Caveats(), " ") }
	known, other := Pool{Chain: "base", Address: uniswapOnBase}, Pool{Chain: "base", Address: "0x01"}
	assert.Regexp(t, "took 25% .* 33% too high", caveat(minutesAround(t, "2026-03-08", known)))
	assert.Regexp(t, "took 10% ", caveat(minutesAround(t, "2025-01-01", Pool{Address: slipstream})))
	assert.Contains(t, caveat(minutesAround(t, "2026-03-08", other)), "up to a quarter")
	assert.Empty(t, caveat(minutesAround(t, "2026-03-07", known)))
	assert.Empty(t, caveat(minutesAround(t, "2026-03-07", other)))
	for name, change := range map[string]func(*Tape){
		"said to be 0": func(t *Tape) { t.SetProtocolFee(0) },
		"no providers": func(t *Tape) { t.Observed = ColumnPrice },
		"generated":    func(t *Tape) { t.Origin = OriginSynthetic },
	} {
		tape := minutesAround(t, "2026-06-01", known)
		change(tape)
		assert.Empty(t, caveat(tape), name)
	}
}

func TestProvidersEarnAndExpectOnlyTheirShare(t *testing.T) {
	tape, whole := synthesize(t, "base", 3)
	const switchTick = TicksPerHour
	for i := WarmUpTicks + switchTick; i < len(tape.Rows); i++ {
		tape.Rows[i].ProtocolFee = 0.25
	}
	cut, err := New(tape, 0, whole.Ticks())
	require.NoError(t, err)
	wide := Range{Lower: 1, Upper: 1e6, Liquidity: 100}
	for tick, share := range map[sim.Tick]float64{switchTick: 1, switchTick + ForecastTicks: 0.75} {
		a, b := cut.At(tick), whole.At(tick)
		assert.InEpsilon(t, share, cut.pool.RangeFees(wide, 3000, a.Ago(0))/whole.pool.RangeFees(wide, 3000, b.Ago(0)), 1e-12)
		assert.Equal(t, b.Ago(0).VolumeUSD, a.Ago(0).VolumeUSD)
	}
	tape.SetProtocolFee(0.25)
	cut, err = New(tape, 0, whole.Ticks())
	require.NoError(t, err)
	a, b := cut.At(100), whole.At(100)
	assert.InEpsilon(t, 0.75*b.Tariff().Fees[Unset], a.Tariff().Fees[Unset], 1e-5)
	assert.Equal(t, b.Tariff().Loss, a.Tariff().Loss)
	assert.Equal(t, whole.Pool(), cut.Pool(), "a swap costs the same")
}

func TestARangeLiesOnThePoolsOwnTickSpacing(t *testing.T) {
	r := Pool{Fee: 0.0005, TickSpacing: 100}.RangeAround(3000, 0.001, 500)
	tick := func(price float64) float64 { return math.Log(price/1e12) / math.Log(1.0001) }
	assert.InDeltaSlice(t, []float64{-196_300, -196_200}, []float64{tick(r.Lower), tick(r.Upper)}, 1e-4)
}

func TestGasIsPricedInETHWhateverIsTraded(t *testing.T) {
	for _, test := range []struct {
		asset                     string
		given, chainlink, wantUSD float64
		caveat                    string
	}{
		{"", 2000, 2500, 101, "^$"},
		{"ETH", 0, 0, 101, "^$"},
		{"BTC", 2000, 2500, 2000, "asset is BTC.* 2000 USD per ETH"},
		{"BTC", 0, 2500, 2500, "asset is BTC.* Chainlink"},
		{"BTC", 0, 0, 3000, "asset is BTC.* assumed 3000 USD per ETH"},
	} {
		tape := blocks(40_000)
		tape.Asset, tape.ETHPrice, tape.Rows[1].ChainlinkUSD = test.asset, test.given, test.chainlink
		m, err := New(tape, 0, 1)
		require.NoError(t, err)
		past := m.At(1)
		assert.InEpsilon(t, (120_000*5e6+3e9)*1e-18*test.wantUSD, past.Ago(0).GasCost(SwapGasUnits), 1e-6, test)
		assert.Regexp(t, test.caveat, strings.Join(tape.Caveats(), " "))
	}
}

func TestImpossibleTermsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Tape){
		"protocol fee is 25":  func(t *Tape) { t.SetProtocolFee(25) },
		"protocol fee is NaN": func(t *Tape) { t.SetProtocolFee(math.NaN()) },
		"tick spacing is -1":  func(t *Tape) { t.Pool.TickSpacing = -1 },
		"price of ETH is -1":  func(t *Tape) { t.ETHPrice = -1 },
	} {
		tape := blocks(1)
		change(tape)
		assert.ErrorContains(t, tape.Validate(), want)
	}
}

func TestAFrameFitsALineOfTheCache(t *testing.T) {
	assert.LessOrEqual(t, unsafe.Sizeof(Frame{}), uintptr(64))
}
