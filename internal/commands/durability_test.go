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

// killer has some kills left, for random moments within about the length of a command.
type killer struct {
	moments *rand.Rand
	length  time.Duration
	left    int
}

// harry starts a command again and again, until it finishes.
func (k *killer) harry(t *testing.T, newCommand func() *exec.Cmd) {
	for finished := false; !finished; {
		command := newCommand()
		require.NoError(t, command.Start())
		kill := time.AfterFunc(time.Duration(k.moments.Float64()*float64(k.length)), func() { _ = command.Process.Kill() })
		if k.left <= 0 {
			kill.Stop()
		}
		err := command.Wait()
		kill.Stop()
		// The moments follow the machine's pace, so that most fall within the command.
		if finished = command.ProcessState.Exited(); finished {
			require.NoError(t, err)
			k.length = k.length * 4 / 5
		} else {
			k.left, k.length = k.left-1, k.length*21/20
		}
	}
}

func TestAKilledSearchHasTheSameDigestAndWinners(t *testing.T) {
	search := func(dir string) *exec.Cmd {
		return exec.Command("bardo", "tune", "--vary", "model.clocks.hayflickTicks=500..1500", "--vary", "model.dreams.minGapTicks=100..2000", "--trials", "3",
			"--repetitions", "2", "--holdout", "2", "--folds", "2", "--duration", "1", "--set", "clades=1", "--set", "golemsPerClade=1", "--out", dir)
	}
	read := func(dir string) (files []string) {
		for _, name := range []string{"runs.jsonl", "best-arm6.yaml", "best-arm7.yaml"} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err)
			files = append(files, string(data))
		}
		return files
	}
	whole, began := t.TempDir(), time.Now()
	succeed(t, search(whole))
	for k := (killer{rand.New(rand.NewPCG(7, 0)), time.Since(began), 10}); k.left > 0; {
		dir := t.TempDir()
		k.harry(t, func() *exec.Cmd { return search(dir) })
		require.True(t, slices.Equal(read(whole), read(dir)))
	}
}

func TestNothingThatBefallsASweepChangesItsResult(t *testing.T) {
	whole, began := t.TempDir(), time.Now()
	succeed(t, smallSweep(whole))
	length := time.Since(began)

	t.Run("killed at 20 random moments", func(t *testing.T) {
		k := killer{rand.New(rand.NewPCG(6, 0)), length, 20}
		for k.left > 0 {
			// The second command extends the first, and so takes its final files apart again.
			dir := t.TempDir()
			for _, repetitions := range []string{"3", "6"} {
				k.harry(t, func() *exec.Cmd { return smallSweep(dir, "--repetitions", repetitions) })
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
		assert.Contains(t, withRoomFor(16), "\n2 of 24 runs are saved", "only the short runs' parts fit")
		series, err := os.Stat(filepath.Join(whole, "series.parquet"))
		require.NoError(t, err)
		assert.Contains(t, withRoomFor(int(series.Size()>>10)-1), "24 of 24 runs are saved", "every part fits, and the series does not")

		require.NoError(t, os.Truncate(filepath.Join(dir, "parts", "rep3-cell2-arm7.part"), 5000))
		assert.Contains(t, succeed(t, smallSweep(dir)), "23 of 24 runs are already in")
		requireSameResult(t, whole, dir)
	})
}
