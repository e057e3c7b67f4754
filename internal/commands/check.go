package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market/anvil"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/scenarios"
)

type executionCheck struct {
	*console
	source  experiment.Source
	sample  int
	options anvil.Options
	// poolFee is nil for the tape's own.
	poolFee *float64
}

func newCheckCommand(c *console) *cobra.Command {
	x := &executionCheck{console: c}
	var poolFee, protocolFee float64
	command := &cobra.Command{
		Use:   "check --results DIR",
		Short: "Execute a result's trades on Uniswap's real contracts",
		Long: `Execute a sample of a result's swaps, mints and burns on Uniswap v3's real
contracts, and report each one's error in basis points and in gas. Amounts must be
within 1 bp and a position's fees within 1%, or the exit status is 1.

The contracts run on Anvil, which is started and stopped for you. Both come from
npm; if they are missing, this command prints the line that installs them. It
needs no network unless you give --fork-url.`,
		Example: `  bardo check --results results/eth
  bardo check --results results/eth --pool-fee 0.003   # see it fail
  bardo check --results results/base --fork-url "$ARCHIVE_NODE" --sample 20`,
		Args: noStrayURL("--fork-url or --anvil-url"),
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("pool-fee") {
				x.poolFee = &poolFee
			}
			if command.Flags().Changed("protocol-fee") {
				x.options.ProtocolFee = &protocolFee
			}
			return x.run(command.Context())
		},
	}
	flags := command.Flags()
	c.registerSource(command, &x.source, "results", resultsUsage)
	flags.IntVar(&x.sample, "sample", 200, "execute `N` actions")
	flags.StringVar(&x.options.ForkURL, "fork-url", "", "fork the real pool at each action's block, from the node at `URL`")
	flags.StringVar(&x.options.URL, "anvil-url", "", "use the running Anvil at `URL`, and leave it as it was")
	flags.Float64Var(&poolFee, "pool-fee", 0, "deploy the pool with this `SHARE` as its fee, as in 0.003 (default: the tape's)")
	flags.Float64Var(&protocolFee, "protocol-fee", 0, "have the protocol take this `SHARE` of the fee, as in 0.25 (default: the tape's)")
	command.MarkFlagsMutuallyExclusive("pool-fee", "fork-url")
	command.MarkFlagsMutuallyExclusive("protocol-fee", "fork-url")
	return command
}

func (x *executionCheck) run(ctx context.Context) (err error) {
	if x.sample < 1 {
		return badInputf("--sample is %d, and must be 1 or more", x.sample)
	}
	if x.poolFee != nil && !(*x.poolFee >= 0 && *x.poolFee <= 0.5) {
		return badInputf("--pool-fee is %g, and must be a share from 0 to 0.5, such as 0.003 for 0.3%%", *x.poolFee)
	}
	if share := x.options.ProtocolFee; share != nil && !(*share >= 0 && *share <= 1) {
		return badInputf("--protocol-fee is %g, and must be a share of the fee from 0 to 1, such as 0.25 for a quarter", *share)
	}
	r, err := x.runner.Reopen(x.source)
	if err != nil {
		return err
	}
	checker, err := x.open(ctx, r.Plan)
	if err != nil {
		return badInput(err)
	}
	defer func() { err = errors.Join(err, checker.Close()) }()
	actions, err := x.sampleActions(ctx, r)
	if err != nil {
		return err
	}

	report := checkReport{Passed: true, Forked: x.options.ForkURL != "", Anvil: checker.Version(), PoolFee: x.options.Pool.Fee}
	progress := &experiment.Progress{Things: "actions", Total: int64(len(actions))}
	stop := x.watch(progress)
	for _, action := range actions {
		result, err := checker.Check(ctx, action.Action)
		if err != nil {
			stop()
			return errors.Join(ctx.Err(), fmt.Errorf("the %s of %s at tick %d: %w", action.Event.Kind, action.runID, action.Event.Tick, err))
		}
		report.add(action, result)
		progress.Done.Add(1)
	}
	stop()
	report.summarise()
	if err := x.print(report, report.write); err != nil || report.Passed {
		return err
	}
	return fmt.Errorf("%d of %d actions differ from their execution by more than is allowed", report.Failed, len(actions))
}

func (x *executionCheck) open(ctx context.Context, plan *scenarios.Plan) (*anvil.Checker, error) {
	first, err := plan.Market(0)
	if err != nil {
		return nil, err
	}
	if x.options.Pool = first.Pool(); x.poolFee != nil {
		x.options.Pool.Fee = *x.poolFee
	}
	config := plan.Config()
	if config.MirageConfig != nil {
		x.options.Port = config.MirageConfig.AnvilPort
	}
	if x.options.ForkURL != "" && (config.Markets == "bootstrap" || config.RegimeFilter != nil) {
		return nil, errors.New("these runs met days that were resampled or filtered, which no block of the chain matches; check them without --fork-url")
	}
	if x.options.ForkURL != "" && !config.Synthetic() {
		if x.options.Tape, err = archive.Load(config.Tape); err != nil {
			return nil, err
		}
	}
	return anvil.Open(ctx, x.options)
}
