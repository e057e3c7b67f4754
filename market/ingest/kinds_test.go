package ingest

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

var fieldCloses = []float64{2001.5, 2001, 2003.25, 2004.75, 2004.25, 2006.5, 2008, 2007.5, 2009.75, 2011.25, 2010.75, 2013}

// fill writes twelve minutes into a row's pattern, with a separator between them.
func fill(pattern, separator string, newestFirst bool) string {
	var rows []string
	open := 2000.0
	for i, price := range fieldCloses {
		start, coins := time.Date(2025, 3, 3, 0, i, 0, 0, time.UTC), float64(10+i)
		var pairs []string
		for name, value := range map[string]any{
			"s": start.Unix(), "ms": start.UnixMilli(), "endms": start.UnixMilli() + minuteMs - 1, "nextms": start.UnixMilli() + minuteMs,
			"iso": start.Format(time.RFC3339), "endiso": start.Add(time.Minute - time.Millisecond).Format(time.RFC3339Nano), "clock": start.Format(time.TimeOnly),
			"o": open, "h": max(open, price) + 1, "l": min(open, price) - 1, "c": price, "v": coins, "usd": coins * price, "i": i, "id": 2_200_000_000 + i,
			"1/c": 1 / price, "root": fmt.Sprintf("%.0f", math.Sqrt(price/1e12)*q96), "swaps": start.Unix() - int64(48*i), "block": 27_085_326 + 6*i,
		} {
			pairs = append(pairs, "<"+name+">", fmt.Sprint(value))
		}
		rows, open = append(rows, strings.NewReplacer(pairs...).Replace(pattern)), price
	}
	if newestFirst {
		slices.Reverse(rows)
	}
	return strings.Join(rows, separator)
}

func lines(header, pattern string) string { return header + fill(pattern, "\n", false) + "\n" }
func list(pattern string) string          { return "[" + fill(pattern, ",", false) + "]" }
func newestFirst(pattern string) string   { return "[" + fill(pattern, ",", true) + "]" }

