package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/remote/slurm"
	"github.com/bardo-sim/bardo/internal/store/results"
)

const usualShards = 16

// notForTasks are the flags of a simulating command that a job array cannot take.
var notForTasks = map[string]string{
	"--shard":           "each task is given its own. Choose their number with --shards, before the --",
	"--dry-run":         "put it before the -- to see the jobs, or leave out 'bardo slurm' for an estimate",
	"--profile":         "a profile is of one process",
	"--trace":           "a trace is of one process",
	"--mirage-endpoint": "its URL would be kept in the job's script. Make a tape with 'bardo tape fetch', and name it with --tape",
}

// submission is the slurm command.
type submission struct {
	*console
	batch        slurm.Batch
	wait, dryRun bool
	planned
}

func newSlurmCommand(c *console) *cobra.Command {
	s := &submission{console: c}
	command := &cobra.Command{
		Use:   "slurm [flags] -- COMMAND...",
		Short: "Run a sweep or an experiment on a Slurm cluster",
		Long: `Submit a sweep, thesis, ablation, compare or run as a job array with a task for
each shard, and a job that then merges them. The result is the one that the
command gives on one machine.

The same call again submits only the shards that are neither done nor still in
the queue. The nodes must see this program, the working directory and the
results folder at the same paths. Logs go to slurm/ in the results folder.`,
		Example: `  bardo slurm --wait -- thesis --repetitions 500 --out results/big
  bardo slurm --shards 100 --sbatch=--time=30 --sbatch=--cpus-per-task=4 -- \
      sweep --vary market.shiftDays=5,10,20 --repetitions 1000
  bardo slurm --dry-run -- ablation --mechanism all`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || command.ArgsLenAtDash() != 0 {
				return errors.New("give the command after --, as in 'bardo slurm --wait -- thesis --seed 2'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if shards := s.batch.Shards; command.Flags().Changed("shards") && (shards < 1 || shards > results.MaxShards) {
				return badInputf("--shards is %d, and must be from 1 to %d", shards, results.MaxShards)
			}
			if s.batch.AtOnce < 0 {
				return badInputf("--at-once is %d, and cannot be negative", s.batch.AtOnce)
			}
			return promptly(command.Context(), func() error { return s.run(command.Context(), args) })
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	// Without this, a forgotten -- would be reported as a flag that slurm lacks.
	flags.SetInterspersed(false)
	flags.IntVar(&s.batch.Shards, "shards", 0, "divide the runs among `N` tasks (default 16, or as many as there are runs)")
	flags.IntVar(&s.batch.AtOnce, "at-once", 0, "run at most `N` tasks of an array at a time (default: no limit)")
	flags.Func("sbatch", "give both jobs these `OPTIONS`, written as they would follow #SBATCH; may be repeated", func(text string) error {
		text = strings.TrimSpace(text)
		s.batch.Options = append(s.batch.Options, text)
		return slurm.CheckOption(text)
	})
	flags.BoolVar(&s.wait, "wait", false, "wait for the jobs, and print the result; Ctrl-C leaves them running")
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the calls of sbatch, and submit nothing; it needs no Slurm, and ignores the queue")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if errors.As(err, new(*pflag.NotExistError)) {
			return fmt.Errorf("%w. An option of sbatch goes in --sbatch, and a flag of the command after the --", err)
		}
		return err
	})
	command.MarkFlagsMutuallyExclusive("wait", "dry-run")
	return command
}

func (s *submission) run(ctx context.Context, args []string) error {
	if err := s.describe(ctx, args); err != nil {
		return err
	}
	work, progress, err := s.survey(ctx)
	if err != nil {
		return badInput(err)
	}
	report := &slurmReport{
		Results: s.dir, Logs: filepath.Join(s.dir, filepath.Base(s.batch.LogDir())), JobName: s.batch.JobName(), Shards: s.batch.Shards,
		Submitted: work.Submit, AlreadyQueued: work.Queued,
	}
	if s.dryRun {
		return s.printCalls(work)
	}
	if err := s.submit(ctx, work, report); err != nil {
		return err
	}
	if s.wait && !progress.Complete {
		s.note("%s", report.submission())
		if progress, err = s.await(ctx, progress); err != nil {
			return err
		}
	}
	return s.finish(report, progress)
}

