package commands

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func newThesisCommand(c *console) *cobra.Command {
	e := &experiment{simulation: simulation{console: c}}
	var controls bool
	command := &cobra.Command{
		Use:     "thesis",
		Aliases: []string{"eval:thesis"},
		Short:   "Test whether mortal Golems beat immortal ones",
		Long: `Run the 2×2×2 experiment: mortality, the Daimon (emotion) and memory services,
each on and off, on shared markets. With no --config, each of the eight arms has
34 repetitions of 60 days on a synthetic market.

The same command again resumes an interrupted experiment. More --repetitions on
the same --out extends a finished one.`,
		Example: `  bardo thesis
  bardo thesis --repetitions 4 --duration 30       # a quick look
  bardo thesis --controls                          # what a referee would ask for
  bardo thesis --tape eth.parquet --out results/eth
  bardo thesis --tape synthetic:shifting --set market.shiftDays=5 --json`,
		Args: noStrayURL("--mirage-endpoint"),
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := e.load()
			if err != nil {
				return err
			}
			if !controls {
				return e.conduct(command.Context(), config, scenarios.Thesis)
			}
			tuning, err := e.tune(command.Context(), config)
			if err != nil {
				return err
			}
			return e.conduct(command.Context(), config, controlled(tuning))
		},
	}
	command.Flags().BoolVar(&controls, "controls", false, "add five rival explanations as arms, and the verdict on a market with nothing to learn")
	e.register(command)
	return command
}

// tune chooses the tuned control's rate of forgetting.
func (e *experiment) tune(ctx context.Context, config scenarios.Config) (thesis.Tuning, error) {
	config, err := e.withMirage(ctx, config, scenarios.Thesis)
	if err != nil {
		return thesis.Tuning{}, err
	}
	// Planning it untuned refuses bad input before any time is spent.
	var tape *market.Tape
	if _, _, err := loadPlan(config, func(c scenarios.Config, t *market.Tape) (*scenarios.Plan, error) {
		tape = t
		return scenarios.Controlled(c, t, thesis.Tuning{})
	}); err != nil {
		return thesis.Tuning{}, err
	}
	if e.dryRun || ctx.Value(planTaker{}) != nil {
		// The tuning is no part of a plan's identity or its size.
		return thesis.Tuning{}, nil
	}
	e.note("Tuning a control's rate of forgetting, under other seeds.")
	return scenarios.TuneForgetting(ctx, config, tape, int(e.workers))
}

func controlled(tuning thesis.Tuning) planner {
	return func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
		return scenarios.Controlled(config, tape, tuning)
	}
}
