package commands_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/record"
)

// testdata/format1.zip holds a generated tape, and a thesis of 2 repetitions of
// 30 days that ran on it, as format version 1 wrote them. It stands for the files
// that users keep, so it is never made again: a new format gets a zip of its own.
// DuckDB read the stored values that are pinned here.
const (
	format1Tape   = "190731fa0aadb7d94cef6b9a89da3ed3e2c6f75ee5c2d0dcf2c249b54c2be9de"
	format1Digest = "073ce743bec665e9ba0c4faeb43f9dbffd97bc9304313b8ded7d9e00e0f6fdb8"
)

func unpackFormat1(t *testing.T) (tape, dir string) {
	t.Helper()
	packed, err := zip.OpenReader("testdata/format1.zip")
	require.NoError(t, err)
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, packed))
	require.NoError(t, packed.Close())
	return filepath.Join(root, "tape.parquet"), filepath.Join(root, "results")
}

func storedText(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

// leaves lists each value of a JSON document under its path.
func leaves(t *testing.T, document any) map[string]any {
	t.Helper()
	text, err := json.Marshal(document)
	require.NoError(t, err)
	var tree any
	require.NoError(t, json.Unmarshal(text, &tree))
	found := map[string]any{}
	var walk func(string, any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				walk(path+"/"+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprint(path, "/", i), child)
			}
		default:
			found[path] = node
		}
	}
	walk("", tree)
	return found
}

// requireKept lets a later Bardo add fields, but not lose, rename or alter a stored one.
func requireKept(t *testing.T, stored, read any) {
	t.Helper()
	want, got := leaves(t, stored), leaves(t, read)
	require.NotEmpty(t, want)
	for path, value := range want {
		// The parameters belong to a model version, and not to the format.
		if !strings.HasPrefix(path, "/config/model/") {
			kept, ok := got[path]
			require.True(t, ok && kept == value, "%s is stored as %v, and read as %v", path, value, kept)
		}
	}
}

func TestFormat1TapeIsReadWhole(t *testing.T) {
	path, _ := unpackFormat1(t)
	tape, err := archive.Load(path)
	require.NoError(t, err)
	assert.Equal(t, format1Tape, tape.Digest())
	require.Len(t, tape.Rows, 8928)
	tape.Rows = tape.Rows[:1]
	assert.Equal(t, &market.Tape{
		Origin: market.OriginSynthetic, Source: "synthetic:base, seed 1, in rounded bars of five minutes",
		Pool:       market.Pool{Chain: "base", Address: "0x00000000000000000000000000000000000000b0", Pair: "AAA in BBB", Fee: 0.0005},
		FeeAssumed: true, BarMs: 300_000, Observed: market.AllColumns &^ market.ColumnL1Fee,
		Rows: []market.Row{{
			TimeMs: 1_735_689_900_000, Block: 1000, Close: 3001, Low: 2995, High: 3005, VolumeUSD: 30_000,
			Liquidity: 6e6, BaseFeeWei: 9e6, L1FeeWei: 3e9, Sandwich: 0.003, ChainlinkUSD: 3000,
		}},
	}, tape)
}

func TestFormat1FolderIsReadWhole(t *testing.T) {
	_, dir := unpackFormat1(t)
	manifest, err := results.ReadAnyManifest(dir)
	require.NoError(t, err)
	requireKept(t, json.RawMessage(storedText(t, dir, "manifest.json")), manifest)
	assert.Equal(t, 1, manifest.FormatVersion)
	assert.Equal(t, new(format1Tape), manifest.Tape.Digest)

	report, err := results.ReadReport[*results.ThesisReport](dir)
	require.NoError(t, err)
	requireKept(t, json.RawMessage(storedText(t, dir, "report.json")), report)
	assert.Equal(t, format1Digest, report.Digest)

	result, err := results.Read(dir)
	require.NoError(t, err)
	runs := result.Runs
	require.Len(t, runs, 16)
	for i, line := range strings.Split(strings.TrimSpace(storedText(t, dir, "runs.jsonl")), "\n") {
		requireKept(t, json.RawMessage(line), runs[i])
	}
	assert.Equal(t, "rep1-arm7", runs[15].RunID)
	assert.Equal(t, -109.775453, runs[15].Metrics.CumulativePnl)

	series := keptRows(t, result, "series.parquet", results.ScanSeries[record.Snapshot])
	require.Len(t, series, 96)
	assert.EqualValues(t, 1_738_176_000_000, series[95].Timestamp)
	assert.Equal(t, -103.059391, series[95].CumulativePnlUsdc)

	lives := keptRows(t, result, "generations.parquet", results.ScanGenerations[record.Generation])
	require.Len(t, lives, 38)
	assert.Equal(t, new("epistemic"), lives[35].DeathCause)
	assert.Equal(t, new("c0-s1-g0"), lives[37].ParentGolemID)
}

// keptRows reads a table as Bardo does, and holds it to a reading that knows no field.
func keptRows[Row any](t *testing.T, r *results.Result, name string, scan func(*results.Result, func(Row) bool) error) (rows []Row) {
	t.Helper()
	require.NoError(t, scan(r, func(row Row) bool { rows = append(rows, row); return true }))
	stored, err := parquet.ReadFile[any](filepath.Join(r.Dir, name))
	require.NoError(t, err)
	requireKept(t, stored, rows)
	return rows
}

func TestFormat1IsAnalysedUnderAnyModelVersion(t *testing.T) {
	tape, dir := unpackFormat1(t)
	other := strings.Replace(storedText(t, dir, "manifest.json"), `"modelVersion": 1,`, fmt.Sprintf(`"modelVersion": %d,`, agents.ModelVersion+1), 1)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "manifest.json"), []byte(other), 0o666))
	_, err := results.ReadManifest(dir)
	require.ErrorContains(t, err, "model version")

	answer := func(args ...string) map[string]any {
		var stdout, stderr strings.Builder
		require.Zero(t, commands.Execute(t.Context(), append(args, "--json"), &stdout, &stderr), "%s", &stderr)
		return leaves(t, json.RawMessage(stdout.String()))
	}
	assert.Subset(t, answer("tape", "info", tape), map[string]any{
		"/digest": format1Tape, "/origin": "synthetic", "/feeAssumed": true, "/days": 31.0, "/price/last": 3372.0, "/assumed/0": "l1Fee",
	})

	report := answer("report", "--results", dir)
	assert.Equal(t, format1Digest, report["/digest"])
	assert.Equal(t, "single-history", report["/scope"])
	assert.Equal(t, "inconclusive", report["/thesisVerdict"])
	assert.InDelta(t, 53.922461, report["/thesis/comparisons/1/difference"], 1e-9)
	assert.Equal(t, 2.0, report["/generations/ratchet/generations/1/born"])
	assert.True(t, strings.Contains(storedText(t, dir, "report.html"), format1Digest), "the page lacks the digest")

	assert.InDelta(t, 190.0/252, answer("pbo", "--results", dir)["/pbo"], 1e-9)
	diagnosis := answer("diagnose", "--results", dir)
	assert.Equal(t, "phageConfirmation", diagnosis["/killSwitches/6/id"])
	assert.InDelta(t, 0.719697, diagnosis["/killSwitches/6/value"], 1e-6)
}
