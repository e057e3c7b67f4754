package ingest

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

const (
	ethereumPool = "0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640"
	basePool     = "0x6c561b446416e1a00e8e93e221854d6ea4171372"
	otherPool    = "0x00000000000000000000000000000000000000aa"

	sampleName   = "ethereum-" + ethereumPool + "-2025-03-02.minute.csv"
	sampleHeader = "timestamp,netAmount0,netAmount1,closeTick,openTick,lowestTick,highestTick,inAmount0,inAmount1,currentLiquidity\n"
	// sample is made up. It has amounts beyond 64 bits, a minute without swaps, and a missing one.
	sample = sampleHeader +
		"2025-03-02 13:00:00,-250000000000,100000000000000000000,198081.0,198075.0,198070.0,198090.0,50000000000,120000000000000000000,30000000000000000000\n" +
		"2025-03-02 13:01:00,0,0,198081.0,198081.0,198081.0,198081.0,0,0,30000000000000000000\n" +
		"2025-03-02 13:02:00,5000000000,-2000000000000000000,198000.0,198081.0,198000.0,198081.0,5000000000,0,25000000000000000000\n" +
		"2025-03-02 13:04:00,-1250500,500000000000000,198013.0,198013.0,198013.0,198013.0,0,500000000000000,25000000000000000000\n"
)

// file is a path within a test's folder, and its content.
type file struct{ name, content string }

func write(tb testing.TB, files ...file) (folder string) {
	tb.Helper()
	folder = tb.TempDir()
	for _, f := range files {
		path := filepath.Join(folder, f.name)
		require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(tb, os.WriteFile(path, []byte(f.content), 0o666))
	}
	return folder
}

// importPaths returns the warnings a line each.
func importPaths(t *testing.T, options Options, paths ...string) (tape *market.Tape, warnings string, err error) {
	t.Helper()
	options.Warn = func(message string) { warnings += message + "\n" }
	tape, err = Import(t.Context(), paths, options)
	return tape, warnings, err
}

func importFile(t *testing.T, options Options, f file) (*market.Tape, string, error) {
	t.Helper()
	return importPaths(t, options, filepath.Join(write(t, f), f.name))
}

func sampleTape(t *testing.T) *market.Tape {
	t.Helper()
	tape, warnings, err := importFile(t, Options{}, file{sampleName, sample})
	require.NoError(t, err)
	require.Empty(t, warnings)
	return tape
}

// edit replaces every match of a pattern in the sample, which must have one.
func edit(pattern, replacement string) string {
	edited := regexp.MustCompile("(?m)"+pattern).ReplaceAllString(sample, replacement)
	if edited == sample {
		panic("the sample has no " + pattern)
	}
	return edited
}

func eachLine(text string, change func(cells []string) []string) string {
	var changed strings.Builder
	for line := range strings.Lines(text) {
		changed.WriteString(strings.Join(change(strings.Split(strings.TrimSuffix(line, "\n"), ",")), ",") + "\n")
	}
	return changed.String()
}

func sampleRows() []string { return slices.Collect(strings.Lines(sample))[1:] }

// mirrored is the sample as a pool with WETH for token0 would have recorded it.
func mirrored() string {
	return sampleHeader + eachLine(strings.Join(sampleRows(), ""), func(c []string) []string {
		return []string{c[0], c[2], c[1], "-" + c[3], "-" + c[4], "-" + c[6], "-" + c[5], c[8], c[7], c[9]}
	})
}

func TestAMinuteBecomesABarKnownAtItsEnd(t *testing.T) {
	tape := sampleTape(t)
	require.NoError(t, tape.Validate())
	assert.Equal(t, market.Pool{Chain: "ethereum", Address: ethereumPool, Fee: 0.0005}, tape.Pool)
	assert.Equal(t, []string{"price", "volume", "liquidity"}, tape.Observed.Names())
	assert.Equal(t, time.Date(2025, 3, 2, 13, 0, 0, 0, time.UTC).UnixMilli(), tape.StartMs())
	assert.Equal(t, time.Date(2025, 3, 2, 13, 5, 0, 0, time.UTC).UnixMilli(), tape.EndMs())

	first := tape.Rows[0]
	assert.InEpsilon(t, 1e12/math.Pow(1.0001, 198081), first.Close, 1e-10)
	assert.InEpsilon(t, 1e12/math.Pow(1.0001, 198090), first.Low, 1e-10, "the highest tick is the lowest price")
	assert.InEpsilon(t, 1e12/math.Pow(1.0001, 198070), first.High, 1e-10)
	assert.Equal(t, 3e7, first.Liquidity)
	assert.Equal(t, market.AssumedRow().BaseFeeWei, first.BaseFeeWei)
	assert.Equal(t, market.AssumedRow().L1FeeWei, first.L1FeeWei)

	var volumes []float64
	for _, row := range tape.Rows {
		volumes = append(volumes, row.VolumeUSD)
	}
	assert.Equal(t, []float64{50_000 + 300_000, 0, 5000, 1.2505}, volumes, "USDC in plus USDC out")
}

