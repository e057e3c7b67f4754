// Package slurm runs a plan on a Slurm cluster, as a batch: a job array with a
// task for each shard, and a job that then merges them.
//
// It keeps no record of its own. The results folder says what is done, and the
// queue says what is under way, since a job's name gives its folder and its plan.
package slurm

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Batch is a plan as Slurm is to run it. Its paths are absolute.
type Batch struct {
	// Program is run in WorkDir with the arguments of Command, which simulates into Dir.
	Program, WorkDir, Dir string
	Command               []string
	// Plan is any text that differs between plans.
	Plan   string
	Shards int
	// AtOnce limits the tasks that run together, unless it is 0.
	AtOnce int
	// Options are the user's for sbatch, each as it would follow #SBATCH.
	Options []string
}

// LogDir holds what the jobs print. It must exist before they begin.
func (b *Batch) LogDir() string { return filepath.Join(b.Dir, "slurm") }

// JobName is that of all the batch's jobs.
func (b *Batch) JobName() string { return b.planPrefix() + strconv.Itoa(b.Shards) }

func (b *Batch) folderPrefix() string { return "bardo-" + tag(b.Dir) + "-" }

func (b *Batch) planPrefix() string { return b.folderPrefix() + tag(b.Plan) + "-" }

func tag(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// Queued is what Slurm holds for a batch's folder, waiting or running.
type Queued []task

// task is one line of the queue. A merge job has no shard.
type task struct {
	job   int
	shard *int
	name  string
}

// Adopt gives a batch that has no number of shards that of its queued jobs, if
// there are any. It refuses jobs that would divide the folder's work otherwise.
func (b *Batch) Adopt(queued Queued) error {
	for _, t := range queued {
		shards, samePlan := strings.CutPrefix(t.name, b.planPrefix())
		if samePlan && b.Shards == 0 {
			b.Shards, _ = strconv.Atoi(shards)
		}
		if t.name == b.JobName() {
			continue
		}
		other := "another plan, or another number of repetitions"
		if samePlan {
			other = "this plan in " + shards + " shards"
		}
		return fmt.Errorf("job %d is still queued or running for %s, with %s. Wait for it, or cancel it with 'scancel --name %s'", t.job, b.Dir, other, t.name)
	}
	return nil
}

// Work is what a batch still needs.
type Work struct {
	// Submit are the unfinished shards that Slurm does not hold, and Queued those that it does.
	Submit, Queued []int
	// Merge says whether a merge job is needed, which must follow the jobs in after.
	Merge bool
	after []int
}

// Remaining compares the queue with a later look at the folder. In that order, a
// task that ends between the two is in one or the other, and is not run again.
func (q Queued) Remaining(unfinished []int, complete bool) Work {
	work, held := Work{Submit: []int{}, Queued: []int{}}, map[int]bool{}
	var lastArray, lastMerge int
	for _, t := range q {
		if work.after = append(work.after, t.job); t.shard == nil {
			lastMerge = max(lastMerge, t.job)
		} else {
			lastArray, held[*t.shard] = max(lastArray, t.job), true
		}
	}
	slices.Sort(work.after)
	work.after = slices.Compact(work.after)
	for _, shard := range unfinished {
		if held[shard] {
			work.Queued = append(work.Queued, shard)
		} else {
			work.Submit = append(work.Submit, shard)
		}
	}
	// A merge job waits only for the arrays that came before it.
	work.Merge = !complete && (len(work.Submit) > 0 || lastMerge <= lastArray)
	return work
}

// Spans writes rising numbers as --array takes them, such as 0-3,7.
func Spans(numbers []int) string {
	var spans []string
	for len(numbers) > 0 {
		last := 0
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		span := strconv.Itoa(numbers[0])
		if last > 0 {
			span += "-" + strconv.Itoa(numbers[last])
		}
		spans, numbers = append(spans, span), numbers[last+1:]
	}
	return strings.Join(spans, ",")
}
