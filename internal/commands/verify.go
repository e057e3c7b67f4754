package commands

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
)

func newVerifyCommand(c *console) *cobra.Command {
	var source experiment.Source
	var sample int
	command := &cobra.Command{
		Use:   "verify --results DIR",
		Short: "Simulate a result again, and check that it is the same",
		Long: `Simulate a folder's runs again from its manifest, and compare their digests and
figures with the recorded ones. Also check the report's digest and verdicts, and
the final files' checksums. Nothing is written. A mismatch exits with status 1.

The JSON has verified, digest, runs, rerun and mismatches.`,
		Example: `  bardo verify --results results/eth
  bardo verify --results results/eth --sample 8 --tape moved/eth.parquet`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("sample") && sample < 1 {
				return fault.Inputf("--sample is %d, and must be 1 or more", sample)
			}
			ctx := command.Context()
			found, err := fault.RunCancellable(ctx, func() (*experiment.Verification, error) { return c.runner.Verify(ctx, source, sample) })
			if err != nil {
				return err
			}
			if err := c.print(found, func(w io.Writer) { writeVerification(w, found) }); err != nil || found.Verified {
				return err
			}
			return fmt.Errorf("%s does not verify", source.Dir)
		},
	}
	c.registerSource(command, &source, "results", resultsUsage+", or a bundle that 'bardo report --bundle' made")
	command.Flags().IntVar(&sample, "sample", 0, "simulate only `N` of the runs (default: all)")
	return command
}

func writeVerification(w io.Writer, v *experiment.Verification) {
	if v.Verified {
		fmt.Fprintf(w, "Verified: %d of %d runs were simulated again, with the same results.\nDigest %s\n", v.Rerun, v.Runs, v.Digest)
		return
	}
	fmt.Fprintf(w, "Not verified, after simulating %d of %d runs again:\n", v.Rerun, v.Runs)
	for _, mismatch := range v.Mismatches {
		fmt.Fprintf(w, "  - %s\n", mismatch)
	}
}