func TestEitherTokenOrderGivesTheSameRows(t *testing.T) {
	tape, warnings, err := importFile(t, Options{}, file{"base-" + basePool + "-2025-03-02.minute.csv", mirrored()})
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.Equal(t, sampleTape(t).Rows, tape.Rows)
	assert.Equal(t, market.Pool{Chain: "base", Address: basePool, Fee: 0.003}, tape.Pool)
}

// resavedSamples all hold the sample's values.
func resavedSamples() map[string]string {
	rows := sampleRows()
	semicolons := strings.ReplaceAll(sample, ",", ";")
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string]string{
		"CRLF":             edit(`\n`, "\r\n"),
		"CR":               edit(`\n`, "\r"),
		"byte order mark":  "\ufeff" + sample,
		"UTF-16":           string(wide),
		"semicolons":       semicolons,
		"decimal commas":   strings.ReplaceAll(semicolons, ".", ","),
		"tabs, index":      strings.ReplaceAll(edit(`^(.)`, ",$1"), ",", "\t"),
		"bars":             edit(`,`, " | "),
		"quotes":           edit(`([^,\n]+)`, ` "$1"`),
		"capitals":         strings.ToUpper(sample),
		"names as words":   edit(`([a-z])([A-Z])`, "$1 $2"),
		"titles":           "sep=,\nPool minutes; \"exported\" today\n\n" + sample,
		"empty rows":       edit(`\n`, "\n\n  \n,,,,\n"),
		"remarks":          "```csv\n" + sample + "# the end\n```\n",
		"extra columns":    edit(`(.)$`, `$1,"a, note",`),
		"reversed columns": eachLine(sample, func(c []string) []string { slices.Reverse(c); return c }),
		"newest first":     sampleHeader + rows[3] + rows[2] + rows[1] + rows[0],
		"joined files":     sampleHeader + rows[0] + rows[1] + "\ufeff" + sampleHeader + rows[2] + rows[3],
		"integer ticks":    edit(`\.0`, ""),
		"scientific":       edit(`,198(\d+)\.0`, ",1.98${1}E+05"),
		"thousands":        edit(`,198(\d+)\.0`, `,"198,$1"`),
		"negative zero":    edit(`,0,0,`, ",-0.0,-0.0,"),
		"offsets":          edit(` 13:(\d\d):00`, "T18:$1:00+05:00"),
		"day first":        edit(`2025-03-02`, "02/03/2025"),
		"month first":      edit(`2025-03-02 13:(\d\d):00`, "3/2/25 1:$1 PM"),
	}
}

func TestAResavedFileGivesTheSameTape(t *testing.T) {
	want := sampleTape(t)
	for name, content := range resavedSamples() {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importFile(t, Options{}, file{sampleName, content})
			require.NoError(t, err)
			assert.Empty(t, warnings)
			assert.Equal(t, want.Digest(), tape.Digest())
		})
	}
}

func TestWhatIsLeftOutOrDoubtfulIsReported(t *testing.T) {
	want := sampleTape(t)
	for name, test := range map[string]struct{ content, warning string }{
		"repeats":     {sample + sampleRows()[1] + sampleRows()[0], "dropped 2 rows"},
		"no line end": {strings.TrimSpace(sample), "last value was not cut off"},
		"no price":    {sample + "2025-03-02 13:05:00,0,0,,,,,0,0,\n", "neither swaps nor a price"},
	} {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importFile(t, Options{}, file{sampleName, test.content})
			require.NoError(t, err)
			assert.Contains(t, warnings, test.warning)
			assert.Equal(t, want.Rows, tape.Rows)
		})
	}
}