func TestEachKindIsReadByItsRuleAndNotByItsSite(t *testing.T) {
	const (
		withVolume = twelveMinutes + ", 373416.50 USD"
		moments    = "12 rows, 03-03 00:00:00 to 03-03 00:11:00, 2001.5 to 2013"
	)
	indexed := func(cell string) string { return "{" + fill(`"<ms>":`+cell, ",", false) + "}" }
	for name, test := range map[string]struct{ content, want string }{
		"Bybit":                {`{"result":{"symbol":"ETHUSDT","list":` + newestFirst(`["<ms>","<o>","<h>","<l>","<c>","<v>","<usd>"]`) + `},"time":1740970000000}`, withVolume},
		"Bybit, inverse":       {`{"list":` + newestFirst(`["<ms>","<o>","<h>","<l>","<c>","<usd>","<v>"]`) + `}`, withVolume},
		"Bybit, of SOL":        {`{"list":` + list(`[<ms>,<o>,<h>,<l>,<c>]`) + `,"symbol":"SOLUSDT"}`, twelveMinutes + " SOL"},
		"Coinbase":             {newestFirst(`[<s>,<l>,<h>,<o>,<c>,<v>]`), twelveMinutes},
		"Coinbase, named":      {`{"candles":` + newestFirst(`{"start":"<s>","low":"<l>","high":"<h>","open":"<o>","close":"<c>","volume":"<v>"}`) + `}`, twelveMinutes},
		"KuCoin":               {`{"code":"200000","data":` + newestFirst(`["<s>","<o>","<c>","<h>","<l>","<v>","<usd>"]`) + `}`, withVolume},
		"Kraken":               {`{"error":[],"result":{"XETHZUSD":` + list(`[<s>,"<o>","<h>","<l>","<c>","<c>","<v>",1]`) + `,"last":1740960600}}`, twelveMinutes},
		"Bitfinex":             {newestFirst(`[<ms>,<o>,<c>,<h>,<l>,<v>]`), twelveMinutes},
		"Gate":                 {list(`["<s>","<usd>","<c>","<h>","<l>","<o>","<v>","true"]`), withVolume},
		"MEXC":                 {list(`[<ms>,"<o>","<h>","<l>","<c>","<v>",<nextms>,"<usd>"]`), withVolume},
		"CoinGecko, bars":      {list(`[<nextms>,<o>,<h>,<l>,<c>]`), twelveMinutes},
		"CoinGecko, chart":     {`{"market_caps":` + list(`[<ms>,2.4e11]`) + `,"prices":` + list(`[<ms>,<c>]`) + `,"total_volumes":` + list(`[<ms>,<usd>]`) + `}`, moments},
		"CryptoCompare":        {`{"Data":{"TimeFrom":1,"Data":` + list(`{"time":<s>,"high":<h>,"low":<l>,"open":<o>,"volumefrom":<v>,"volumeto":<usd>,"close":<c>}`) + `}}`, withVolume},
		"CoinMarketCap":        {`{"quotes":` + list(`{"timeOpen":"<iso>","quote":{"open":<o>,"high":<h>,"low":<l>,"close":<c>,"timestamp":"<endiso>"}}`) + `}`, twelveMinutes},
		"initials":             {list(`{"T":<endms>,"c":"<c>","h":"<h>","l":"<l>","n":3,"o":"<o>","t":<ms>,"v":"<v>"}`), twelveMinutes},
		"nested initials":      {list(`{"time":"<iso>","mid":{"o":<o>,"h":<h>,"l":<l>,"c":<c>}}`), twelveMinutes},
		"lists by column":      {`{"s":"ok","t":` + list("<s>") + `,"o":` + list("<o>") + `,"h":` + list("<h>") + `,"l":` + list("<l>") + `,"c":` + list("<c>") + `}`, twelveMinutes},
		"nested columns":       {`{"result":[{"timestamp":` + list("<s>") + `,"indicators":{"quote":[{"high":` + list("<h>") + `,"low":` + list("<l>") + `,"close":` + list("<c>") + `}]}}]}`, twelveMinutes},
		"keyed by time":        {`{"series":{` + fill(`"<iso>":{"1. open":"<o>","2. high":"<h>","3. low":"<l>","4. close":"<c>"}`, ",", true) + `}}`, twelveMinutes},
		"a volume like a time": {list(`[<s>,<o>,<h>,<l>,<c>,<id>.12345]`), twelveMinutes},
		"a value and a note":   {lines("date,value,note\n2025-03-02,0.0E+00,\n", "<iso>,<c>,x"), moments},
		"pandas' JSON":         {`{"high":` + indexed("<h>") + `,"low":` + indexed("<l>") + `,"close":` + indexed("<c>") + `}`, twelveMinutes},
		"a list a line":        {lines("", `[<ms>,<o>,<h>,<l>,<c>,<v>]`), twelveMinutes},
		"a header in JSON":     {`[["time","close"],` + list(`[<ms>,<c>]`)[1:], twelveMinutes},
		"MetaTrader 5":         {lines("<DATE>\t<TIME>\t<OPEN>\t<HIGH>\t<LOW>\t<CLOSE>\t<TICKVOL>\t<VOL>\n", "2025.03.03\t<clock>\t<o>\t<h>\t<l>\t<c>\t7\t0"), twelveMinutes},
		"numbered columns":     {lines(",0,1,2,3,4,5\n", "<i>,<ms>,<o>,<h>,<l>,<c>,<v>"), twelveMinutes},
		"German names":         {lines("Datum;Erster;Hoch;Tief;Schluss\n", "03.03.2025 <clock>;<o>;<h>;<l>;<c>"), twelveMinutes},
		"last instants":        {lines("timestamp,open,high,low,close\n", "<endiso>,<o>,<h>,<l>,<c>"), twelveMinutes},
		"swapped volumes":      {lines("time,close,Volume ETH,Volume USD\n", "<s>,<c>,<usd>,<v>"), withVolume},
		"in contracts":         {lines("", "<ms>,<o>,<h>,<l>,<c>,<c>,<endms>,10,9,1,1,0"), twelveMinutes + ", 240815.00 USD"},
		"price of a bar":       {lines("Date,Price,Open,High,Low\n", "<iso>,<c>,<o>,<h>,<l>"), twelveMinutes},
		"bare snapshots":       {lines("", "<s>,<c>"), moments},
		"Dune's prices":        {lines("minute,symbol,price\n", "<iso>,WETH,<c>"), moments},
		"a pool's hours": {`{"data":{"poolHourDatas":` + newestFirst(`{"id":"`+basePool+`-48<i>","periodStartUnix":<s>,"token0Price":"<1/c>","volumeUSD":"<usd>","pool":{"liquidity":"1"}}`) + `}}`,
			withVolume},
		"a pool's state": {lines("periodStartUnix,sqrtPrice,liquidity,volumeUSD\n", "<s>,<root>,1000000000000000000,0"), twelveMinutes},
		"a subgraph's swaps": {`{"data":{"swaps":` + newestFirst(`{"timestamp":"<swaps>","transaction":{"blockNumber":"<block>"},"pool":{"id":"`+basePool+`"},"amount0":"-1","amount1":"<c>","sqrtPriceX96":"<root>"}`) + `}}`,
			twelveSwaps + ", 24081.50 USD"},
		"swaps without blocks":  {lines("timestamp,amount0,amount1,sqrtPriceX96\n", "<swaps>,-<v>,<usd>,<root>"), twelveSwaps + ", 373416.50 USD"},
		"swaps without amounts": {lines("block,timestamp,sqrtPriceX96\n", "<block>,<swaps>,<root>"), twelveSwaps},
		"a library's events":    {list(`{"event":"Swap","blockNumber":<block>,"timestamp":<swaps>,"logIndex":1,"args":{"amount0":"-1","amount1":"1000000","sqrtPriceX96":"<root>"}}`), twelveSwaps + ", 12.00 USD"},
	} {
		t.Run(name, func(t *testing.T) {
			tape, _, err := importFile(t, Options{}, file{"a", test.content})
			require.NoError(t, err)
			require.NoError(t, tape.Validate())
			assert.Equal(t, test.want, outline(tape))
		})
	}
}

