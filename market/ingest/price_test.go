package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

// candle is made up. Its volume in USD is exactly that in ETH times the close.
type candle struct {
	start                   time.Time
	high, low, close, ether float64
}

var candleDay = time.Date(2025, 3, 14, 0, 0, 0, 0, time.UTC)

// sampleCandles lack the fourth minute.
var sampleCandles = []candle{
	{candleDay, 2501.5, 2499.25, 2500.5, 10.125},
	{candleDay.Add(1 * time.Minute), 2503, 2500.5, 2502.75, 4},
	{candleDay.Add(2 * time.Minute), 2502.75, 2490, 2491.25, 0},
	{candleDay.Add(4 * time.Minute), 2495.5, 2491.25, 2495.5, 1250.5},
	{candleDay.Add(5 * time.Minute), 2496, 2494, 2495, 2.5},
}

func (c candle) prices() string { return fmt.Sprintf("%g,%g,%g,%g", c.low, c.high, c.low, c.close) }
func (c candle) usd() string    { return fmt.Sprintf("%.6f", c.ether*c.close) }

func candleText(header string, line func(c candle) string) string {
	for _, c := range sampleCandles {
		header += line(c) + "\n"
	}
	return header
}

func binanceLine(unitsPerMs int64) func(candle) string {
	return func(c candle) string {
		start := c.start.UnixMilli() * unitsPerMs
		return fmt.Sprintf("%d,%s,%g,%d,%s,7,1.5,3750.5,0", start, c.prices(), c.ether, start+minuteMs*unitsPerMs-1, c.usd())
	}
}

func leanLine(c candle) string {
	return fmt.Sprintf("%d,%s,%g", c.start.UnixMilli()%dayMs, c.prices(), c.ether)
}

func stamped(layout string) func(candle) string {
	return func(c candle) string { return fmt.Sprintf("%s,%s,%g", c.start.Format(layout), c.prices(), c.ether) }
}

const candleHeader = "time,open,high,low,close,Volume ETH\n"

func plainCandles() string { return candleText(candleHeader, stamped(time.DateTime)) }

type candleFile struct {
	file
	columns string
}

func candleFiles() map[string]candleFile {
	newestFirst := slices.Collect(strings.Lines(candleText("", func(c candle) string {
		return fmt.Sprintf("%d.0,%s,ETH/USDT,%s,%g,%s,NULL", c.start.Unix(), c.start.Format(time.DateOnly), c.prices(), c.ether, c.usd())
	})))
	slices.Reverse(newestFirst)
	table := func(content, columns string) candleFile { return candleFile{file{"a.csv", content}, columns} }
	return map[string]candleFile{
		"Binance":               table(candleText("", binanceLine(1)), ""),
		"Binance, microseconds": table(candleText("", binanceLine(1000)), ""),
		"Binance, with header":  table(candleText("open_time,open,high,low,close,volume,close_time,quote_volume,count,taker_buy_volume,taker_buy_quote_volume,ignore\n", binanceLine(1)), ""),
		"LEAN":                  {file{"20250314_ethusdt_minute_trade.csv", candleText("", leanLine)}, ""},
		"LEAN, with header":     {file{"20250314_trade.csv", candleText(candleHeader, leanLine)}, ""},
		"LEAN, with dates":      table(candleText("", stamped("20060102 15:04")), ""),
		"titled, newest first":  table("https://example.org\nunix,date,symbol,open,high,low,close,Volume ETH,Volume USDT,tradecount\n"+strings.Join(newestFirst, ""), ""),
		"date beside time":      table(candleText("Date,"+candleHeader, stamped("2006-01-02,15:04")), ""),
		"decimal commas":        table(strings.NewReplacer(",", ";", ".", ",").Replace(plainCandles()), ""),
		"yfinance":              table(candleText("Price,Open,High,Low,Close,Volume\nTicker,a,a,a,a,a\nDatetime,,,,,\n", stamped("2006-01-02 15:04:05-07:00")), "volumeEth=volume"),
		"named by the user":     table(candleText("When,O,H,L,Mid,Qty\n", stamped(time.RFC3339)), "time=When,high=H,low=L,close=mid,volumeEth=6"),
		"numbered by the user":  table(candleText("", stamped(time.RFC3339)), "time,,high,low,close,volumeEth"),
		"stamped at the end": table(candleText("close_time,open,high,low,close,Volume ETH\n", func(c candle) string {
			c.start = c.start.Add(time.Minute - time.Second)
			return stamped(time.DateTime)(c)
		}), ""),
	}
}

func TestEveryKindOfCandleGivesBarsKnownAtTheirEnds(t *testing.T) {
	var want []market.Row
	for _, c := range sampleCandles {
		row := market.AssumedRow()
		row.TimeMs, row.High, row.Low, row.Close, row.VolumeUSD = c.start.UnixMilli()+minuteMs, c.high, c.low, c.close, c.ether*c.close
		want = append(want, row)
	}
	for name, f := range candleFiles() {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importFile(t, Options{Columns: f.columns, Pool: "0.05%"}, f.file)
			require.NoError(t, err)
			assert.Empty(t, warnings)
			assert.Equal(t, want, tape.Rows)
			assert.EqualValues(t, minuteMs, tape.BarMs)
			assert.Equal(t, []string{"price", "volume"}, tape.Observed.Names())
		})
	}
}

