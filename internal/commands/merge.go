package commands

import (
	"errors"

	"github.com/spf13/cobra"
)

func newMergeCommand(c *console) *cobra.Command {
	var out, tape string
	command := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of a plan into one result",
		Long: `Join the runs that --shard left in one or more folders, and report on them. The
result is the one that the command gives without --shard. No tape is needed,
except by 'bardo tune', whose held-out runs are simulated here.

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
			found, err := c.runner.Merge(command.Context(), dirs, out, tape)
			if err != nil {
				return err
			}
			return c.publish(command.Context(), found)
		},
	}
	command.Flags().StringVar(&out, "out", "", "results folder `DIR`, which may be one of the shards' (default: theirs, if they share one)")
	command.Flags().StringVar(&tape, "tape", "", "a search's tape `FILE`, if it has moved")
	c.registerPage(command)
	c.registerVerbose(command)
	return command
}
