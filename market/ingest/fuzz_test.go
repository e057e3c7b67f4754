package ingest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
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

func FuzzJSON(f *testing.F) {
	fuzzFiles(f, logsReply(), eventText("", logObject), list(`[<ms>,<o>,<c>,<h>,<l>,<v>,<usd>]`), list(`{"t":<s>,"o":<o>,"h":<h>,"l":<l>,"c":<c>}`),
		`{"time":`+list("<s>")+`,"close":`+list("<c>")+`}`)
}

func FuzzParquet(f *testing.F) {
	logs, blocks := cryoParquet(f)
	fuzzFiles(f, logs, blocks)
}

func FuzzCandles(f *testing.F) {
	for _, seed := range candleFiles() {
		f.Add(seed.content, seed.columns)
	}
	for _, name := range []string{"kraken-ohlcvt", "mt4-date-time-no-header", "ETHUSDT-trades-2025-03-03", "subgraph-pool-hours", "subgraph-swaps", "day-first-decided-later"} {
		content, err := os.ReadFile("testdata/" + name + ".csv")
		require.NoError(f, err)
		f.Add(string(content), "")
	}
	f.Fuzz(requireTapeOrNamedError)
}

func FuzzStamps(f *testing.F) {
	for _, seed := range []string{"4/13/2025 12:05 PM", "2020-08-05 03-PM", "1744545900000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stamps := stampReader{zone: time.UTC}
		if ms, err := stamps.milliseconds(text); err == nil {
			again, err := stamps.milliseconds(time.UnixMilli(ms).UTC().Format(time.RFC3339Nano))
			require.NoError(t, err)
			require.Equal(t, ms, again)
		}
	})
}

func TestADamagedFileGivesATapeOrANamedError(t *testing.T) {
	const triesEach = 40
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	value := regexp.MustCompile(`[\w.:-]+`)
	damage := []string{"", "0", "-1", "1e300", "NaN", "0x", "1740960000", "01/02/2025", "time", "price", "tick", "block", "[]", "1,2", "\n"}
	random := rand.New(rand.NewPCG(1, 1))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		places := value.FindAllIndex(content, -1)
		for range triesEach {
			// The first values are the header's, or show the table's shape.
			at := places[random.IntN(1+random.IntN(len(places)))]
			requireTapeOrNamedError(t, string(content[:at[0]])+damage[random.IntN(len(damage))]+string(content[at[1]:]), "")
		}
	}
}
