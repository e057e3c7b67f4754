package ingest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
	"github.com/bardo-sim/bardo/market"
)

const realDay = "eth-univ3-day-2024-01-05/ethereum-" + ethereumPool + "-2024-01-05"

func realTape(t *testing.T, name string) *market.Tape {
	t.Helper()
	tape, _, err := importPaths(t, Options{}, need.Shared(t, "data", name))
	require.NoError(t, err)
	require.NoError(t, tape.Validate())
	return tape
}

// figures gives the rows, and the first, last, lowest and highest close.
func figures(tape *market.Tape) string {
	var closes []float64
	for _, row := range tape.Rows {
		closes = append(closes, row.Close)
	}
	return fmt.Sprintf("%d %.2f %.2f %.2f %.2f", len(closes), closes[0], closes[len(closes)-1], slices.Min(closes), slices.Max(closes))
}

func TestRealHistoriesGiveTheirPublishedFigures(t *testing.T) {
	for name, want := range map[string]string{
		"eth-univ3-minute-2025":              "107988 1821.34 2532.88 1385.40 2878.44",
		"eth-univ3-raw-2025":                 "6182 2529.49 2608.48 2472.20 2615.13",
		realDay + ".raw.csv.zst":             "3961 2269.76 2269.37 2209.64 2276.72",
		realDay + ".tick.csv.zst":            "3961 2269.76 2269.37 2209.64 2276.72",
		realDay + ".minute.csv.zst":          "1440 2269.96 2269.50 2210.15 2276.55",
		"binance-klines-original":            "2880 1982.29 1899.06 1874.11 2025.27",
		"candles/Coinbase_ETHUSD_1h.csv.zst": "27149 275.01 396.12 81.29 1418.61",
		// One of the file's 1,810 rows repeats a day.
		"candles/Binance_ETHUSDT_d.csv.zst":   "1809 302.00 1731.87 83.76 4807.98",
		"candles/BINANCE_ETHUSDT, 60.csv.zst": "2365 3642.65 3810.85 3383.20 4935.00",
		"candles/ETH-USD_1m.csv.zst":          "38966 3225.29 2716.21 2196.84 3524.23",
		"base-swap-receipt":                   "1 2259.17 2259.17 2259.17 2259.17",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, figures(realTape(t, name))) })
	}
}

func TestRealRollupRepliesGiveBothFees(t *testing.T) {
	tape := realTape(t, "opstack-raw-rpc")
	require.Len(t, tape.Rows, 1)
	assert.Equal(t, market.AllColumns, tape.Observed)
	assert.EqualValues(t, 154_497_277, tape.Rows[0].Block)
	assert.EqualValues(t, 0x16b, tape.Rows[0].BaseFeeWei)
}

func TestARealDayAgreesInAllThreeForms(t *testing.T) {
	raw, minutes := realTape(t, realDay+".raw.csv.zst"), realTape(t, realDay+".minute.csv.zst")
	assert.Equal(t, raw.Digest(), realTape(t, realDay+".tick.csv.zst").Digest())
	blocks, price := raw.Rows, 0.0
	for _, minute := range minutes.Rows {
		volume := 0.0
		for ; len(blocks) > 0 && blocks[0].TimeMs < minute.TimeMs; blocks = blocks[1:] {
			volume, price = volume+blocks[0].VolumeUSD, blocks[0].Close
		}
		require.InDelta(t, minute.VolumeUSD, volume, 1e-7, "a tenth of USDC's smallest unit")
		require.InEpsilon(t, minute.Close, price, 1e-4)
	}
	assert.Empty(t, blocks)
}
