package ingest

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// event is a made-up swap of basePool, at a price of 10¹² × (root / 2²⁴)².
type event struct{ block, index, usdc, root int64 }

const (
	eventLiquidity = 3_000_000_000_000_000_000
	otherTopic     = "0x7a53080ba414158be7ec69b987b5fb7d07dee101fe85488f0853ae16239d0bde"
)

var sampleEvents = []event{
	{27_000_001, 3, 5_000_000, 840}, {27_000_001, 9, -2_500_000, 836}, {27_000_001, 12, 1_000_000, 838},
	{27_000_002, 0, 750_000_000, 841}, {27_000_040, 7, -1_000_000, 839}, {27_000_041, 1, 250_000, 839},
}

func (e event) time() time.Time { return time.Unix(1_686_789_347+2*e.block, 0).UTC() }
func (e event) baseFee() int64  { return 1000 + e.block%100 }

func (e event) words() []*big.Int {
	return []*big.Int{big.NewInt(-e.usdc * 400_000_000), big.NewInt(e.usdc), new(big.Int).Lsh(big.NewInt(e.root), 72), big.NewInt(eventLiquidity), big.NewInt(-198_000)}
}

func (e event) data() (data []byte) {
	for _, word := range e.words() {
		data = append(data, new(big.Int).Mod(word, new(big.Int).Lsh(big.NewInt(1), 256)).FillBytes(make([]byte, 32))...)
	}
	return data
}

func eventText(header string, line func(e event) string) string {
	for _, e := range sampleEvents {
		header += line(e) + "\n"
	}
	return header
}

const (
	rawHeader  = "block_number,block_timestamp,log_index,topics,data\n"
	duneHeader = "contract_address,evt_index,evt_block_time,evt_block_number,amount0,amount1,liquidity,sqrtPriceX96,tick\n"
)

func rawLine(e event) string {
	return fmt.Sprintf(`%d,%s,%d,"['%s', '0x00']",0x%x`, e.block, e.time().Format(time.DateTime), e.index, uniswap.SwapTopic, e.data())
}

func duneLine(e event) string {
	w := e.words()
	return fmt.Sprintf("%s,%d,%s,%d,%d,%d,%d,%d,%d", basePool, e.index, e.time().Format("2006-01-02 15:04:05.000 UTC"), e.block, w[0], w[1], w[3], w[2], w[4])
}

func logObject(e event) string {
	return fmt.Sprintf(`{"address":%q,"topics":[%q,"0x00"],"data":"0x%x","blockNumber":"%#x","blockTimestamp":"%#x","logIndex":"%#x","removed":false}`,
		basePool, uniswap.SwapTopic, e.data(), e.block, e.time().Unix(), e.index)
}

func logsReply() string {
	return `{"jsonrpc":"2.0","id":1,"result":[` + strings.TrimSuffix(eventText("\n", func(e event) string { return logObject(e) + "," }), ",\n") + "\n]}"
}

func cryoLogs() string {
	return eventText("block_number,log_index,address,topic0,topic1,data\n", func(e event) string {
		return fmt.Sprintf("%d,%d,%s,%s,,0x%x", e.block, e.index, basePool, uniswap.SwapTopic, e.data())
	})
}

func cryoBlocks() string {
	return eventText("block_number,timestamp,gas_used,base_fee_per_gas\n", func(e event) string {
		return fmt.Sprintf("%d,%d,21000,%d", e.block, e.time().Unix(), e.baseFee())
	})
}

func parquetOf[Row any](tb testing.TB, row func(event) Row) string {
	var rows []Row
	for _, e := range sampleEvents {
		rows = append(rows, row(e))
	}
	var content strings.Builder
	require.NoError(tb, parquet.Write(&content, rows, parquet.Compression(&parquet.Lz4Raw)))
	return content.String()
}

func cryoParquet(tb testing.TB) (logs, blocks string) {
	type log struct {
		Block   uint32 `parquet:"block_number"`
		Index   uint32 `parquet:"log_index"`
		Address []byte `parquet:"address"`
		Topic0  []byte `parquet:"topic0,optional"`
		Data    []byte `parquet:"data"`
	}
	type block struct {
		Block   uint32 `parquet:"block_number"`
		Time    uint32 `parquet:"timestamp"`
		BaseFee uint64 `parquet:"base_fee_per_gas"`
	}
	bytesOf := func(text string) []byte {
		data, err := hex.DecodeString(text[2:])
		require.NoError(tb, err)
		return data
	}
	logs = parquetOf(tb, func(e event) log {
		return log{uint32(e.block), uint32(e.index), bytesOf(basePool), bytesOf(uniswap.SwapTopic), e.data()}
	})
	return logs, parquetOf(tb, func(e event) block { return block{uint32(e.block), uint32(e.time().Unix()), uint64(e.baseFee())} })
}

