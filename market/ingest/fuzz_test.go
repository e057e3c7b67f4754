package ingest

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

// requireTapeOrNamedError asserts that any bytes give either a valid tape or an
// error that names the file or the flag.
func requireTapeOrNamedError(t *testing.T, content, columns string) {
	const name = "20250314_trade"
	im, err := newImporter(Options{Columns: columns})
	if err != nil {
		require.ErrorContains(t, err, "--columns")
		return
	}
	reader := strings.NewReader(content)
	var tape *market.Tape
	if err = im.unpackFile(t.Context(), stream{name, reader, true}, reader, reader.Size()); err == nil {
		tape, err = im.finish([]string{name})
	}
	if err != nil {
		require.ErrorContains(t, err, name)
		return
	}
	require.NoError(t, tape.Validate())
	for i := 1; i < len(tape.Rows); i++ {
		require.True(t, tape.Rows[i].TimeMs > tape.Rows[i-1].TimeMs || tape.Rows[i].Block > tape.Rows[i-1].Block, "row %d repeats", i)
	}
}

func fuzzFiles(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { requireTapeOrNamedError(t, content, "") })
}

func FuzzMinutes(f *testing.F) {
	for _, content := range resavedSamples() {
		f.Add(content)
	}
	fuzzFiles(f, sample, mirrored())
}

func FuzzPacking(f *testing.F) {
	for _, content := range packedSamples(f) {
		f.Add(content)
	}
	fuzzFiles(f)
}

func FuzzSwaps(f *testing.F) {
	fuzzFiles(f, eventText(rawHeader, rawLine), eventText(duneHeader, duneLine), cryoLogs(), cryoBlocks())
}

func FuzzJSON(f *testing.F) { fuzzFiles(f, logsReply(), eventText("", logObject)) }

func FuzzParquet(f *testing.F) {
	logs, blocks := cryoParquet(f)
	fuzzFiles(f, logs, blocks)
}

func FuzzCandles(f *testing.F) {
	for _, seed := range candleFiles() {
		f.Add(seed.content, seed.columns)
	}
	f.Fuzz(requireTapeOrNamedError)
}

func FuzzCells(f *testing.F) {
	for _, seed := range []string{"-201.247,5", "$2,500.50", "4/13/2025 12:05 PM", "2020-08-05 03-PM", "1744545900000", "-999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if value, err := new(numberReader).fraction(text); err == nil {
			require.False(t, math.IsNaN(value) || math.IsInf(value, 0))
		}
		if small, ok := smallInteger(text); ok {
			want, err := strconv.ParseFloat(text, 64)
			require.NoError(t, err)
			require.Zero(t, want-float64(small))
		}
		stamps := stampReader{zone: time.UTC}
		if ms, err := stamps.milliseconds(text); err == nil {
			again, err := stamps.milliseconds(time.UnixMilli(ms).UTC().Format(time.RFC3339Nano))
			require.NoError(t, err)
			require.Equal(t, ms, again)
		}
	})
}
