package archive

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

// randomTape has two-second blocks whose every column varies.
func randomTape(rows int) *market.Tape {
	random := rand.New(rand.NewPCG(1, 2))
	tape := &market.Tape{
		Origin: market.OriginFetched, FeeAssumed: true,
		Source:   `a "random" walk, √`,
		Pool:     market.Pool{Chain: "base", Address: "0xd0b53d9277642d899df5c87a3966a349a798f224", Fee: 0.0005},
		Observed: market.AllColumns,
		Rows:     make([]market.Row, rows),
	}
	price := 2500.0
	for i := range tape.Rows {
		price *= 1 + (random.Float64()-0.5)/1e4
		tape.Rows[i] = market.Row{
			TimeMs: 1_750_000_000_000 + 2000*int64(i), Block: 30_000_000 + uint64(i),
			Close: price, Low: price - random.Float64(), High: price + random.Float64(),
			VolumeUSD: 1e4 * random.Float64(), Liquidity: 1e7 * random.Float64(),
			BaseFeeWei: 1e7 * random.Float64(), L1FeeWei: 1e10 * random.Float64(), Sandwich: 0.01 * random.Float64(),
			ChainlinkUSD: 3000 * random.Float64(),
		}
	}
	return tape
}

func encoded(t *testing.T, h header, rows []market.Row) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, encode(&file, h, rows))
	return file.Bytes()
}

func loadBytes(t *testing.T, folder string, content []byte) (*market.Tape, error) {
	t.Helper()
	path := filepath.Join(folder, "tape.parquet")
	require.NoError(t, os.WriteFile(path, content, 0o666))
	return Load(path)
}

func TestATapeComesBackAsItWasSaved(t *testing.T) {
	bars := randomTape(3)
	bars.BarMs, bars.Observed, bars.Pool = 60_000, market.ColumnPrice|market.ColumnLiquidity, market.Pool{}
	for _, tape := range []*market.Tape{bars, randomTape(1), randomTape(groupRows), randomTape(2*groupRows + 1)} {
		path := filepath.Join(t.TempDir(), "new folder", "tape.parquet")
		require.NoError(t, Save(path, tape))
		loaded, err := Load(path)
		require.NoError(t, err)
		require.Equal(t, tape, loaded)
	}
}

func TestOnlyATapeThatFormat1WouldMisreadIsOfFormat2(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*market.Tape)
		format int
	}{
		"no protocol fee":   {func(t *market.Tape) { t.SetProtocolFee(0) }, 1},
		"Uniswap's spacing": {func(t *market.Tape) { t.Pool.TickSpacing = 10 }, 1},
		"ETH by name":       {func(t *market.Tape) { t.Asset = "ETH" }, 1},
		"a switch":          {func(t *market.Tape) { t.Rows[2].ProtocolFee = 0.25 }, 2},
		"its own spacing":   {func(t *market.Tape) { t.Pool.TickSpacing = 100 }, 2},
		"another asset":     {func(t *market.Tape) { t.Asset = "BTC" }, 2},
		"and ETH's price":   {func(t *market.Tape) { t.Asset, t.ETHPrice = "BTC", 2500 }, 2},
	} {
		tape := randomTape(3)
		test.change(tape)
		assert.Equal(t, test.format, headerOf(tape).FormatVersion, name)
		assert.Equal(t, test.format == 1, tape.Digest() == randomTape(3).Digest(), name)
		loaded, err := loadBytes(t, t.TempDir(), encoded(t, headerOf(tape), tape.Rows))
		require.NoError(t, err, name)
		assert.Equal(t, tape, loaded, name)
	}
}

func TestOtherProgramsSeeNamedColumnsAndAUTCTimestamp(t *testing.T) {
	tape := randomTape(3)
	content := encoded(t, headerOf(tape), tape.Rows)
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)

	assert.Equal(t, `message storedRow {
	required int64 time (TIMESTAMP(isAdjustedToUTC=true,unit=MILLIS));
	required int64 block (INT(64,false));
	required double close;
	required double low;
	required double high;
	required double volumeUsd;
	required double liquidity;
	required double baseFeeWei;
	required double l1FeeWei;
	required double sandwich;
	required double chainlinkUsd;
	required double protocolFee;
}`, file.Schema().String())
	for _, chunk := range file.Metadata().RowGroups[0].Columns {
		assert.Equal(t, "ZSTD", chunk.MetaData.Codec.String())
	}
	metadata, _ := file.Lookup("bardo.tape")
	assert.JSONEq(t, `{
		"formatVersion": 1, "origin": "fetched", "feeAssumed": true, "source": "a \"random\" walk, √", "barMs": 0, "rows": 3,
		"pool": {"chain": "base", "address": "0xd0b53d9277642d899df5c87a3966a349a798f224", "fee": 0.0005},
		"observed": ["price", "volume", "liquidity", "baseFee", "l1Fee"],
		"digest": "`+tape.Digest()+`"}`, metadata)
}

