package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/remote/slurm"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/cluster"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/report"
)

// notForTasks are the flags of a simulating command that a job array cannot take.
var notForTasks = map[string]string{
	"--shard":           "each task is given its own. Choose their number with --shards, before the --",
	"--dry-run":         "put it before the -- to see the jobs, or leave out 'bardo slurm' for an estimate",
	"--profile":         "a profile is of one process",
	"--trace":           "a trace is of one process",
	"--mirage-endpoint": "its URL would be kept in the job's script. Make a tape with 'bardo tape fetch', and name it with --tape",
}

func newSlurmCommand(c *console) *cobra.Command {
	s := &cluster.Submission{Runner: &c.runner}
	var wait, dryRun bool
	command := &cobra.Command{
		Use:   "slurm [flags] -- COMMAND...",
		Short: "Run a sweep or an experiment on a Slurm cluster",
		Long: `Submit a sweep, tune, thesis, ablation, compare or run as a job array with a task
for each shard, and a job that merges them however they end. The result is the one
that the command gives on one machine.

The same call again submits only the shards that are neither done nor still in
the queue. The nodes must see this program, the working directory and the
results folder at the same paths. Logs go to slurm/ in the results folder.

While jobs are queued for a folder, another plan or another --shards is refused.
Slurm's MaxArraySize limits --shards. With --wait, the exit status is 1 if the jobs
end without a result. A thesis with --controls tunes its control in each task.

SBATCH_ variables override --sbatch, which cannot hold --array, --job-name,
--output, --wait, --clusters, --test-only or --wrap. The command cannot have
--shard, --dry-run, --profile, --trace or --mirage-endpoint, nor a backslash in its
folder's path. It is kept in the job's script, so a node's URL with more than a
scheme and a host must come from the file of --config, and not from --set.

The JSON has results, logs, jobName, shards, the lists submitted and alreadyQueued,
the IDs arrayJob and mergeJob (null unless this call submitted them), runs,
savedRuns and digest (null until merged). A dry run's has calls, each with
arguments and script.`,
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
			if shards := s.Batch.Shards; command.Flags().Changed("shards") && (shards < 1 || shards > results.MaxShards) {
				return fault.Inputf("--shards is %d, and must be from 1 to %d", shards, results.MaxShards)
			}
			if s.Batch.AtOnce < 0 {
				return fault.Inputf("--at-once is %d, and cannot be negative", s.Batch.AtOnce)
			}
			ctx := command.Context()
			request, err := c.requestOf(ctx, args)
			if s.Batch.Command = args; err != nil {
				return fault.Input(err)
			}
			if dryRun {
				rehearsal, err := fault.RunCancellable(ctx, func() (*cluster.Rehearsal, error) { return s.Rehearse(request) })
				if err != nil {
					return err
				}
				return c.print(rehearsal, func(w io.Writer) { writeRehearsal(w, rehearsal) })
			}
			report, err := fault.RunCancellable(ctx, func() (*cluster.Report, error) { return s.Submit(ctx, request, wait) })
			if err != nil {
				return err
			}
			return c.printSubmission(report, wait)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	// Without this, a forgotten -- would be reported as a flag that slurm lacks.
	flags.SetInterspersed(false)
	flags.IntVar(&s.Batch.Shards, "shards", 0, "divide the runs among `N` tasks (default 16, or as many as there are runs)")
	flags.IntVar(&s.Batch.AtOnce, "at-once", 0, "run at most `N` tasks of an array at a time (default: no limit)")
	flags.Func("sbatch", "give both jobs these `OPTIONS`, written as they would follow #SBATCH; may be repeated", func(text string) error {
		text = strings.TrimSpace(text)
		s.Batch.Options = append(s.Batch.Options, text)
		return slurm.CheckOption(text)
	})
	flags.BoolVar(&wait, "wait", false, "wait for the jobs, and print the result; Ctrl-C leaves them running")
	flags.BoolVar(&dryRun, "dry-run", false, "print the calls of sbatch, and submit nothing; it needs no Slurm, and ignores the queue")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if errors.As(err, new(*pflag.NotExistError)) {
			return fmt.Errorf("%w. An option of sbatch goes in --sbatch, and a flag of the command after the --", err)
		}
		return err
	})
	command.MarkFlagsMutuallyExclusive("wait", "dry-run")
	return command
}

// keyedURL finds a URL that has more than a scheme and a host, which are all that may be written down.
var keyedURL = regexp.MustCompile(`://[^\s/?#@]*([?#@]|/[^\s"',}])`)

// requestOf reads a simulating command line, such as "thesis --seed 2", as a task would.
func (c *console) requestOf(ctx context.Context, args []string) (none experiment.Request, _ error) {
	for _, arg := range args {
		if flag, _, _ := strings.Cut(arg, "="); notForTasks[flag] != "" {
			return none, fmt.Errorf("%s cannot be used under bardo slurm: %s", flag, notForTasks[flag])
		}
		if strings.Contains(arg, "mirageConfig") && keyedURL.MatchString(arg) {
			return none, errors.New("the URL for mirageConfig may hold a key, and would be kept in the job's script. " +
				"Put it in the file of --config, or make a tape with 'bardo tape fetch' and name it with --tape")
		}
	}
	// Whichever side of the -- it is on, --json asks for the answer that the user reads.
	group, all := &cobra.Command{Use: "bardo"}, simulations(c)
	group.PersistentFlags().BoolVar(&c.json, "json", c.json, "")
	for _, s := range all {
		group.AddCommand(s.command)
	}
	command, rest, _ := group.Find(args)
	i := slices.IndexFunc(all, func(s *simulation) bool { return s.command == command })
	if i < 0 {
		return none, fmt.Errorf("%.40q does not begin with a command that simulates: thesis, ablation, compare, sweep or run", args[0])
	}
	if err := command.ParseFlags(rest); err != nil {
		return none, err
	}
	rest = command.Flags().Args()
	if err := cmp.Or(command.ValidateArgs(rest), command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
		return none, err
	}
	err := all[i].read(ctx, rest)
	return all[i].request, err
}

// printSubmission prints the result if there is one. After a wait, the lack of one is a failure.
func (c *console) printSubmission(r *cluster.Report, waited bool) error {
	if r.Folder, r.Headline = r.Results, r.String(); r.Conclusion != nil {
		r.Headline = report.Headline(r.Conclusion)
		return c.printConclusion(r, r.Conclusion, "")
	}
	return cmp.Or(c.print(r, func(w io.Writer) {
		if !waited {
			fmt.Fprintf(w, "%s\n%d of %d runs are saved. The same call again submits only what is missing; with --wait it prints the result.\n\n", r, r.SavedRuns, r.Runs)
			fmt.Fprintf(w, "Jobs    squeue --name %s\nLogs    %s\nResults %s\n", r.JobName, r.Logs, r.Results)
		}
	}), r.Failure)
}

func writeRehearsal(w io.Writer, r *cluster.Rehearsal) {
	switch len(r.Calls) {
	case 0:
		fmt.Fprintf(w, "Nothing would be submitted: %s is complete.\n", r.Would.Results)
	case 1:
		fmt.Fprintln(w, "Every run is saved, so only the merge would be submitted.")
	default:
		fmt.Fprintf(w, "%d of %d shards would be submitted, and then their merge, with --dependency=afterany and the array's ID.\n", len(r.Would.Submitted), r.Would.Shards)
	}
	for _, job := range r.Calls {
		fmt.Fprint(w, "\n", job)
	}
}
