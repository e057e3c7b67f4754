package results_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/scenarios"
)

var finalFiles = []string{"runs.jsonl", "series.parquet", "generations.parquet"}

// assembled is a folder whose runs have the given numbers of rows.
type assembled struct {
	dir  string
	rows []int
}

func assemble(t *testing.T, rows ...int) assembled {
	a := assembled{t.TempDir(), rows}
	a.goOn(t)
	return a
}

// goOn does as the same command would, and returns the repetitions that it simulated.
func (a assembled) goOn(t *testing.T) (redone []int) {
	folder := openRuns(t, a.dir, len(a.rows))
	for _, id := range missing(t, folder) {
		i := slices.Index(folder.RunIDs(), id)
		require.NoError(t, folder.Record(id, makeRun(id, a.rows[i]).simulate))
		redone = append(redone, i)
	}
	require.NoError(t, folder.Assemble(t.Context()))
	require.NoError(t, folder.Close())
	return redone
}

func (a assembled) read(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join(a.dir, name))
	require.NoError(t, err)
	return data
}

// spoiled is a copy in which a file is changed, or is gone if its new content is nil.
func (a assembled) spoiled(t *testing.T, name string, change func([]byte) []byte) assembled {
	b := assembled{t.TempDir(), a.rows}
	require.NoError(t, os.CopyFS(b.dir, os.DirFS(a.dir)))
	require.NoError(t, os.Remove(filepath.Join(b.dir, name)))
	if data := change(a.read(t, name)); data != nil {
		require.NoError(t, os.WriteFile(filepath.Join(b.dir, name), data, 0o666))
	}
	return b
}

func (a assembled) requireSame(t *testing.T, b assembled) {
	for _, name := range finalFiles {
		require.True(t, bytes.Equal(a.read(t, name), b.read(t, name)), name)
	}
}

func gone([]byte) []byte { return nil }

func replacing(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(old), []byte(with)) }
}

func TestAnEditedRunFileCostsOnlyTheRunsThatChanged(t *testing.T) {
	whole := assemble(t, 3, 0, 300, 5)
	lines := func(order ...int) func([]byte) []byte {
		return func(data []byte) (edited []byte) {
			for _, i := range order {
				edited = append(edited, bytes.SplitAfter(data, []byte("\n"))[i]...)
			}
			return edited
		}
	}
	for name, c := range map[string]struct {
		change func([]byte) []byte
		redone []int
	}{
		"a digest":        {replacing(`"digest":"rep2`, `"digest":"beef`), []int{2}},
		"a figure":        {func(data []byte) []byte { return bytes.Replace(data, []byte("0.1"), []byte("0.2"), 1) }, []int{0}},
		"a broken line":   {replacing(`{"runId":"rep1`, "\x00"), []int{1}},
		"a deleted line":  {lines(0, 1, 3), []int{2}},
		"sorted lines":    {lines(3, 1, 1, 2, 0), nil},
		"other line ends": {replacing("\n", "\r\n\r\n"), nil},
		"cut short":       {func(data []byte) []byte { return data[:len(data)-9] }, []int{3}},
		"gone":            {gone, []int{0, 1, 2, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			damaged := whole.spoiled(t, "runs.jsonl", c.change)
			assert.Equal(t, c.redone, damaged.goOn(t))
			whole.requireSame(t, damaged)
		})
	}

	t.Run("without the checksums", func(t *testing.T) {
		for _, change := range []func([]byte) []byte{gone, func(data []byte) []byte { return data[:len(data)/2] }} {
			unguarded := whole.spoiled(t, ".salvage", change)
			assert.Empty(t, unguarded.goOn(t))
			assert.Len(t, unguarded.spoiled(t, "runs.jsonl", lines(0, 1, 3)).goOn(t), 4)
		}
	})

	t.Run("not complete until it is written anew", func(t *testing.T) {
		folder := openRuns(t, whole.dir, 4)
		var finished results.Result
		require.NoError(t, folder.Finish(&finished, &results.Heading{}))
		require.NoError(t, folder.Close())
		for dir, complete := range map[string]bool{whole.dir: true, whole.spoiled(t, "runs.jsonl", lines(1, 0, 2, 3)).dir: false} {
			progress, err := results.ShardProgress(dir, finished.Manifest, 2)
			require.NoError(t, err)
			assert.Equal(t, results.Progress{Saved: 4, Runs: 4, Complete: complete}, progress)
		}
	})

	t.Run("merged with another that is damaged elsewhere", func(t *testing.T) {
		a, b := whole.spoiled(t, "runs.jsonl", lines(0, 2)), whole.spoiled(t, "runs.jsonl", lines(1, 2, 3))
		shards, err := results.Gather(t.Context(), []string{a.dir, b.dir})
		require.NoError(t, err)
		folder, err := results.Open(a.dir, shards.Plan, results.Shard{})
		require.NoError(t, err)
		require.NoError(t, folder.Adopt(t.Context(), shards))
		require.NoError(t, folder.Assemble(t.Context()))
		require.NoError(t, folder.Close())
		whole.requireSame(t, a)
	})
}

func TestADamagedTableCostsOnlyTheRunsInItsRowGroup(t *testing.T) {
	// The second run has rows in both groups.
	whole := assemble(t, 10, 33_000, 10)
	series := whole.read(t, "series.parquet")
	table, err := parquet.OpenFile(bytes.NewReader(series), int64(len(series)))
	require.NoError(t, err)
	groups := table.Metadata().RowGroups
	require.Len(t, groups, 2)
	for name, c := range map[string]struct {
		change func([]byte) []byte
		redone []int
	}{
		"the first group": {func(data []byte) []byte { clear(data[:200]); return data }, []int{0, 1}},
		"cut short":       {func(data []byte) []byte { return data[:groups[1].FileOffset+100] }, []int{1, 2}},
		"the footer":      {func(data []byte) []byte { clear(data[len(data)-100:]); return data }, nil},
		"gone":            {gone, []int{0, 1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			damaged := whole.spoiled(t, "series.parquet", c.change)
			assert.Equal(t, c.redone, damaged.goOn(t))
			whole.requireSame(t, damaged)
		})
	}
}

func TestAnExtendedResultDoesNotKeepTheEarlierPage(t *testing.T) {
	dir := assemble(t, 1).dir
	folder, page := openRuns(t, dir, 1), filepath.Join(dir, results.PageFile)
	for _, kept := range []bool{false, true} {
		require.NoError(t, os.WriteFile(page, nil, 0o666))
		require.NoError(t, folder.Finish(new(results.Result), &results.Heading{}))
		_, err := os.Stat(page)
		assert.Equal(t, kept, err == nil, "only a result that was complete already keeps its page")
	}
}

func TestTheFilesOfAnotherPlanAreNotTakenForItsOwn(t *testing.T) {
	other := assemble(t, 3, 3)
	require.NoError(t, openRuns(t, other.dir, 3).Record("rep2-arm7", makeRun("rep2-arm7", 3).simulate))

	plan := manifest(t, func(c *scenarios.Config) { c.Repetitions, c.Seed = 3, c.Seed+1 })
	plan.Arms, plan.Assembled = plan.Arms[7:], &results.Assembly{Runs: 2}
	text, err := json.Marshal(plan)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(other.dir, "manifest.json"), text, 0o666))
	progress, err := results.ShardProgress(other.dir, plan, 1)
	require.NoError(t, err)
	assert.Zero(t, progress.Saved)
}
