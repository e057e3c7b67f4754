//go:build integration

package slurm_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/cli"
	"github.com/bardo-sim/bardo/internal/store/results"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bardo": func() { cli.Main() }})
}

type report struct {
	Submitted, AlreadyQueued []int
	ArrayJob, MergeJob       *int
	Digest                   *string
	JobName                  string
}

func bardo(t *testing.T, arguments ...string) (r report) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(call(t, "bardo", append([]string{"--json"}, arguments...)...)), &r))
	return r
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func TestASweepWithACancelledTaskCompletesOnTheSecondCall(t *testing.T) {
	startCluster(t)
	const awkward = `=a b 'c' "d" $HOME 100%j #;*`
	workDir, out, label := filepath.Join(t.TempDir(), awkward), awkward+" results", awkward+" `id`\n\\"
	require.NoError(t, os.Mkdir(workDir, 0o777))
	t.Chdir(workDir)
	sweep := []string{"sweep", "--vary", "market.edge=0,0.5", "--vary", "clades=1..2", "--repetitions", "3", "--duration", "2", "--set", "name=" + label}
	submit := func(flags ...string) []string {
		return slices.Concat([]string{"slurm"}, flags, []string{"--"}, sweep, []string{"--out", out})
	}

	_, refusal, status := try(t, "bardo", submit("--sbatch", "--partition=none")...)
	assert.Equal(t, 2, status)
	assert.Contains(t, refusal, "nvalid partition")
	assert.NoDirExists(t, out)

	first := bardo(t, submit("--shards", "4", "--sbatch", `--hold --comment="two words"`)...)
	require.Equal(t, []int{0, 1, 2, 3}, first.Submitted)
	assert.Contains(t, call(t, "scontrol", "show", "job", fmt.Sprint(*first.MergeJob)), "Comment=two words")
	t.Run("a call finds the queued jobs, whatever the user's squeue would show", func(t *testing.T) {
		t.Setenv("SQUEUE_NAMES", "others")
		assert.Equal(t, report{Submitted: []int{}, AlreadyQueued: first.Submitted, JobName: first.JobName}, bardo(t, submit()...))
	})
	_, refusal, status = try(t, "bardo", submit("--shards", "3")...)
	assert.Equal(t, 2, status)
	assert.Contains(t, refusal, "this plan in 4 shards")

	call(t, "scancel", fmt.Sprintf("%d_2", *first.ArrayJob))
	call(t, "scontrol", "release", fmt.Sprintf("%d,%d_[0,1,3]", *first.MergeJob, *first.ArrayJob))
	awaitEmptyQueue(t)
	assert.Contains(t, read(t, out, "slurm", fmt.Sprintf("shard-3-job-%d.log", *first.ArrayJob)), "Shard 3/4 is done")
	assert.Contains(t, read(t, out, "slurm", fmt.Sprintf("merge-job-%d.log", *first.MergeJob)), "in shard 2/4")
	assert.NoFileExists(t, filepath.Join(out, "report.json"))

	second := bardo(t, submit("--shards", "4", "--wait")...)
	assert.Equal(t, []int{2}, second.Submitted)
	local := bardo(t, append(sweep, "--out", "local")...)
	require.NotNil(t, local.Digest)
	assert.Equal(t, local.Digest, second.Digest)
	tables, err := filepath.Glob("local/*.csv")
	require.NotEmpty(t, tables, err)
	for _, path := range append(tables, "local/runs.jsonl") {
		assert.Equal(t, read(t, path), read(t, out, filepath.Base(path)))
	}
	manifest, err := results.ReadManifest(out)
	require.NoError(t, err)
	assert.Equal(t, label, manifest.Config.Name)

	assert.Equal(t, report{Submitted: []int{}, AlreadyQueued: []int{}, Digest: local.Digest, JobName: first.JobName}, bardo(t, submit("--shards", "4")...))
}

func TestTheMergeJobOfASearchTestsItsWinners(t *testing.T) {
	startCluster(t)
	t.Chdir(t.TempDir())
	search := []string{"tune", "--arm", "6", "--trials", "3", "--repetitions", "2", "--holdout", "2", "--duration", "1", "--set", "clades=1", "--out"}
	local := bardo(t, append(search, "local")...)
	require.NotNil(t, local.Digest)
	assert.Equal(t, local.Digest, bardo(t, slices.Concat([]string{"slurm", "--shards", "2", "--wait", "--"}, search, []string{"queued"})...).Digest)
	assert.Equal(t, read(t, "local", "best-arm6.yaml"), read(t, "queued", "best-arm6.yaml"))
}
