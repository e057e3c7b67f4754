package ingest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

// outline gives the rows, their first and last times and closes, and the volume if it is observed.
func outline(tape *market.Tape) string {
	first, last, volume := tape.Rows[0], tape.Rows[len(tape.Rows)-1], 0.0
	at := func(row market.Row) string { return time.UnixMilli(row.TimeMs).UTC().Format("01-02 15:04:05") }
	text := fmt.Sprintf("%d rows, %s to %s, %.6g to %.6g", len(tape.Rows), at(first), at(last), first.Close, last.Close)
	for _, row := range tape.Rows {
		volume += row.VolumeUSD
	}
	if tape.Observed&market.ColumnVolume != 0 {
		text += fmt.Sprintf(", %.2f USD", volume)
	}
	return strings.TrimSpace(text + " " + tape.Asset)
}

const (
	twelveMinutes = "12 rows, 03-03 00:01:00 to 03-03 00:12:00, 2001.5 to 2013"
	twelveHours   = "12 rows, 03-03 01:00:00 to 03-03 12:00:00, 2001.5 to 2013"
	twelveDays    = "12 rows, 03-04 00:00:00 to 03-15 00:00:00, 2001.5 to 2013"
	twelveSwaps   = "12 rows, 03-03 00:00:00 to 03-03 00:02:12, 2001.5 to 2013"
	eightTrades   = "8 rows, 03-03 00:00:00 to 03-03 00:00:21, 2000.25 to 2002.75"
)

func TestFilesAsPeopleBringThemGiveTheirRightTapes(t *testing.T) {
	const minutes = "12 rows, 03-03 00:01:00 to 03-03 00:12:00, 2002.24 to 2000.04, 48000.00 USD"
	for name, test := range map[string]struct{ want, warning string }{
		"coingecko-snapshots.csv":                {"12 rows, 03-03 00:00:00 to 03-14 00:00:00, 2001.5 to 2013", "known at its own time"},
		"BTCUSDT-1m-2025-03-03.csv":              {"12 rows, 03-03 00:01:00 to 03-03 00:12:00, 80001.5 to 80013, 14881416.50 USD BTC", ""},
		"other-token-candles.csv":                {"12 rows, 03-03 00:01:00 to 03-03 00:12:00, 2.0015e-05 to 2.013e-05, 6000.00 USD unknown", "another asset"},
		"subgraph-pool-days-weth-first.csv":      {twelveDays + ", 3000000.00 USD", "WETH as token0"},
		"subgraph-close-equals-open.csv":         {twelveDays + ", 3000000.00 USD", ""},
		"subgraph-pool-hours.csv":                {twelveHours + ", 3000000.00 USD", "USDC as token0"},
		"ETHUSD_PERP-1m-2025-03-03.csv":          {twelveMinutes + ", 2400000.00 USD", "counts the coin"},
		"slipped-decimal.csv":                    {"12 rows, 03-03 00:01:00 to 03-03 00:12:00, 2000 to 2013.75", "slipped-decimal.csv, line 8 (row 7 of the tape, which closes at 200.75)\n"},
		"demeter-close-outside-range.minute.csv": {minutes, "widened"},
		"demeter-folder":                         {minutes, "aave_v3"},
		"kraken-ohlcvt.csv":                      {twelveMinutes, ""},
		"mt4-date-time-no-header.csv":            {twelveMinutes, ""},
		"binance-klines.json":                    {twelveMinutes + ", 373416.50 USD", ""},
		"okx-candles.json":                       {twelveMinutes + ", 373416.50 USD", ""},
		"freqtrade-ETH_USDT-1m.json":             {twelveMinutes, "left out a volume"},
		"day-first-decided-later.csv":            {"12 rows, 03-12 19:00:00 to 03-13 06:00:00, 2001.5 to 2013", ""},
		"ETHUSDT-trades-2025-03-03.csv":          {eightTrades + ", 12008.25 USD", "last price of each time"},
		"trades-same-millisecond.csv":            {eightTrades, "last price of each time"},
		"etherscan-logs-0x.json":                 {twelveSwaps + ", 24081.50 USD", ""},
		"subgraph-swaps.csv":                     {twelveSwaps + ", 24081.50 USD", ""},
		"v4-swap-logs.json":                      {twelveSwaps + ", 24081.50 USD", "00004d is not one"},
		"pancake-v3-logs.json":                   {twelveSwaps + ", 24081.50 USD", ""},
		"etherscan-price.csv":                    {"10 rows, 03-05 00:00:00 to 03-14 00:00:00, 2003.25 to 2013", "price above 0"},
		"year-mistyped.csv":                      {"5 rows, 04-01 00:01:00 to 04-01 00:05:00, 3000 to 3000", ""},
	} {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importPaths(t, Options{}, filepath.Join("testdata", name))
			require.NoError(t, err)
			require.NoError(t, tape.Validate())
			assert.Equal(t, test.want, outline(tape))
			assert.Contains(t, warnings, test.warning)
		})
	}
}

