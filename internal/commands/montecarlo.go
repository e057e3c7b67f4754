package commands

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const monteCarloPage = "montecarlo.html"

type monteCarlo struct {
	*console
	config                montecarlo.Config
	dir, tape, runID, out string
	workers               uint16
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
	flags.SortFlags = false
	flags.StringVar(&x.dir, "results", "", "results folder `DIR`")
	flags.StringVar(&x.runID, "run", "", "the run's `ID`, as in runs.jsonl (default: the first of Full Bardo, or of the control)")
	flags.IntVar(&config.Iterations, "iterations", config.Iterations, "disturb the run `N` times")
	flags.BoolVar(&config.ClosedLoop, "closed-loop", false, fmt.Sprintf("let the Golems react, in %d iterations unless --iterations says otherwise", montecarlo.ClosedLoopIterations))
	flags.Float64Var(&config.SkipProbability, "skip-probability", config.SkipProbability, "`CHANCE` that an order is never filled")
	flags.Float64Var(&config.MaxSlippageBps, "max-slippage-bps", config.MaxSlippageBps, "each swap loses up to `BPS` basis points more")
	flags.BoolVar(&config.RandomizeOrder, "randomize-order", config.RandomizeOrder, "fill an order anywhere among its tick's trades; =false turns it off")
	flags.BoolVar(&config.PerturbGas, "perturb-gas", config.PerturbGas, "multiply each order's gas by a random factor; =false turns it off")
	flags.Uint64Var(&config.Seed, "seed", config.Seed, "seed `N` of the faults")
	flags.StringVar(&x.tape, "tape", "", "tape `FILE`, if it has moved")
	flags.StringVar(&x.out, "out", "", "save montecarlo.json in the folder `DIR` (default: the results folder)")
	x.page.register(command)
	registerWorkers(command, &x.workers)
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}

func (x *monteCarlo) run(ctx context.Context) error {
	if err := x.config.Validate(); err != nil {
		return badInput(err)
	}
	backtest, err := x.backtest(ctx)
	if err != nil {
		return err
	}
	out := cmp.Or(x.out, x.dir)
	if err := os.MkdirAll(out, 0o777); err != nil {
		return badInputf("--out must be a folder: %w", err)
	}
	iterations := x.counter("iterations", 0, uint64(x.config.Iterations))
	result, err := backtest.Disturb(ctx, x.config, int(x.workers), iterations.bar.Increment)
	iterations.close()
	if err != nil {
		return err
	}

	// A folder that cannot be written should not cost the answer too.
	saveErr := results.SaveBeside(out, results.MonteCarloFile, result)
	x.warnAll(result.Warnings)
	if err := x.print(result, func(w io.Writer) { _ = report.MonteCarlo(results.Manifest{}, result, report.Summary).WriteText(w) }); err != nil {
		return err
	}
	if saveErr != nil {
		return fmt.Errorf("the result is not saved: %w. Choose another folder with --out", saveErr)
	}
	x.note("The result is saved as %s.", filepath.Join(out, results.MonteCarloFile))
	if page := x.leave(filepath.Join(out, monteCarloPage), func() (*document.Document, error) {
		manifest, err := results.ReadManifest(x.dir)
		if err != nil {
			return nil, err
		}
		return report.MonteCarlo(manifest, result, report.Page), nil
	}); page != "" {
		x.note("Its report is %s.", page)
	}
	return nil
}

// backtest recovers the decisions of the chosen run.
func (x *monteCarlo) backtest(ctx context.Context) (backtest *montecarlo.Backtest, err error) {
	_, plan, err := recordedPlan(x.dir, x.tape)
	if err == nil && x.config.ClosedLoop {
		err = refuseLanguageModel(plan, "--closed-loop")
	}
	if err != nil {
		return nil, err
	}
	position, err := x.locate(plan.Layout())
	if err != nil {
		return nil, err
	}
	recorded, err := recordedRun(x.dir, plan.Layout(), position)
	if err != nil {
		return nil, err
	}
	m, setup, err := plan.Recipe(recorded.RunID)
	if err != nil {
		return nil, err
	}
	err = simulateAgain(&recorded, func(agents.Output) (record.Run, error) {
		backtest, err = montecarlo.NewBacktest(ctx, recorded.RunID, m, setup, int(x.workers))
		return backtest.Run, err
	}, agents.Output{})
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", recorded.RunID, err)
	}
	return backtest, nil
}

func (x *monteCarlo) locate(layout scenarios.Layout) (int, error) {
	if x.runID != "" || layout.Runs() == 1 {
		return (&inspector{dir: x.dir, runID: x.runID}).locate(layout)
	}
	// A plan without Full Bardo begins with its control, or has only one arm.
	arm := max(0, slices.Index(layout.Arms, record.Arm(strconv.Itoa(scenarios.FullBardo))))
	x.note("Testing %s, the first run of arm %s. --run chooses another of the %d.", layout.RunID(arm), layout.Arms[arm], layout.Runs())
	return arm, nil
}