// describe checks the command as a task would, and makes a batch of it.
func (s *submission) describe(ctx context.Context, args []string) (err error) {
	for _, arg := range args {
		if flag, _, _ := strings.Cut(arg, "="); notForTasks[flag] != "" {
			return badInputf("%s cannot be used under bardo slurm: %s", flag, notForTasks[flag])
		}
		// Whichever side of the -- it is on, this asks for the answer that the user reads.
		s.json = s.json || arg == "--json"
	}
	if s.planned, err = s.planOf(ctx, args); err != nil {
		return err
	}
	b := &s.batch
	// The default folder's name stands for the plan and its repetitions.
	b.Command, b.Plan = args, s.manifest.DefaultDir()
	var programErr, workDirErr error
	b.Program, programErr = os.Executable()
	b.WorkDir, workDirErr = os.Getwd()
	b.Dir, err = filepath.Abs(s.dir)
	return cmp.Or(err, programErr, workDirErr, badInput(b.Check()))
}

// survey settles the number of shards, and finds what remains to be done.
func (s *submission) survey(ctx context.Context) (work slurm.Work, progress results.Progress, err error) {
	runs := s.manifest.Layout().Runs()
	if s.batch.Shards > runs {
		s.note("The plan has only %d runs, so it takes %d shards and not %d.", runs, runs, s.batch.Shards)
		s.batch.Shards = runs
	}
	var queued slurm.Queued
	if !s.dryRun {
		if queued, err = s.batch.Queue(ctx); err != nil {
			return work, progress, err
		}
	}
	if err := s.batch.Adopt(queued); err != nil {
		return work, progress, err
	}
	s.batch.Shards = cmp.Or(s.batch.Shards, min(runs, usualShards))
	progress, err = results.ShardProgress(s.dir, s.manifest, s.batch.Shards)
	return queued.Remaining(progress.Unfinished, progress.Complete), progress, err
}

func (s *submission) submit(ctx context.Context, work slurm.Work, report *slurmReport) error {
	if !work.Merge {
		return nil
	}
	// Slurm has its say before anything is written.
	if err := s.calls(work)[0].Try(ctx); err != nil {
		return badInputf("%w\nNothing was submitted. Check --sbatch, and that --shards is within the cluster's MaxArraySize", err)
	}
	s.warnAll(s.plan.Warnings())
	var array int
	if len(work.Submit) > 0 {
		// With the plan in the folder, a task refuses a configuration that was edited while it waited.
		folder, err := results.OpenShard(s.dir, s.manifest, results.Shard{Index: work.Submit[0], Count: s.batch.Shards})
		if err != nil {
			return badInput(err)
		}
		if err := folder.Close(); err != nil {
			return err
		}
	}
	err := os.MkdirAll(s.batch.LogDir(), 0o777)
	if err == nil && len(work.Submit) > 0 {
		array, err = s.batch.ArrayJob(work.Submit).Submit(ctx)
		report.ArrayJob = &array
	}
	if err != nil {
		return err
	}
	merge, err := s.batch.MergeJob(work, array).Submit(ctx)
	if err != nil {
		return errors.Join(err, errors.New("the merge job was not submitted. Any tasks go on, and the same call again submits only what is missing"))
	}
	report.MergeJob = &merge
	return nil
}

// calls are the jobs of some work, as far as they are known before the first has an ID.
func (s *submission) calls(work slurm.Work) []slurm.Job {
	jobs := []slurm.Job{}
	if len(work.Submit) > 0 {
		jobs = append(jobs, s.batch.ArrayJob(work.Submit))
	}
	if work.Merge {
		jobs = append(jobs, s.batch.MergeJob(work, 0))
	}
	return jobs
}
