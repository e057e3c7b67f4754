package commands

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
)

const monteCarloPage = "montecarlo.html"

type monteCarlo struct {
	*console
	config     montecarlo.Config
	source     experiment.Source
	runID, out string
}

func newMonteCarloCommand(c *console) *cobra.Command {
	x := &monteCarlo{console: c, config: montecarlo.DefaultConfig()}
	command := &cobra.Command{
		Use:   "montecarlo --results DIR [--run ID] [--iterations N] [--closed-loop]",
		Short: "Test a run against skipped trades, slippage, order and gas",
		Long: `Simulate one of a folder's runs again, check its digest, and execute its decisions
many times over with random faults. With --closed-loop the Golems are simulated
each time, and react. The run passes the gate if its drawdown, in 95% of the
iterations, is at most twice the backtest's. The exit status is 0 either way.

Drawdowns are of total equity at the end of each day. The gate is null if the run
made no trade, every seat went broke, or the backtest has no drawdown or one of
half its peak or more. A run of a day or less has no Sharpe ratio.

Slippage is uniform up to its limit. A moved fill is uniform over the prices that
its tick passed through, from the close before. The factor on gas is lognormal,
with a mean of 1 and a standard deviation of 0.5 in the logarithm.

In the open loop, an order moves from what the seat really holds to what it was
to hold, as far as it can afford. A range that is kept goes on earning. Running
costs, and the cost of crowding in a shared pool, are as they were in the run.

The result is also saved as montecarlo.json and montecarlo.html, in place of any
earlier ones.`,
		Example: `  bardo run --duration 30 --out one
  bardo montecarlo --results one
  bardo montecarlo --results one --skip-probability 0.2 --max-slippage-bps 30
  bardo montecarlo --results one --closed-loop --iterations 100 --out reacting`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if x.config.ClosedLoop && !command.Flags().Changed("iterations") {
				x.config.Iterations = montecarlo.ClosedLoopIterations
			}
			return x.run(command.Context())
		},
	}
	flags, config := command.Flags(), &x.config
	c.registerSource(command, &x.source, "results", resultsUsage)
	flags.StringVar(&x.runID, "run", "", "the run's `ID`, as in runs.jsonl (default: the first of Full Bardo, or of the control)")
	flags.IntVar(&config.Iterations, "iterations", config.Iterations, "disturb the run `N` times")
	flags.BoolVar(&config.ClosedLoop, "closed-loop", false, fmt.Sprintf("let the Golems react, in %d iterations unless --iterations says otherwise", montecarlo.ClosedLoopIterations))
	flags.Float64Var(&config.SkipProbability, "skip-probability", config.SkipProbability, "`CHANCE` that an order is never filled")
	flags.Float64Var(&config.MaxSlippageBps, "max-slippage-bps", config.MaxSlippageBps, "each swap loses up to `BPS` basis points more")
	flags.BoolVar(&config.RandomizeOrder, "randomize-order", config.RandomizeOrder, "fill an order anywhere among its tick's trades; =false turns it off")
	flags.BoolVar(&config.PerturbGas, "perturb-gas", config.PerturbGas, "multiply each order's gas by a random factor; =false turns it off")
	flags.Uint64Var(&config.Seed, "seed", config.Seed, "seed `N` of the faults")
	flags.StringVar(&x.out, "out", "", "save montecarlo.json in the folder `DIR` (default: the results folder)")
	c.registerPage(command)
	return command
}

func (x *monteCarlo) run(ctx context.Context) error {
	if err := x.config.Validate(); err != nil {
		return fault.Input(err)
	}
	r, err := x.runner.Reopen(x.source)
	if err == nil && x.config.ClosedLoop {
		err = experiment.RefuseLanguageModel(r.Plan, "--closed-loop")
	}
	if err != nil {
		return err
	}
	backtest, err := x.runner.Backtest(ctx, r, x.runID)
	if err != nil {
		return err
	}
	out := cmp.Or(x.out, r.Dir)
	if err := os.MkdirAll(out, 0o777); err != nil {
		return fault.Inputf("--out must be a folder: %w", err)
	}
	progress := &experiment.Progress{Things: "iterations", Total: int64(x.config.Iterations)}
	stop := x.watch(progress)
	result, err := backtest.Disturb(ctx, x.config, int(x.runner.Workers), func() { progress.Done.Add(1) })
	stop()
	if err != nil {
		return err
	}

	result.Warnings = append(r.Caveats(), result.Warnings...)
	// A folder that cannot be written should not cost the answer too.
	path := filepath.Join(out, results.MonteCarloFile)
	saveErr := results.Save(path, results.AsJSON(result))
	x.warnAll(result.Warnings)
	if err := x.tell(result, report.MonteCarlo(r.Manifest, result, report.Summary)); err != nil {
		return err
	}
	if saveErr != nil {
		return fmt.Errorf("the result is not saved: %w. Choose another folder with --out", saveErr)
	}
	x.note("The result is saved as %s.", path)
	if page := x.leave(filepath.Join(out, monteCarloPage), func() (*document.Document, error) {
		return report.MonteCarlo(r.Manifest, result, report.Page), nil
	}); page != "" {
		x.note("Its report is %s.", page)
	}
	return nil
}
