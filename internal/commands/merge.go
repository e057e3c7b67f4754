package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
)

func newMergeCommand(c *console) *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of a plan into one result",
		Long: `Join the runs that --shard left in one or more folders, and report on them. The
result is the one that the command gives without --shard. No tape is needed.

Shards may share one folder, even at the same time. A shard that was run twice
does no harm. Missing shards are named, and those of another plan or model
version are refused. A folder other than --out is left as it is.`,
		Example: `  bardo thesis --shard 0/2 --out results/big &
  bardo thesis --shard 1/2 --out results/big; wait
  bardo merge results/big

  bardo merge from-alice from-bob --out results/both`,
		Args: func(_ *cobra.Command, dirs []string) error {
			switch {
			case len(dirs) == 0:
				return errors.New("merge takes the folders that hold the shards")
			case len(dirs) > 1 && out == "":
				return errors.New("name a folder for the merged result with --out")
			}
			return nil
		},
		RunE: func(command *cobra.Command, dirs []string) error {
			ctx := command.Context()
			err := promptly(ctx, func() error { return c.merge(ctx, dirs, cmp.Or(out, dirs[0])) })
			if errors.Is(err, context.Canceled) {
				return statusError{fmt.Errorf("%w: no run is lost. Run the same command again to go on", errInterrupted), statusInterrupted}
			}
			return err
		},
	}
	command.Flags().StringVar(&out, "out", "", "results folder `DIR`, which may be one of the shards' (default: theirs, if they share one)")
	c.page.register(command)
	return command
}

func (c *console) merge(ctx context.Context, dirs []string, out string) (err error) {
	shards, err := results.Gather(ctx, dirs)
	if err != nil {
		return badInput(err)
	}
	folder, err := results.Open(out, shards.Plan)
	if err != nil {
		return badInput(err)
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	c.warnAll(shards.Plan.Warnings)
	if err := folder.Adopt(ctx, shards); err != nil {
		return err
	}
	runs, err := assemble(ctx, folder)
	if err != nil {
		return err
	}
	return c.publish(folder, runs)
}

// shardReport is what a finished shard prints.
type shardReport struct {
	Shard  int `json:"shard"`
	Shards int `json:"shards"`
	// Runs of the plan's PlanRuns are the shard's.
	Runs     int    `json:"runs"`
	PlanRuns int    `json:"planRuns"`
	Results  string `json:"results"`
}

func (s *simulation) printShard(folder *results.Folder) error {
	report := shardReport{s.shard.Index, s.shard.Count, len(folder.RunIDs()), folder.Manifest().Layout().Runs(), folder.Dir()}
	return s.print(report, func(w io.Writer) {
		fmt.Fprintf(w, "Shard %s is done: its %d of the plan's %d runs are in %s.\nWhen every shard is done, 'bardo merge' joins them.\n",
			s.shard, report.Runs, report.PlanRuns, report.Results)
	})
}