func TestTheLastTradeOfATimeIsFoundInEitherOrder(t *testing.T) {
	for name, kind := range map[string]struct{ header, first, second string }{
		"aggTrades":       {"", "<id>,<o>,0.5,3<i>00000000,3<i>00000001,<ms>,True,True", "<id>,<c>,0.5,3<i>00000002,3<i>00000003,<ms>,True,True"},
		"aggTrades, JSON": {"", `{"a":1<i>0,"p":"<o>","q":"1","f":5,"l":6,"T":<ms>}`, `{"a":1<i>1,"p":"<c>","q":"1","f":5,"l":6,"T":<ms>}`},
		"Kraken":          {"", "<s>,<o>,0.5", "<s>,<c>,0.25"},
		"Bybit":           {"timestamp,symbol,side,size,price\n", "<s>.25,ETHUSDT,Buy,1,<o>", "<s>.25,ETHUSDT,Sell,1,<c>"},
	} {
		for _, reversed := range []bool{false, true} {
			pattern := kind.first + "\n" + kind.second
			if reversed {
				pattern = kind.second + "\n" + kind.first
			}
			tape, _, err := importFile(t, Options{}, file{"a", kind.header + fill(pattern, "\n", reversed) + "\n"})
			require.NoError(t, err, name)
			assert.Equal(t, "12 rows, 03-03 00:00:00 to 03-03 00:11:00, 2001.5 to 2013", outline(tape), name)
			assert.Equal(t, []float64{0, 2000}, []float64{float64(tape.BarMs), tape.Rows[0].Low}, name)
		}
	}
}

func TestSwapsWithoutAnIndexFollowTheirFile(t *testing.T) {
	for _, content := range []string{fill("<block>,<o>\n<block>,<c>", "\n", false), fill("<block>,<c>\n<block>,<o>", "\n", true)} {
		tape, warnings, err := importFile(t, Options{Pool: "base"}, file{"a", "block,price\n" + content + "\n"})
		require.NoError(t, err)
		assert.Equal(t, "12 rows, 03-02 23:59:59 to 03-03 00:02:11, 2001.5 to 2013", outline(tape))
		assert.Contains(t, warnings, "order of the rows")
	}
}

