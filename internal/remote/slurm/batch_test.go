package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func queueOf(t *testing.T, b *Batch, lines ...string) Queued {
	t.Helper()
	queued, err := b.readQueue(strings.ReplaceAll(strings.Join(lines, "\n"), "NAME", b.JobName()))
	require.NoError(t, err)
	return queued
}

func TestOnlyWhatIsNeitherDoneNorQueuedIsSubmitted(t *testing.T) {
	b, elsewhere := &Batch{Dir: "/r", Shards: 4}, &Batch{Dir: "/s", Shards: 4}
	for name, c := range map[string]struct {
		queue          []string
		unfinished     []int
		complete       bool
		submit, queued []int
		merge          bool
		after          []int
	}{
		"a first call": {unfinished: []int{0, 1, 2, 3}, submit: []int{0, 1, 2, 3}, merge: true},
		"other jobs":   {queue: []string{"5 0 RUNNING " + elsewhere.JobName(), "6 N/A PENDING my own job"}, unfinished: []int{0}, submit: []int{0}, merge: true},
		"all in hand": {
			queue:      []string{"7 1 SUSPENDED NAME", "7 3 REQUEUE_HOLD NAME", "8 N/A PENDING NAME"},
			unfinished: []int{1, 3}, queued: []int{1, 3}, after: []int{7, 8},
		},
		"some tasks lost": {
			queue:      []string{"7 0 TIMEOUT NAME", "7 1 RUNNING NAME", "7 2 CANCELLED NAME", "8 N/A PENDING NAME"},
			unfinished: []int{0, 1, 2}, submit: []int{0, 2}, queued: []int{1}, merge: true, after: []int{7, 8},
		},
		"the merge lost": {queue: []string{"7 1 RUNNING NAME", "8 N/A CANCELLED NAME"}, unfinished: []int{1}, queued: []int{1}, merge: true, after: []int{7}},
		"a merge that would not wait for the later array": {
			queue: []string{"8 N/A PENDING NAME", "9 2 PENDING NAME"}, unfinished: []int{2}, queued: []int{2}, merge: true, after: []int{8, 9},
		},
		"only the merge left": {queue: []string{"8 N/A OUT_OF_MEMORY NAME"}, merge: true},
		"complete":            {complete: true},
	} {
		want := Work{append([]int{}, c.submit...), append([]int{}, c.queued...), c.merge, c.after}
		assert.Equal(t, want, queueOf(t, b, c.queue...).Remaining(c.unfinished, c.complete), name)
	}
}

func TestQueuedJobsDecideTheShardsOfTheirFolder(t *testing.T) {
	queued := queueOf(t, &Batch{Dir: "/r", Plan: "a", Shards: 40}, "7 0 PENDING NAME")
	same := Batch{Dir: "/r", Plan: "a"}
	require.NoError(t, same.Adopt(queued))
	assert.Equal(t, 40, same.Shards)
	assert.ErrorContains(t, (&Batch{Dir: "/r", Plan: "a", Shards: 4}).Adopt(queued), "this plan in 40 shards")
	assert.ErrorContains(t, (&Batch{Dir: "/r", Plan: "b", Shards: 40}).Adopt(queued), "another plan")
}

func TestTheCallsOfSbatch(t *testing.T) {
	b := &Batch{Dir: "/5%j", Command: []string{"thesis"}, Shards: 10, AtOnce: 2}
	assert.Equal(t, []string{"--output=/5%%j/slurm/shard-%a-job-%A.log", "--array=0-2,5,7-8%2"}, b.ArrayJob([]int{0, 1, 2, 5, 7, 8}).Arguments[1:])
	assert.Equal(t, []string{"--dependency=afterany:9:7:8"}, b.MergeJob(Work{after: []int{7, 8}}, 9).Arguments[2:])
	assert.Empty(t, b.MergeJob(Work{}, 0).Arguments[2:])
}

func TestEveryWordReachesTheProgramAsText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	for _, text := range []string{"a b", "it's", `"q"`, "$HOME $(id) `id`", "100%j", "=1+1", "~", "*", "a;b&c|d>e", "{a,b}", "é", "\n#SBATCH --hold\n", "END"} {
		dir := filepath.Join(t.TempDir(), text)
		require.NoError(t, os.Mkdir(dir, 0o777))
		b := &Batch{Program: filepath.Join(dir, "bardo"), WorkDir: dir, Dir: dir, Command: []string{"sweep", text, ""}, Shards: 4}
		require.NoError(t, os.WriteFile(b.Program, []byte("#!/bin/sh\nprintf '%s|' \"$PWD\" \"$@\""), 0o777))
		run := func(job Job) string {
			// The call is typed as --dry-run prints it, to an sbatch that is a shell.
			shell := exec.Command("sh", "-c", "sbatch() { sh; }\n"+job.String())
			shell.Env = append(os.Environ(), "SLURM_ARRAY_TASK_ID=3", "SLURM_CPUS_ON_NODE=8")
			printed, err := shell.CombinedOutput()
			require.NoError(t, err, "%s", printed)
			return string(printed)
		}
		assert.Equal(t, dir+"|sweep|--shard=3/4|--workers=8|--out="+dir+"|"+text+"||", run(b.ArrayJob([]int{3})))
		assert.Equal(t, dir+"|merge|"+dir+"|", run(b.MergeJob(Work{}, 1)))
	}
}

func TestOptionsThatWouldBreakABatchAreRefused(t *testing.T) {
	for _, text := range []string{"-p short", "--time=30 --mem=2G", "--account=a-o", "--wait-all-nodes=1", "--cluster-constraint=x", "-A lab", `--comment="x y"`} {
		assert.NoError(t, CheckOption(text))
	}
	for text, want := range map[string]string{
		"":                    "write one line",
		"time=30":             "write one line",
		"--time=30\nrm -rf x": "write one line",
		"--array=0-9":         "--array cannot",
		"-p short -a0-9":      "-a cannot",
		"--job-name mine":     "--job-name cannot",
		"-o x":                "-o cannot",
		"--wait":              "--wait cannot",
		"--clusters=far":      "SLURM_CLUSTERS",
		"--test-only":         "--dry-run",
	} {
		assert.ErrorContains(t, CheckOption(text), want, text)
	}
}