func wantedBlocks(withBaseFee bool) (rows []market.Row) {
	price := func(root float64) float64 { return root * root * 1e12 / (1 << 48) }
	for _, b := range []struct {
		event
		close, low, high, usd float64
	}{{sampleEvents[0], 838, 836, 840, 8.5}, {sampleEvents[3], 841, 841, 841, 750}, {sampleEvents[4], 839, 839, 839, 1}, {sampleEvents[5], 839, 839, 839, 0.25}} {
		row := market.AssumedRow()
		row.TimeMs, row.Block, row.VolumeUSD, row.Liquidity = b.time().UnixMilli(), uint64(b.block), b.usd, 3e6
		row.Close, row.Low, row.High = price(b.close), price(b.low), price(b.high)
		if withBaseFee {
			row.BaseFeeWei = float64(b.baseFee())
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEveryKindOfSwapFileGivesTheSameBlocks(t *testing.T) {
	logs, blocks := cryoParquet(t)
	newestFirst := slices.Collect(strings.Lines(eventText("", duneLine)))
	slices.Reverse(newestFirst)
	foreign := event{27_000_003, 0, 1, 5}
	headers := eventText("", func(e event) string {
		return fmt.Sprintf(`{"result":{"number":"%#x","timestamp":"%#x","baseFeePerGas":"%#x","transactions":[{"type":"0x7e"}]}}`, e.block, e.time().Unix(), e.baseFee())
	})
	for name, test := range map[string]struct {
		files       []file
		withBaseFee bool
		warnings    string
	}{
		"demeter, raw": {[]file{{"a", eventText(rawHeader, rawLine) + strings.Replace(rawLine(foreign), uniswap.SwapTopic, otherTopic, 1) + "\n"}}, false, ""},
		"demeter, decoded": {[]file{{"a", eventText("block_number,block_timestamp,tx_type,pool_log_index,amount0,amount1,total_liquidity,sqrtPriceX96,liquidity\n27000003,,MINT,,,,,,5\n", func(e event) string {
			w := e.words()
			return fmt.Sprintf("%d,%s,SWAP,%d,%d,%d,%d,%d,", e.block, e.time().Format(time.DateTime), e.index, w[0], w[1], w[3], w[2])
		})}}, false, ""},
		"Dune, newest first":   {[]file{{"a", duneHeader + strings.Join(newestFirst, "")}}, false, ""},
		"Dune, two pools":      {[]file{{"a", eventText(duneHeader, duneLine) + strings.Replace(duneLine(foreign), basePool, otherPool, 1) + "\n"}}, false, "ignored the swaps of other pools"},
		"raw and decoded":      {[]file{{"a", eventText(rawHeader, rawLine)}, {"b", eventText(duneHeader, duneLine)}}, false, "dropped 6 rows"},
		"cryo, CSV":            {[]file{{"a", cryoLogs()}, {"b", cryoBlocks()}}, true, ""},
		"cryo, Parquet":        {[]file{{"a", blocks}, {"b", logs}}, true, ""},
		"cryo, packed":         {[]file{{"a", zipOf(t, file{"a", blocks}, file{"b", logs})}}, true, ""},
		"cryo, no blocks":      {[]file{{"a", logs}}, false, "at Base's two seconds a block"},
		"cryo, some blocks":    {[]file{{"a", eventText(rawHeader, rawLine)}, {"b", strings.Replace(cryoBlocks(), ",1002", ",", 1)}}, false, "left out baseFee, which 1 of the 4 rows lack"},
		"a reply":              {[]file{{"a", logsReply()}}, false, ""},
		"JSON lines, headers":  {[]file{{"a", eventText("", logObject)}, {"b", headers}}, true, ""},
		"a log that is undone": {[]file{{"a", logsReply() + strings.Replace(logObject(foreign), "false", "true", 1)}}, false, "a reorganisation removed"},
	} {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importPaths(t, Options{Pool: basePool}, write(t, test.files...))
			require.NoError(t, err)
			assert.Equal(t, wantedBlocks(test.withBaseFee), tape.Rows)
			assert.Zero(t, tape.BarMs)
			assert.Equal(t, test.withBaseFee, tape.Observed&market.ColumnBaseFee != 0)
			assert.Contains(t, warnings, test.warnings)
			assert.Equal(t, test.warnings == "", warnings == "", warnings)
		})
	}
}

func TestBlocksOfOneSecondKeepTheirOrderAndTheirReceiptsFees(t *testing.T) {
	var content string
	for i, block := range []int64{2, 1} {
		log := strings.Replace(logObject(sampleEvents[i]), `"blockNumber":"0x19bfcc1"`, fmt.Sprintf(`"blockNumber":%d`, block), 1)
		content += fmt.Sprintf(`[{"blockNumber":%d,"l1Fee":"0x1","logs":[]},{"blockNumber":%[1]d,"logs":[%s],"l1Fee":"%#x"}]`, block, log, 100*block)
	}
	tape, _, err := importFile(t, Options{}, file{"a.json", content})
	require.NoError(t, err)
	require.Len(t, tape.Rows, 2)
	assert.Equal(t, tape.Rows[0].TimeMs, tape.Rows[1].TimeMs)
	assert.Equal(t, []float64{100, 200}, []float64{tape.Rows[0].L1FeeWei, tape.Rows[1].L1FeeWei})
	assert.Equal(t, []string{"price", "volume", "liquidity", "l1Fee"}, tape.Observed.Names())
}

func TestThePoolOptionSettlesWhichTokenIsWhich(t *testing.T) {
	// Both tokens have 18 decimals, and 2⁹⁶/50 is a price of 1/2500.
	content := fmt.Sprintf("block,time,amount0,amount1,sqrtPriceX96\n1,1741910401,7000000000000000000,-2800000000000000,%.0f\n", float64(q96)/50)
	_, _, err := importFile(t, Options{}, file{"a.csv", content})
	require.ErrorContains(t, err, "as in --pool usd18/eth18")
	tape, _, err := importFile(t, Options{Pool: "usd18/eth18"}, file{"a.csv", content})
	require.NoError(t, err)
	assert.InEpsilon(t, 2500, tape.Rows[0].Close, 1e-12)
	assert.Equal(t, 7.0, tape.Rows[0].VolumeUSD)
	assert.Equal(t, []string{"price", "volume"}, tape.Observed.Names())
}

func TestDoubtfulSwapsAreRefused(t *testing.T) {
	dune, reply := eventText(duneHeader, duneLine), logsReply()
	logs, _ := cryoParquet(t)
	withCell := func(column int, change func(string) string) string {
		return duneHeader + eachLine(eventText("", duneLine), func(c []string) []string { c[column] = change(c[column]); return c })
	}
	for name, test := range map[string]struct{ content, want string }{
		"two pools":        {dune + strings.Replace(duneLine(sampleEvents[0]), basePool, otherPool, 1), ", line 8 is of pool 0x0+aa, .* --pool ADDRESS"},
		"no times":         {strings.ReplaceAll(cryoLogs(), basePool, otherPool), ", line 2: nothing gives the time of block 27000001; import its header"},
		"seconds dropped":  {withCell(2, func(c string) string { return c[:len("2025-03-14 00:00")] }), ", line 7: .* lost its seconds"},
		"prices rounded":   {withCell(7, func(string) string { return "3.96E+24" }), ", line 2: .* --columns sqrtPriceX96="},
		"time goes back":   {strings.Replace(dune, "27000040", "27000000", 1), ", line 2: block 27000001 is earlier than block 27000000"},
		"short data":       {strings.Replace(cryoLogs(), ",,0xff", ",,0x", 1), ", line 2: data .* is not a swap's"},
		"topic as number":  {strings.Replace(cryoLogs(), uniswap.SwapTopic, "8.87E+76", 1), ", line 2: topics .* 32 bytes"},
		"topic in markup":  {strings.Replace(cryoLogs(), uniswap.SwapTopic, "**"+uniswap.SwapTopic, 1), ", line 2: topics .* 32 bytes"},
		"unknown event":    {strings.Replace(dune, "contract_address", "event", 1), ", line 2: event .* --columns event="},
		"a failed request": {reply + "\n" + `{"jsonrpc":"2.0","error":{"code":-32005}}`, ", line 9: the node answered with an error"},
		"bad log":          {strings.Replace(reply, `"0xc"`, `"twelve"`, 1), `, line 4: logIndex "twelve" is not a number`},
		"JSON cut off":     {reply[:len(reply)-2], ", line 7: the file is cut off"},
		"JSON malformed":   {strings.Replace(reply, "},\n", "}\n", 1), ", line 3: the JSON is malformed"},
		"JSON too deep":    {`{"a":` + strings.Repeat("[", 100), ", line 1: the JSON is nested over 64 deep"},
		"JSON too long":    {`{"a":"` + strings.Repeat("1", 4*maxLineBytes), ", line 1: a value is over the limit of 1 MiB"},
		"Parquet cut off":  {logs[:len(logs)-20], ": the file is cut off"},
		"blocks alone":     {cryoBlocks(), "; import the pool's logs with them"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := importFile(t, Options{}, file{"a.csv", test.content})
			require.Error(t, err)
			assert.Regexp(t, "a.csv"+test.want, err.Error())
		})
	}
}

func TestOfSeveralKindsTheLongestIsKept(t *testing.T) {
	swaps := file{"a", eventText(duneHeader, duneLine)}
	tape, warnings, err := importPaths(t, Options{}, write(t, swaps, file{"b", plainCandles()}))
	require.NoError(t, err)
	assert.Equal(t, wantedBlocks(false), tape.Rows)
	assert.Contains(t, warnings, "kept the swaps")

	tape, warnings, err = importPaths(t, Options{}, write(t, swaps, file{"b", plainCandles() + "2025-03-15 00:00:00,1,1,1,1,1\n"}))
	require.NoError(t, err)
	assert.Len(t, tape.Rows, len(sampleCandles)+1)
	assert.Contains(t, warnings, "kept the candles")
}
