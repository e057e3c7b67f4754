package slurm

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Job is one call of sbatch: its arguments, and the script on its standard input.
type Job struct {
	Arguments []string `json:"arguments"`
	Script    string   `json:"script"`
}

// String is the call as it would be typed.
func (j Job) String() string {
	end := "END"
	for strings.Contains(j.Script, end) {
		end += "_"
	}
	return fmt.Sprintf("sbatch %s <<'%s'\n%s%s\n", quote(j.Arguments...), end, j.Script, end)
}

// ArrayJob simulates the given shards, each on the cores that Slurm gives it.
func (b *Batch) ArrayJob(shards []int) Job {
	array := "--array=" + Spans(shards)
	if b.AtOnce > 0 {
		array += "%" + strconv.Itoa(b.AtOnce)
	}
	// The user's own flags come last, and so prevail.
	command := fmt.Sprintf(`%s --shard="$SLURM_ARRAY_TASK_ID"/%d --workers="${SLURM_CPUS_ON_NODE:-1}" %s`,
		quote(b.Program, b.Command[0]), b.Shards, quote(append([]string{"--out=" + b.Dir}, b.Command[1:]...)...))
	return b.job(command, "shard-%a-job-%A.log", array)
}

// MergeJob follows the queued jobs of some work, and a new array unless that is 0.
// It runs however they end, so that its log names any shard that is missing. A
// job that waited for their success would stay in the queue for ever.
func (b *Batch) MergeJob(work Work, array int) Job {
	var after string
	for _, job := range append([]int{array}, work.after...) {
		if job != 0 {
			after += ":" + strconv.Itoa(job)
		}
	}
	job := b.job(quote(b.Program, "merge", b.Dir), "merge-job-%j.log")
	if after != "" {
		job.Arguments = append(job.Arguments, "--dependency=afterany"+after)
	}
	return job
}

// job keeps every path out of the #SBATCH lines, which have a quoting of their own.
func (b *Batch) job(command, logPattern string, arguments ...string) Job {
	script := "#!/bin/sh\n"
	for _, option := range b.Options {
		script += "#SBATCH " + option + "\n"
	}
	// With exec, the signal of a cancellation or a time limit reaches bardo itself.
	script += "cd " + quote(b.WorkDir) + " || exit\nexec " + command + "\n"
	log := filepath.Join(strings.ReplaceAll(b.LogDir(), "%", "%%"), logPattern)
	return Job{append([]string{"--job-name=" + b.JobName(), "--output=" + log}, arguments...), script}
}

var plainWord = regexp.MustCompile(`^[\w./-][\w./,:=+-]*$`)

// quote makes each text one word to the shell.
func quote(texts ...string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		if words[i] = text; !plainWord.MatchString(text) {
			words[i] = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// reserved are the options of sbatch that a batch sets itself or cannot work with.
var reserved = []struct {
	pattern *regexp.Regexp
	reason  string
}{
	{option("array", "a"), "use --shards and --at-once"},
	{option("job-name", "J"), "a second call finds the jobs by their name"},
	{option("output", "o"), "logs go to slurm/ in the results folder"},
	{option("wait", "W"), "use the --wait of bardo slurm"},
	{option("clusters?", "M"), "set SLURM_CLUSTERS instead, which squeue reads too"},
	{option("test-only|wrap", ""), "to see what would be submitted, use --dry-run"},
}

func option(long, short string) *regexp.Regexp {
	if short != "" {
		short = "|-" + short
	}
	return regexp.MustCompile(`(?:^|\s)(--(?:` + long + `)(?:[=\s]|$)` + short + `)`)
}

// CheckOption refuses what cannot follow #SBATCH in a batch's scripts.
func CheckOption(text string) error {
	if !strings.HasPrefix(text, "-") || strings.ContainsAny(text, "\r\n") {
		return errors.New("write one line of sbatch's options, as in --sbatch '--time=30 --mem=2G'")
	}
	for _, r := range reserved {
		if found := r.pattern.FindStringSubmatch(text); found != nil {
			return fmt.Errorf("%s cannot be passed on: %s", strings.TrimRight(found[1], "= \t"), r.reason)
		}
	}
	return nil
}

// Check refuses a folder in which Slurm could not open a log.
func (b *Batch) Check() error {
	// In a pattern for a log's name, a backslash vanishes, and turns off every %.
	if strings.Contains(b.Dir, `\`) {
		return fmt.Errorf("the path %s has a backslash, and Slurm cannot write logs there. Choose another folder with --out", b.Dir)
	}
	return nil
}