func TestLocalTimeIsNoticedAndSettledByAZone(t *testing.T) {
	local := file{sampleName, edit(`03-02 13`, "03-03 02")}
	_, warnings, err := importFile(t, Options{}, local)
	require.NoError(t, err)
	assert.Contains(t, warnings, "give --zone")

	auckland, err := time.LoadLocation("Pacific/Auckland")
	require.NoError(t, err)
	tape, warnings, err := importFile(t, Options{Zone: auckland}, local)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.Equal(t, sampleTape(t).Rows, tape.Rows)
}

func TestAFaultIsReportedWithFileLineAndRemedy(t *testing.T) {
	for name, test := range map[string]struct{ content, want string }{
		"empty":           {"", ": found no header, as the file is empty; give swaps"},
		"another table":   {"name,age\n1,2\n", ": found no header in its first 2 lines; give .* --columns"},
		"header too low":  {strings.Repeat("\n", maxHeaderLine) + sample, ": found no header in its first 100 lines"},
		"header only":     {sampleHeader, "; export the data again"},
		"missing column":  {edit(`currentLiquidity`, "depth"), ", line 1: the header lacks currentLiquidity; export"},
		"twin columns":    {edit(`openTick`, "close_tick"), ", line 1: two columns are named closeTick; delete"},
		"cut off":         {sample[:len(sample)-50], ", line 5: the row has 6 cells and the header 10; complete"},
		"shifted cells":   {edit(`-1250500`, "-1,250,500"), ", line 5: the row has 12 cells and the header 10; put quotes"},
		"open quote":      {edit(`,0,0,198`, `,"0,0,198`), ", line 3: the row has 2 cells"},
		"long line":       {sample + strings.Repeat("1", maxLineBytes+1), ", line 6: the line is over the limit of 1 MiB"},
		"CRLF line count": {strings.ReplaceAll(edit(`-1250500`, "x"), "\n", "\r\n"), `, line 5: netAmount0 "x" is not a number`},
		"NaN":             {edit(`,198013.0,198013.0,198013.0`, ",NaN,198013.0,198013.0"), `, line 5: closeTick "NaN" is not a number; correct`},
		"swaps, no price": {edit(`198013.0`, ""), `, line 5: closeTick "" is not a number`},
		"scaled amount":   {edit(`-1250500`, "-1.2505"), `, line 5: netAmount0 "-1.2505" is not a whole number`},
		"total":           {sample + "Total,1,1,1,1,1,1,1,1,1\n", `, line 6: time "Total" is not a time.*delete the row`},
		"lost stamp":      {edit(`2025-03-02 13:01:00`, "#####"), `, line 3: time "#####" is not a time`},
		"ambiguous date":  {edit(`2025-03-02`, "02/03/2025"), ", line 2: .* day or the month first; give --dates"},
		"rounded stamp":   {edit(`2025-03-02 13:00:00`, "1.74092E+09"), ", line 2: .* lost digits .* --columns time=NAME"},
		"within a minute": {edit(`13:00:00`, "13:00:20"), ", line 2: .* does not begin a minute"},
		"rounded ticks":   {edit(`198\d+\.0`, "1.98E+05"), ", line 2: .* lost digits to scientific notation"},
		"resampled":       {edit(`13:(\d\d):00`, "$1:00:00"), ", line 2: .* steps of 60 minutes"},
		"conflict":        {edit(`13:04`, "13:01"), ", line 5: the row has the same time as .*a.csv, line 3, but other values; delete"},
		"another pair":    {edit(`198(\d+)\.0`, "259$1"), `, line 2: closeTick "259081" is not a WETH/USDC pool's`},
		"sign changes":    {edit(`198013`, "-198013"), ", line 5, but USDC by the sign of the tick in .*line 2; import each pool apart"},
		"net above in":    {edit(`,5000000000,0,`, ",4000000000,0,"), ", line 4: inAmount0 .* below netAmount0"},
		"negative depth":  {edit(`,25000`, ",-25000"), ", line 4: liquidity is -2.5e"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := importFile(t, Options{}, file{"a.csv", test.content})
			require.Error(t, err)
			assert.Regexp(t, "a.csv"+test.want, err.Error())
		})
	}
}

func TestAnImportStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Import(ctx, []string{write(t, file{sampleName, sample})}, Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
