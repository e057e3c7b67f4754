package commands

import (
	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/experiment"
)

func newAblation(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
		Use:     "ablation --mechanism NAME|all",
		Aliases: []string{"eval:thesis:ablation"},
		Short:   "Measure what a mechanism is worth, by switching it off",
		Long: `Run Full Bardo with and without a mechanism, in pairs that share a market, and
judge it essential, beneficial, marginal or harmful by the Sharpe ratio. Several
mechanisms share one control arm, and exactly two also give their interaction.

Mechanisms: dreams, phages, knowledgeDemurrage (or demurrage),
stochasticMortality, emotionalRetrieval, modelAppraisal, cryptOracle, lethe,
bloodstain and replicants. "all" is those ten. The whole daimon is a name too.

The same command again resumes. More --pairs on the same --out extends a result.

A mechanism that mortalConfig leaves off is refused by name, and left out of "all"
with a warning. The daimon cannot be paired with one of its own two parts.`,
		Example: `  bardo ablation --mechanism dreams --pairs 10 --duration 30
  bardo ablation --mechanism all
  bardo ablation --mechanism daimon,dreams   # each, and their interaction`,
		Args: noStrayURL("--mirage-endpoint"),
	}
	mechanisms := s.command.Flags().StringSlice("mechanism", nil, "`NAME` of a mechanism to switch off, or all; give several with commas")
	s.command.Flags().String(pairsFlag.name, "", pairsFlag.usage)
	s.choose = func([]string) (err error) {
		s.request.Kind = experiment.Ablation(trimmed(*mechanisms)...)
		s.request.Config, err = s.load()
		return err
	}
	s.register()
	cobra.CheckErr(s.command.MarkFlagRequired("mechanism"))
	s.command.MarkFlagsMutuallyExclusive(pairsFlag.name, "repetitions")
	return s
}
