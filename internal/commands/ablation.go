package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func newAblationCommand(c *console) *cobra.Command {
	e := &experiment{simulation: simulation{console: c}}
	var mechanisms []string
	command := &cobra.Command{
		Use:     "ablation --mechanism NAME|all",
		Aliases: []string{"eval:thesis:ablation"},
		Short:   "Measure what a mechanism is worth, by switching it off",
		Long: `Run Full Bardo with and without a mechanism, in pairs that share a market, and
judge it essential, beneficial, marginal or harmful by the Sharpe ratio. Several
mechanisms share one control arm, and exactly two also give their interaction.

Mechanisms: dreams, phages, knowledgeDemurrage (or demurrage),
stochasticMortality, emotionalRetrieval, modelAppraisal, cryptOracle, lethe,
bloodstain and replicants. "all" is those ten. The whole daimon is a name too.

The same command again resumes. More --pairs on the same --out extends a result.`,
		Example: `  bardo ablation --mechanism dreams --pairs 10 --duration 30
  bardo ablation --mechanism all
  bardo ablation --mechanism daimon,dreams   # each, and their interaction`,
		Args: noStrayURL("--mirage-endpoint"),
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := e.load()
			if err != nil {
				return err
			}
			for i, name := range mechanisms {
				mechanisms[i] = strings.TrimSpace(name)
			}
			return e.conduct(command.Context(), config, ablationOf(mechanisms))
		},
	}
	command.Flags().StringSliceVar(&mechanisms, "mechanism", nil, "`NAME` of a mechanism to switch off, or all; give several with commas")
	command.Flags().String(pairsFlag.name, "", pairsFlag.usage)
	e.register(command)
	cobra.CheckErr(command.MarkFlagRequired("mechanism"))
	command.MarkFlagsMutuallyExclusive(pairsFlag.name, "repetitions")
	return command
}

func ablationOf(mechanisms []string) planner {
	return func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
		return scenarios.Ablation(config, tape, mechanisms...)
	}
}