func TestWhatIsTrulyAmbiguousIsRefused(t *testing.T) {
	for name, test := range map[string]struct{ content, columns, want string }{
		"no day past the 12th": {lines("time,close\n", "04/03/2025 <clock>,<c>"), "", "line 2: .* --dates"},
		"two coins":            {lines("time,price\n", "<s>,<c>\n<s>,80000"), "", "line 3: .* same time"},
		"bids and asks":        {lines("", "<s>,<o>,<h>,<l>,<c>,<o>,<h>,<l>,<c>"), "", "found no header"},
		"unknown names":        {lines("wann,was\n", "<s>,<c>"), "", "found no header"},
		"another pool's days":  {lines("date,token0Price\n", "<s>,0.03"), "", "line 2: .* --pool usd18/eth18"},
		"a short JSON row":     {strings.Replace(list(`[<ms>,<o>,<h>,<l>,<c>,<v>]`), ",21]", "]", 1), "", "line 1: the row has 5 values and the first 6"},
		"objects with no time": {list(`{"id":<s>,"high":<h>,"low":<l>,"close":<c>}`), "", "lack time; .* --columns time=NAME"},
		"gas in gwei":          {lines("time,close,gas\n", "<s>,<c>,0.005"), "baseFee=gas", "line 2: baseFee .* is not in wei"},
		"a field of no use":    {lines("time,close,x\n", "<s>,<c>,1"), "topics=x", "--columns gives topics, .* no use for"},
		"a candle's block":     {lines("time,close,x\n", "<s>,<c>,1"), "block=x", "--columns gives block, .* no use for"},
		"a pool's, of no use":  {sample, "liquidity=openTick", "--columns gives liquidity, .* no use for"},
		"shuffled swaps":       {lines("block,time,sqrtPriceX96\n", "<block>,<swaps>,<root>\n1,1740950001,<root>"), "", "--columns logIndex=NAME"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := importFile(t, Options{Columns: test.columns}, file{"a.csv", test.content})
			require.Error(t, err)
			assert.Regexp(t, test.want, err.Error())
		})
	}
}

func TestChosenColumnsMakeAPoolsTape(t *testing.T) {
	for _, depth := range []string{"5000000", "5000000000000000000"} {
		tape, _, err := importFile(t, Options{Columns: "volumeUsd=traded,liquidity=depth,baseFee=gas"}, file{"a.csv", lines("time,close,traded,depth,gas\n", "<s>,<c>,<usd>,"+depth+",7000000")})
		require.NoError(t, err)
		assert.Equal(t, []string{"price", "volume", "liquidity", "baseFee"}, tape.Observed.Names())
		assert.Equal(t, []float64{5e6, 7e6}, []float64{tape.Rows[0].Liquidity, tape.Rows[0].BaseFeeWei})
	}
}

func TestATapeThatWasSavedAgainKeepsItsDigest(t *testing.T) {
	for _, name := range []string{"kraken-ohlcvt.csv", "demeter-folder", "etherscan-logs-0x.json"} {
		want, _, err := importPaths(t, Options{ProtocolFee: new(0.25)}, "testdata/"+name)
		require.NoError(t, err)
		content := ",time,block,close,low,high,volumeUsd,liquidity,baseFeeWei,l1FeeWei,sandwich,chainlinkUsd,protocolFee\n"
		for i, r := range want.Rows {
			content += fmt.Sprintf("%d,%s,%d,%v,%v,%v,%v,%v,%v,%v,0.0,0.0,%v\n", i, time.UnixMilli(r.TimeMs).UTC().Format(time.DateTime+"-07:00"),
				r.Block, r.Close, r.Low, r.High, r.VolumeUSD, r.Liquidity, r.BaseFeeWei, r.L1FeeWei, r.ProtocolFee)
		}
		tape, _, err := importFile(t, Options{}, file{"a.csv", content})
		require.NoError(t, err)
		assert.Equal(t, want.Digest(), tape.Digest(), name)
	}
}