func TestFilesAsPeopleBringThemAreRefusedForTheRightCause(t *testing.T) {
	for name, want := range map[string]string{
		"v4-two-pools.csv":              "line 3 is of v4 pool 0xb+, .* --pool",
		"freqtrade-ETH_USDT-1m.feather": "Feather .* Python",
		"v2-sync-logs.json":             "of a v2 pool",
		"v2-subgraph-swaps.csv":         "of a v2 pool",
		"dune-burns.csv":                "burns, .* not swaps",
		"pandas-index-no-price.csv":     "no column of its header is known as a price",
		"monthly-bars.csv":              "months differ in length; export bars of a week or less$",
	} {
		_, _, err := importPaths(t, Options{}, filepath.Join("testdata", name))
		require.Error(t, err, name)
		assert.Regexp(t, name+".*"+want, err.Error())
	}
}

func TestAV4PoolIsPickedByItsIDOrItsFee(t *testing.T) {
	for letter, fee := range map[string]float64{"a": 0.0005, "b": 0.003} {
		id := "0x" + strings.Repeat(letter, 64)
		tape, warnings, err := importPaths(t, Options{Pool: id}, "testdata/v4-two-pools.csv")
		require.NoError(t, err)
		assert.Equal(t, market.Pool{Chain: "base", Address: id, Fee: fee}, tape.Pool)
		assert.Len(t, tape.Rows, 6)
		assert.Contains(t, warnings, "ignored the swaps of other pools")
		byFee, _, err := importPaths(t, Options{Pool: percent(fee)}, "testdata/v4-two-pools.csv")
		require.NoError(t, err)
		assert.Equal(t, tape, byFee)
	}
}

func TestV4LogsNeedTheirPoolsIDAndGiveItsFee(t *testing.T) {
	tape, _, err := importPaths(t, Options{}, "testdata/v4-swap-logs.json")
	require.NoError(t, err)
	assert.Equal(t, market.Pool{Address: "0x" + strings.Repeat("0", 62) + "4d", Fee: 0.0005}, tape.Pool)
	assert.False(t, tape.FeeAssumed)
	_, _, err = importPaths(t, Options{Pool: "0x" + strings.Repeat("a", 64)}, "testdata/v4-swap-logs.json")
	assert.ErrorContains(t, err, "found no swap of pool 0xaaaa")
}

func TestASubgraphsBarsAreTheSameInEitherOrderOfTokens(t *testing.T) {
	upsideDown, _, err := importPaths(t, Options{}, "testdata/subgraph-pool-days-weth-first.csv")
	require.NoError(t, err)
	upright, _, err := importPaths(t, Options{}, "testdata/subgraph-pool-hours.csv")
	require.NoError(t, err)
	for i, row := range upright.Rows {
		other := upsideDown.Rows[i]
		assert.InEpsilonSlice(t, []float64{row.Low, row.High, row.Close, 1e7}, []float64{other.Low, other.High, other.Close, other.Liquidity}, 1e-12)
	}
}
