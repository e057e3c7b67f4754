package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ended are the states that a job does not leave. Slurm goes on listing such a job for some minutes.
var ended = strings.Fields("BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED REVOKED TIMEOUT")

// Queue asks squeue for the user's jobs that write to the batch's folder.
func (b *Batch) Queue(ctx context.Context) (Queued, error) {
	squeue := exec.CommandContext(ctx, "squeue", "--me", "--all", "--array", "--states=all", "--noheader", "--format=%F %K %T %j")
	// These variables would hide jobs, or change the columns.
	squeue.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "SQUEUE_") })
	listing, err := output(ctx, squeue)
	if err != nil {
		return nil, err
	}
	return b.readQueue(listing)
}

func (b *Batch) readQueue(listing string) (queued Queued, err error) {
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		if len(fields) != 4 || !strings.HasPrefix(fields[3], b.folderPrefix()) || slices.Contains(ended, fields[2]) {
			continue
		}
		t := task{name: fields[3]}
		if t.job, err = strconv.Atoi(fields[0]); err == nil && fields[1] != "N/A" {
			t.shard = new(int)
			*t.shard, err = strconv.Atoi(fields[1])
		}
		if err != nil {
			return nil, fmt.Errorf("squeue printed %q, which is not a job and its task", strings.TrimSpace(line))
		}
		queued = append(queued, t)
	}
	return queued, nil
}

// Try asks Slurm whether it would take the job, and submits nothing.
func (j Job) Try(ctx context.Context) error {
	_, err := j.sbatch(ctx, "--test-only")
	return err
}

// jobLine finds a job's ID among what a site's own sbatch adds, such as a banner.
// A cluster's name may follow the ID, and some wrappers ignore --parsable.
var jobLine = regexp.MustCompile(`(?m)^\s*(?:Submitted batch job )?(\d+)(?:;\S+| on cluster \S+)?\s*$`)

// Submit returns the job's ID.
func (j Job) Submit(ctx context.Context) (int, error) {
	answer, err := j.sbatch(ctx, "--parsable")
	if err != nil {
		return 0, err
	}
	lines := jobLine.FindAllStringSubmatch(answer, -1)
	if lines == nil {
		return 0, fmt.Errorf("sbatch printed %q, which has no job's ID. The job may be queued all the same, and the same call again will find it", answer)
	}
	return strconv.Atoi(lines[len(lines)-1][1])
}

func (j Job) sbatch(ctx context.Context, mode string) (string, error) {
	sbatch := exec.CommandContext(ctx, "sbatch", append([]string{mode}, j.Arguments...)...)
	sbatch.Stdin = strings.NewReader(j.Script)
	return output(ctx, sbatch)
}

func output(ctx context.Context, command *exec.Cmd) (string, error) {
	text, err := command.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return string(text), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.As(err, &exit):
		return "", fmt.Errorf("%s failed with %w:\n%s", command.Args[0], err, strings.TrimSpace(string(exit.Stderr)))
	}
	return "", fmt.Errorf("%w. Run this on a machine that submits to Slurm; for other schedulers there is --shard", err)
}