func TestAVolumeWithoutAUnitIsLeftOut(t *testing.T) {
	tape, warnings, err := importFile(t, Options{}, file{"a.csv", strings.Replace(plainCandles(), "Volume ETH", "Volume", 1)})
	require.NoError(t, err)
	assert.Contains(t, warnings, "--columns volumeEth=COLUMN")
	assert.Equal(t, market.ColumnPrice, tape.Observed)
	assert.Zero(t, tape.Rows[0].VolumeUSD)
}

func TestPricesAtNoSteadyStepKeepTheirOwnTimes(t *testing.T) {
	tape, warnings, err := importFile(t, Options{}, file{"a.csv", "time,price\n1741910400,\"$2,500.50\"\n1741910407,2501\n1741910418,2502\n1741910431,2503\n"})
	require.NoError(t, err)
	assert.Contains(t, warnings, "no steady step")
	assert.Zero(t, tape.BarMs)
	assert.Equal(t, candleDay.UnixMilli(), tape.Rows[0].TimeMs)
	assert.Equal(t, 2500.5, tape.Rows[0].Close)
}

func TestOfTwoVersionsOfACandleTheFullerStays(t *testing.T) {
	const partial = "2025-03-14 00:01:00,2501,2503,2501,2502.75,3\n"
	for _, content := range []string{plainCandles() + partial, strings.Replace(plainCandles(), "\n", "\n"+partial, 1)} {
		tape, warnings, err := importFile(t, Options{}, file{"a.csv", content})
		require.NoError(t, err)
		assert.Contains(t, warnings, "two candles with one time and close")
		assert.Equal(t, 4*2502.75, tape.Rows[1].VolumeUSD)
	}
}

func TestDoubtfulCandlesAreRefused(t *testing.T) {
	replaced := func(old, with string) string { return strings.Replace(plainCandles(), old, with, 1) }
	for name, test := range map[string]struct{ content, columns, want string }{
		"LEAN without a date": {candleText("", leanLine), "", "a.csv, line 1: .* name it as in 20250401_trade.csv"},
		"damaged first row":   {"x" + candleText("", binanceLine(1)), "", "a.csv, line 1: the line is full of numbers"},
		"no close":            {replaced("close", "mid"), "", "a.csv, line 1: the header lacks close; .* --columns close=NAME"},
		"close above high":    {replaced("2502.75,4", "2600,4"), "", "a.csv, line 3: low .* --columns"},
		"two closes":          {replaced("00:01:00", "00:00:00"), "", "a.csv, line 3: .* same time as .*line 2"},
		"unsteady bars":       {replaced("00:01:00", "00:01:07"), "", "a.csv, line 2: .* no steady step"},
		"point or thousands":  {"time;price\n2025-03-14;2.500\n", "", "a.csv, line 2: .* decimal mark or a thousands separator"},
		"two markets":         {"time,symbol,price\n2025-03-14,ETHUSD,2500\n2025-03-15,BTCUSD,90000\n", "", `a.csv, line 3: symbol "BTCUSD"`},
		"absent name":         {plainCandles(), "close=Mid", `close from "Mid", but no header in .*a.csv`},
		"absent number":       {plainCandles(), "close=9", "a.csv, line 1: .* column 9, and the header has 6"},
		"unknown field":       {plainCandles(), "clsoe=5", `cannot use "clsoe=5" in --columns`},
		"field twice":         {plainCandles(), "close=5,price=4", "gives close twice"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := importFile(t, Options{Columns: test.columns}, file{"a.csv", test.content})
			require.Error(t, err)
			assert.Regexp(t, test.want, err.Error())
		})
	}
}

func TestAnEndWithoutItsSecondsDoesNotShortenABar(t *testing.T) {
	content := "open_time,close_time,close\n"
	for hour := range enoughRows {
		content += fmt.Sprintf("2025-03-14 %d:00,2025-03-14 %[1]d:59,2500\n", hour)
	}
	tape, _, err := importFile(t, Options{}, file{"a.csv", content})
	require.NoError(t, err)
	assert.Equal(t, candleDay.Add(time.Hour).UnixMilli(), tape.Rows[0].TimeMs)
}

func TestLongBarsNeverPassForShortOnes(t *testing.T) {
	hours := candleText(candleHeader, func(c candle) string {
		c.start = candleDay.Add(24*time.Hour + 60*c.start.Sub(candleDay))
		return stamped(time.DateTime)(c)
	})
	_, _, err := importPaths(t, Options{}, write(t, file{"a.csv", plainCandles()}, file{"b.csv", hours}))
	require.Error(t, err)
	assert.Regexp(t, "b.csv, line 2: .* last 1h0m0s, but in .*a.csv, line 2 they last 1m0s", err.Error())
}
