package results_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func manifest(t *testing.T, change func(*scenarios.Config)) results.Manifest {
	t.Helper()
	config := scenarios.DefaultConfig()
	change(&config)
	plan, err := scenarios.Thesis(config, nil)
	require.NoError(t, err)
	return results.NewManifest("thesis", plan, results.Tape{Path: config.Tape}, true)
}

func asItIs(*scenarios.Config) {}

func open(t *testing.T, dir string) *results.Folder {
	t.Helper()
	folder, err := results.Open(dir, manifest(t, asItIs), results.Shard{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, folder.Close()) })
	return folder
}

// made is a run with as many rows as asked, in which null and zero both occur.
type made struct {
	run         record.Run
	series      []record.Snapshot
	generations []record.Generation
}

func makeRun(id string, rows int) made {
	m := made{run: record.Run{RunID: id, Arm: "7", Outcome: record.Outcome{Digest: id, DailyReturns: []float64{0.1, -1e-300}}}}
	m.run.Counts.Deaths.Stochastic, m.run.DailyFitness = 3, []*float64{nil, new(0.5)}
	for i := range rows {
		row := record.Snapshot{RunID: id, Tick: int64(i), CumulativePnlUsdc: float64(i) / 3}
		if i%2 == 0 {
			row.SharpeRatio = new(float64(i))
		}
		m.series = append(m.series, row)
	}
	m.generations = []record.Generation{{RunID: id, GolemID: "a", DiedAtTick: new(int64(0)), DeathCause: new("economic")}, {RunID: id, GolemID: "b", PnlUsdc: 0.1}}
	return m
}

func (m made) simulate(out agents.Output) (record.Run, error) {
	for _, row := range m.series {
		out.Snapshot(row)
	}
	for _, row := range m.generations {
		out.Generation(row)
	}
	return m.run, nil
}

// openRuns opens a plan of one arm, whose runs are rep0-arm7 and on.
func openRuns(t *testing.T, dir string, repetitions int) *results.Folder {
	t.Helper()
	m := manifest(t, func(c *scenarios.Config) { c.Repetitions = repetitions })
	m.Arms = []record.Arm{"7"}
	folder, err := results.Open(dir, m, results.Shard{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, folder.Close()) })
	return folder
}

func missing(t *testing.T, folder *results.Folder) []string {
	t.Helper()
	ids, err := folder.Missing(t.Context())
	require.NoError(t, err)
	return ids
}

func TestFinalFilesHoldEveryRowInPlanOrder(t *testing.T) {
	dir := t.TempDir()
	a, b, c := makeRun("rep0-arm7", 35_000), makeRun("rep1-arm7", 0), makeRun("rep2-arm7", 3)
	folder := openRuns(t, dir, 2)
	for _, m := range []made{c, a, b} {
		require.NoError(t, folder.Record(m.run.RunID, m.simulate))
	}
	require.NoError(t, folder.Assemble(t.Context()))
	require.NoError(t, folder.Close())

	// The extension finds two runs in the final files, and the third still a part.
	folder = openRuns(t, dir, 3)
	assert.Empty(t, missing(t, folder))
	require.NoError(t, folder.Assemble(t.Context()))
	assert.NoDirExists(t, filepath.Join(dir, "parts"))

	result, err := folder.Result()
	require.NoError(t, err)
	assert.Equal(t, []record.Run{a.run, b.run, c.run}, result.Runs)
	result.Manifest.Sweep = &results.Sweep{Cells: make([]thesis.Cell, 1)}
	totals, err := result.Cell(0)
	require.NoError(t, err)
	c.run.DailyFitness = nil
	assert.Equal(t, c.run, totals[2])
	series, err := parquet.ReadFile[record.Snapshot](filepath.Join(dir, "series.parquet"))
	require.NoError(t, err)
	assert.True(t, assert.ObjectsAreEqual(append(a.series, c.series...), series))
	generations, err := parquet.ReadFile[record.Generation](filepath.Join(dir, "generations.parquet"))
	require.NoError(t, err)
	assert.Equal(t, append(append(a.generations, b.generations...), c.generations...), generations)
}

func TestARunThatFailsLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	stopped := errors.New("stopped")
	err := open(t, dir).Record("a", func(out agents.Output) (record.Run, error) {
		run, _ := makeRun("a", 1000).simulate(out)
		return run, stopped
	})
	require.ErrorIs(t, err, stopped)
	left, err := os.ReadDir(filepath.Join(dir, "parts"))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestADamagedPartCostsOnlyItsRun(t *testing.T) {
	dir := t.TempDir()
	var first []byte
	damage := []func([]byte) []byte{
		func(data []byte) []byte { first = data; return data },
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { return data[:len(data)-1] },
		func([]byte) []byte { return nil },
		func(data []byte) []byte { return make([]byte, len(data)) },
		func(data []byte) []byte { data[200] ^= 1; return data },
		func(data []byte) []byte { data[4] = 0xff; return data },
		func([]byte) []byte { return first },
	}
	folder := openRuns(t, dir, len(damage)+1)
	ids := folder.RunIDs()
	for i, spoil := range damage {
		require.NoError(t, folder.Record(ids[i], makeRun(ids[i], 100).simulate))
		path := filepath.Join(dir, "parts", ids[i]+".part")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, spoil(data), 0o644))
	}
	assert.Equal(t, ids[1:], missing(t, folder))
}

func TestShardsShareAFolderButNotAShard(t *testing.T) {
	dir, plan := t.TempDir(), manifest(t, asItIs)
	for _, shard := range []results.Shard{{Index: 0, Count: 2}, {Index: 1, Count: 2}} {
		folder, err := results.Open(dir, plan, shard)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, folder.Close()) })
		if shard.Index == 1 {
			for _, id := range folder.RunIDs() {
				require.NoError(t, folder.Record(id, makeRun(id, 1).simulate))
			}
		}
	}
	_, err := results.Open(dir, plan, results.Shard{Index: 1, Count: 2})
	require.ErrorContains(t, err, "another bardo is writing shard 1/2")
	_, err = results.Open(dir, plan, results.Shard{})
	require.ErrorContains(t, err, "another bardo is writing")

	progress, err := results.ShardProgress(dir, plan, 2)
	require.NoError(t, err)
	assert.Equal(t, results.Progress{Saved: 136, Runs: 272, Unfinished: []int{0}}, progress)
}

func TestOneWriterAtATime(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	_, err := results.Open(dir, manifest(t, asItIs), results.Shard{})
	require.ErrorContains(t, err, "another bardo is writing")
	require.NoError(t, first.Close())
	open(t, dir)
}

func TestEachPlanHasADefaultFolderOfItsOwn(t *testing.T) {
	withoutSeries, onAnotherTape := manifest(t, asItIs), manifest(t, asItIs)
	withoutSeries.Series, onAnotherTape.Tape.Digest = false, new("0123")
	seen := map[string]bool{}
	for _, m := range []results.Manifest{
		manifest(t, asItIs), withoutSeries, onAnotherTape,
		manifest(t, func(c *scenarios.Config) { c.Seed++ }),
		manifest(t, func(c *scenarios.Config) { c.Repetitions++ }),
		manifest(t, func(c *scenarios.Config) { c.Model.Phases.Vigilance /= 2 }), // a key that the first release lacked
		manifest(t, func(c *scenarios.Config) { c.MortalConfig = c.MortalConfig.WithoutMemory() }),
		manifest(t, func(c *scenarios.Config) { c.ExperimentID = "../a b" }),
		manifest(t, func(c *scenarios.Config) { c.ExperimentID = "a/b" }),
	} {
		dir := m.DefaultDir()
		assert.Equal(t, "eval-results", filepath.Dir(dir))
		assert.False(t, seen[dir], dir)
		seen[dir] = true
	}
	assert.Contains(t, seen, manifest(t, asItIs).DefaultDir())
}
