package commands

import (
	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/view/report"
)

const mostPartitions = 20

func newPBOCommand(c *console) *cobra.Command {
	var dir, metric string
	var partitions int
	command := &cobra.Command{
		Use:     "pbo --results DIR",
		Aliases: []string{"eval:thesis:pbo"},
		Short:   "Estimate the chance that the best arm of a result is overfit",
		Long: `Cut a result's days into partitions, choose the best arm on each half of them,
and see how it ranks on the other half. PBO is the share of halves on which it
ranks no better than the median. Also give each arm's deflated Sharpe ratio and
GT-Score. In a sweep the choice is among every arm of every cell, and only the
best has those two. It needs no tape, simulates nothing and writes nothing.`,
		Example: `  bardo pbo --results results/eth
  bardo pbo --results results/eth --partitions 16 --metric sortino --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if partitions < 2 || partitions > mostPartitions || partitions%2 != 0 {
				return fault.Inputf("--partitions is %d, and must be an even number from 2 to %d", partitions, mostPartitions)
			}
			var names []string
			for _, ranking := range thesis.Rankings() {
				names = append(names, string(ranking))
			}
			if err := schema.OneOf("--metric", metric, names); err != nil {
				return fault.Input(err)
			}
			found, err := c.runner.PBO(dir, partitions, analysis.Ranking(metric))
			if err != nil {
				return err
			}
			return c.tell(found, report.Selection(found.Selection))
		},
	}
	flags := command.Flags()
	requireFolder(command, &dir, "results", resultsUsage)
	flags.IntVar(&partitions, "partitions", thesis.DefaultPartitions, "cut the days into `N` partitions, an even number up to 20")
	flags.StringVar(&metric, "metric", string(analysis.BySharpe), "`SCORE` to rank by: sharpe, sortino, pnl or gt_score")
	return command
}