func TestLoadNamesTheCauseAndTheRemedy(t *testing.T) {
	tape := randomTape(10)
	withHeader := func(change func(*header)) []byte {
		h := headerOf(tape)
		change(&h)
		return encoded(t, h, tape.Rows)
	}
	var foreign bytes.Buffer
	require.NoError(t, parquet.Write(&foreign, []struct{ Price float64 }{{1}}))
	var reshaped bytes.Buffer
	require.NoError(t, parquet.Write(&reshaped, []struct{ Price float64 }{{1}},
		parquet.KeyValueMetadata(headerKey, `{"pool": "of another shape", "formatVersion": 7}`)))
	impossible := randomTape(2)
	impossible.Rows[1].Close = -1

	for name, test := range map[string]struct {
		content []byte
		want    string
	}{
		"empty":           {nil, "is empty; copy it again"},
		"text":            {[]byte("time,price\n"), "not a Parquet file.*bardo tape import"},
		"foreign Parquet": {foreign.Bytes(), "without Bardo's metadata.*bardo tape import"},
		"newer":           {withHeader(func(h *header) { h.FormatVersion = 3 }), "format 3.*upgrade Bardo"},
		"newer, reshaped": {reshaped.Bytes(), "format 7.*upgrade Bardo"},
		"no version":      {withHeader(func(h *header) { h.FormatVersion = 0 }), "no format version.*copy it again"},
		"unknown origin":  {withHeader(func(h *header) { h.Origin = "real" }), `origin is "real".*copy it again`},
		"edited fee":      {withHeader(func(h *header) { h.Pool.Fee = 0 }), "do not match its digest.*copy it again"},
		"rows dropped":    {encoded(t, headerOf(tape), tape.Rows[:4]), "counts 10 rows and its table 4"},
		"impossible row":  {encoded(t, headerOf(impossible), impossible.Rows), "row 2: low"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := loadBytes(t, t.TempDir(), test.content)
			require.Error(t, err)
			assert.Regexp(t, "tape.parquet: .*"+test.want, err.Error())
			assert.Equal(t, name == "text" || name == "foreign Parquet", errors.Is(err, ErrNotTape))
		})
	}

	_, err := Load(filepath.Join(t.TempDir(), "absent.parquet"))
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "check the path")
	_, err = Load(t.TempDir())
	assert.ErrorContains(t, err, "it is a folder")
}

func TestEveryCutIsReportedAsOne(t *testing.T) {
	tape, folder := randomTape(3), t.TempDir()
	content := encoded(t, headerOf(tape), tape.Rows)
	for size := 1; size < len(content); size += 1 + size/50 {
		_, err := loadBytes(t, folder, content[:size])
		require.ErrorContains(t, err, "cut off", "at %d bytes", size)
	}
}

func TestNoDamagedByteChangesAValueUnnoticed(t *testing.T) {
	tape, folder := randomTape(3), t.TempDir()
	content := encoded(t, headerOf(tape), tape.Rows)
	random := rand.New(rand.NewPCG(3, 4))
	for i := range content {
		changed := bytes.Clone(content)
		changed[i] ^= byte(1 + random.IntN(255))
		// Some bytes, such as column statistics, are never read.
		if loaded, err := loadBytes(t, folder, changed); err == nil {
			require.Equal(t, tape.Digest(), loaded.Digest(), "byte %d", i)
		} else {
			require.Regexp(t, "tape again|bardo tape import", err.Error(), "byte %d", i)
		}
	}
}

func TestAFailedSaveLeavesTheEarlierFile(t *testing.T) {
	folder, earlier := t.TempDir(), randomTape(5)
	path := filepath.Join(folder, "tape.parquet")
	require.NoError(t, Save(path, earlier))

	require.ErrorContains(t, Save(path, &market.Tape{}), "no rows")
	require.ErrorContains(t, replaceFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, magic)
		return errors.Join(err, errors.New("disk full"))
	}), "disk full")
	require.ErrorContains(t, Save(folder, earlier), "name a file")

	loaded, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, earlier, loaded)
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, entries, 1, "no temporary file stays")
}

func TestSaveWritesThroughALink(t *testing.T) {
	folder, later := t.TempDir(), randomTape(2)
	target, link := filepath.Join(folder, "target.parquet"), filepath.Join(folder, "link.parquet")
	require.NoError(t, Save(target, randomTape(1)))
	require.NoError(t, os.Symlink(target, link))
	require.NoError(t, Save(link, later))
	loaded, err := Load(target)
	require.NoError(t, err)
	assert.Equal(t, later, loaded)
}

// BenchmarkLoad reads 60 days of two-second blocks.
func BenchmarkLoad(b *testing.B) {
	const rows = 60 * 86_400 / 2
	path := filepath.Join(b.TempDir(), "tape.parquet")
	require.NoError(b, Save(path, randomTape(rows)))
	for b.Loop() {
		_, err := Load(path)
		require.NoError(b, err)
	}
	b.ReportMetric(rows*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
}