func TestTheAssetComesFromNamesHeadersAndPrices(t *testing.T) {
	for path, want := range map[string]string{
		"BTCUSDT-1m.csv": "BTC", "btc-usd-max.csv": "BTC", "XBTUSD_1.csv": "BTC", "bitcoin_2025.csv": "BTC", "Binance_BNBBUSD_d.csv": "BNB", "solusdt/20250303_trade.zip": "SOL",
		"WIF_USDT-1m.json": "WIF", "linkusdt.csv": "LINK", "ethereum-WBTC-USDC.csv": "BTC", "USDCUSDT-1m.csv": "USDC", "ETHBTC-1m.csv": "ETH in BTC", "ETH-EUR.csv": "ETH in EUR",
		"ETHUSD_PERP.csv": "ETH", "ETHBUSD.csv": "ETH", "ETHFDUSD.csv": "ETH", "bitcoin/eth_usd.csv": "ETH", "UNI_V3_USDC_WETH.csv": "", "PRICES_USD.csv": "", "eth-vs-btc.csv": "",
		"btc-vs-eth.csv": "", "bitcoin/prices.csv": "", "export-EtherPrice.csv": "", "my_usd.csv": "", "base-0xd0b5.csv": "", "aave_weth_usdc.csv": "ETH",
	} {
		assert.Equal(t, want, pairInPath(path).String(), path)
	}
	for name, test := range map[string]struct {
		file
		asset, want string
	}{
		"header":        {file{"a.csv", lines("time,close,Volume PAXG\n", "<s>,<c>,1")}, "", "PAXG"},
		"symbol":        {file{"a.csv", lines("time,close,symbol\n", "<s>,<c>,AZO")}, "", "AZO"},
		"prices":        {file{"a.csv", lines("time,close\n", "<s>,140")}, "", "unknown"},
		"a pool's days": {file{"a.csv", lines("date,token0Price\n", "<s>,80000")}, "", "unknown"},
		"early ether":   {file{"a.csv", lines("time,close\n", "2016-03-03 <clock>,9.5")}, "", ""},
		"a false ETH":   {file{"ETHUSD.csv", lines("time,close\n", "<s>,<1/c>")}, "", "unknown"},
		"overruled":     {file{"BTCUSD.csv", lines("time,close\n", "<s>,140")}, "weth", ""},
	} {
		tape, _, err := importFile(t, Options{Asset: test.asset, ETHPrice: 2500}, test.file)
		require.NoError(t, err)
		assert.Equal(t, test.want, tape.Asset, name)
		assert.Equal(t, test.want != "", tape.ETHPrice == 2500, name)
	}
	btc, err := os.ReadFile("testdata/BTCUSDT-1m-2025-03-03.csv")
	require.NoError(t, err)
	_, _, err = importPaths(t, Options{}, write(t, file{"BTCUSDT.csv", string(btc)}, file{"ETHUSDT.csv", plainCandles()}))
	assert.ErrorContains(t, err, "is of ETH, but")
}

func TestThePoolsTermsComeFromItsDatesOrTheOptions(t *testing.T) {
	const slipstream = "0xb2cc224c1c9fee385f8ad6a55b4d94e92359dc59"
	acrossTheSwitch := strings.NewReplacer("2025-03-02 13:00", "2026-03-07 23:59", "2025-03-02 13", "2026-03-08 00").Replace(mirrored())
	for name, test := range map[string]struct {
		options     Options
		first, last float64
		spacing     int
	}{
		"by date":    {Options{Pool: basePool}, 0, 1.0 / 6, 0},
		"by its fee": {Options{Pool: "base:0.05%"}, 0, 0.25, 0},
		"no fee":     {Options{Pool: "base"}, 0, 0, 0},
		"Slipstream": {Options{Pool: slipstream}, 0.1, 0.1, 100},
		"given":      {Options{Pool: slipstream, ProtocolFee: new(0.0)}, 0, 0, 100},
	} {
		tape, _, err := importFile(t, test.options, file{"a.csv", acrossTheSwitch})
		require.NoError(t, err)
		assert.Equal(t, []float64{test.first, test.last}, []float64{tape.Rows[0].ProtocolFee, tape.Rows[1].ProtocolFee}, name)
		assert.Equal(t, test.spacing, tape.Pool.TickSpacing, name)
	}
	for pool, l1FeeWei := range map[string]float64{"ethereum": 0, "base": market.AssumedRow().L1FeeWei} {
		tape, _, err := importFile(t, Options{Pool: pool, BaseFeeGwei: 2.5}, file{"a.csv", sample})
		require.NoError(t, err)
		assert.Equal(t, []float64{2.5e9, l1FeeWei}, []float64{tape.Rows[0].BaseFeeWei, tape.Rows[0].L1FeeWei})
	}
	for flag, options := range map[string]Options{"--protocol-fee": {ProtocolFee: new(25.0)}, "--base-fee": {BaseFeeGwei: 5e6}, "--eth-price": {ETHPrice: math.NaN()}} {
		_, _, err := importFile(t, options, file{"a.csv", sample})
		assert.ErrorContains(t, err, flag)
	}
}
