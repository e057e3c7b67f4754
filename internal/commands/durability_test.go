//go:build unix && integration

package commands_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/store/results"
)

// smallSweep has runs so short that much of its time goes on its files.
func smallSweep(dir string, more ...string) *exec.Cmd {
	return exec.Command("bardo", slices.Concat([]string{
		"sweep", "--vary", "durationDays=0.25,2", "--vary", "model.traits.risk=0.4,0.8", "--repetitions", "6",
		"--set", "clades=1", "--set", "golemsPerClade=1", "--set", "measurementIntervalTicks=20", "--workers", "2", "--out", dir,
	}, more)...)
}

func succeed(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	said, err := command.CombinedOutput()
	require.NoError(t, err, "%s", said)
	return string(said)
}

func requireSameResult(t *testing.T, want, got string) {
	t.Helper()
	read := func(dir string) (digest string, files []string) {
		report, err := results.ReadReport[*results.SweepReport](dir)
		require.NoError(t, err)
		for _, name := range []string{"runs.jsonl", "series.parquet", "generations.parquet", "runs.csv", "cells.csv"} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err)
			files = append(files, string(data))
		}
		return report.Digest, files
	}
	wantDigest, wantFiles := read(want)
	digest, files := read(got)
	require.Equal(t, wantDigest, digest)
	require.True(t, slices.Equal(wantFiles, files), "the digests agree, but the files differ")
}

func TestNothingThatBefallsASweepChangesItsResult(t *testing.T) {
	whole, began := t.TempDir(), time.Now()
	succeed(t, smallSweep(whole))
	length := time.Since(began)

	t.Run("killed at 20 random moments", func(t *testing.T) {
		moments, kills := rand.New(rand.NewPCG(6, 0)), 0
		for kills < 20 {
			// The second command extends the first, and so takes its final files apart again.
			dir := t.TempDir()
			for _, repetitions := range []string{"3", "6"} {
				for finished := false; !finished; {
					command := smallSweep(dir, "--repetitions", repetitions)
					require.NoError(t, command.Start())
					kill := time.AfterFunc(time.Duration(moments.Float64()*float64(length)), func() { _ = command.Process.Kill() })
					if kills >= 20 {
						kill.Stop()
					}
					err := command.Wait()
					kill.Stop()
					// The moments follow the machine's pace, so that most fall within the command.
					if finished = command.ProcessState.Exited(); finished {
						require.NoError(t, err)
						length = length * 4 / 5
					} else {
						kills, length = kills+1, length*21/20
					}
				}
			}
			requireSameResult(t, whole, dir)
		}
	})

	for _, count := range []int{1, 3, 7} {
		t.Run(fmt.Sprint(count, " shards at once"), func(t *testing.T) {
			dir := t.TempDir()
			var shards []*exec.Cmd
			for i := range count {
				shards = append(shards, smallSweep(dir, "--shard", fmt.Sprintf("%d/%d", i, count)))
				require.NoError(t, shards[i].Start())
			}
			for _, shard := range shards {
				assert.NoError(t, shard.Wait())
			}
			succeed(t, exec.Command("bardo", "merge", dir))
			requireSameResult(t, whole, dir)
		})
	}

	t.Run("a full disk and a damaged part", func(t *testing.T) {
		dir := t.TempDir()
		// A limit on the size of this one process's files stands in for the disk.
		withRoomFor := func(kibibytes int) string {
			command := exec.Command("sh", slices.Concat([]string{"-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, 2*kibibytes), "sh"}, smallSweep(dir, "--workers", "1").Args)...)
			said, _ := command.CombinedOutput()
			require.Equal(t, 1, command.ProcessState.ExitCode(), "%s", said)
			require.Contains(t, string(said), "file too large")
			require.NoFileExists(t, filepath.Join(dir, "report.json"))
			return string(said)
		}
		assert.Contains(t, withRoomFor(32), "\n2 of 24 runs are saved", "only the short runs' parts fit")
		series, err := os.Stat(filepath.Join(whole, "series.parquet"))
		require.NoError(t, err)
		assert.Contains(t, withRoomFor(int(series.Size()>>10)-1), "24 of 24 runs are saved", "every part fits, and the series does not")

		require.NoError(t, os.Truncate(filepath.Join(dir, "parts", "rep3-cell2-arm7.part"), 5000))
		assert.Contains(t, succeed(t, smallSweep(dir)), "23 of 24 runs are already in")
		requireSameResult(t, whole, dir)
	})
}
