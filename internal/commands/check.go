package commands

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/execution"
)

func newCheckCommand(c *console) *cobra.Command {
	var x execution.Check
	var poolFee, protocolFee float64
	command := &cobra.Command{
		Use:   "check --results DIR",
		Short: "Execute a result's trades on Uniswap's real contracts",
		Long: `Execute a sample of a result's swaps, mints and burns on Uniswap v3's real
contracts, and report each one's error in basis points and in gas. Amounts must be
within 1 bp and a position's fees within 1%, or the exit status is 1. For a
shared pool it executes a tick's net order, and compares the clearing price. A
shared range's fees depend on all the others, so only its amounts are checked. A
fork lacks the Golems' ranges, so check offline if they are much of the pool.

The contracts run on Anvil, which is started and stopped for you. Both come from
npm; if they are missing, this command prints the line that installs them. It
needs no network unless you give --fork-url.

They are looked for in ~/.cache/bardo/tools, or the folder that BARDO_TOOLS names,
and Anvil then on the PATH. Transactions go only to a node that has identified
itself as Anvil, and nothing else should use that node meanwhile. A forked node is
only read, and for old blocks it must be an archive node.

The sample is split evenly among swaps, mints and burns, from up to eight runs,
and is always the same for a result. Gas is reported, and does not decide. The JSON
has passed, failed, forked, anvil, poolFee, protocolFee, the summaries errors and
gas, and each of the actions.`,
		Example: `  bardo check --results results/eth
  bardo check --results results/eth --pool-fee 0.003   # see it fail
  bardo check --results results/base --fork-url "$ARCHIVE_NODE" --sample 20`,
		Args: noStrayURL("--fork-url or --anvil-url"),
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("pool-fee") {
				x.PoolFee = &poolFee
			}
			if command.Flags().Changed("protocol-fee") {
				x.Anvil.ProtocolFee = &protocolFee
			}
			found, err := x.Run(command.Context(), c.runner)
			if err != nil {
				return err
			}
			if err := c.print(found, func(w io.Writer) { writeCheck(w, found) }); err != nil || found.Passed {
				return err
			}
			return fmt.Errorf("%d of %d actions differ from their execution by more than is allowed", found.Failed, len(found.Actions))
		},
	}
	flags := command.Flags()
	c.registerSource(command, &x.Source, "results", resultsUsage)
	flags.IntVar(&x.Sample, "sample", 200, "execute `N` actions")
	flags.StringVar(&x.Anvil.ForkURL, "fork-url", "", "fork the real pool at each action's block, from the node at `URL`")
	flags.StringVar(&x.Anvil.URL, "anvil-url", "", "use the running Anvil at `URL`, and leave it as it was")
	flags.Float64Var(&poolFee, "pool-fee", 0, "deploy the pool with this `SHARE` as its fee, as in 0.003 (default: the tape's)")
	flags.Float64Var(&protocolFee, "protocol-fee", 0, "have the protocol take this `SHARE` of the fee, as in 0.25 (default: the tape's)")
	command.MarkFlagsMutuallyExclusive("pool-fee", "fork-url")
	command.MarkFlagsMutuallyExclusive("protocol-fee", "fork-url")
	return command
}

func writeCheck(w io.Writer, r *execution.Report) {
	where := fmt.Sprintf("a %.6g%% pool at the recorded price and liquidity", 100*r.PoolFee)
	if r.ProtocolFee > 0 {
		where += fmt.Sprintf(", whose protocol takes up to %.4g%% of the fee", 100*r.ProtocolFee)
	}
	if r.Forked {
		where = "forks of the real pool at the recorded blocks"
	}
	fmt.Fprintf(w, "Executed %d actions with %s, on %s.\n\n", len(r.Actions), r.Anvil, where)
	fmt.Fprintf(w, "%-15s %6s %11s %11s %8s %7s\n", "Error in bp", "count", "median", "worst", "allowed", "failed")
	for _, e := range r.Errors {
		fmt.Fprintf(w, "%-15s %6d %11.4f %11.4f %8g %7d\n", e.Kind+" "+e.Figure, e.Count, e.MedianBp, e.WorstBp, e.ToleranceBp, e.Failed)
	}
	if slices.ContainsFunc(r.Errors, func(e execution.FigureErrors) bool { return e.WorstBp > e.ToleranceBp && e.Failed == 0 }) {
		fmt.Fprintln(w, "A larger error passes where it is worth 0.000003 USD or less: that is rounding.")
	}
	fmt.Fprintf(w, "\n%-8s %10s %9s %9s %9s %8s\n", "Gas", "simulated", "least", "median", "most", "error")
	for _, g := range r.Gas {
		fmt.Fprintf(w, "%-8s %10d %9d %9d %9d %+7.1f%%\n", g.Kind, g.Simulated, g.Least, g.Median, g.Most, 100*(float64(g.Simulated)/float64(g.Median)-1))
	}
	if r.Passed {
		fmt.Fprintln(w, "\nPassed.")
		return
	}
	const listed = 5
	fmt.Fprintf(w, "\nFailed: %d actions, of which --json lists all.\n", r.Failed)
	failures := slices.DeleteFunc(slices.Clone(r.Actions), func(a execution.Action) bool { return a.Passed })
	for _, action := range failures[:min(listed, len(failures))] {
		fmt.Fprintf(w, "  - %s, tick %d, %s: %s\n", action.RunID, action.Tick, action.Kind, faultOf(action))
	}
}

func faultOf(a execution.Action) string {
	for _, f := range a.Figures {
		if !f.Passed {
			return fmt.Sprintf("%s simulated as %.9g and executed as %.9g (%+.2f bp)", f.Name, f.Simulated, f.Executed, f.ErrorBp)
		}
	}
	return a.Rejected
}
