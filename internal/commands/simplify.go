package commands

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/campaign"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

func newSimplifyCommand(c *console) *cobra.Command {
	var lab campaign.Lab
	var ablations string
	var ladder bool
	command := &cobra.Command{
		Use:     "simplify --factorial DIR [--ablations DIR]",
		Aliases: []string{"eval:thesis:simplify"},
		Short:   "Find what can be taken out of Full Bardo",
		Long: `Say of each ablated mechanism whether to remove it, keep it or test it further,
and find the pairs that do worse together. Then run the ladder: ten ever simpler
configurations, each through the smoke suite and against Full Bardo and Baseline.

The rungs switch off, each on top of the last: stochasticMortality, lethe, dreams,
emotionalRetrieval, epistemicMortality, phages, replicants, economicMortality
(which leaves an immortal with demurrage) and learning.

The minimal configuration lacks each mechanism marked remove, and the weaker of a
pair that clashes if that gains anything. It goes on with two rungs: the first to
pass the smoke suite, and the best of those that beat Full Bardo.

What these point to is confirmed on fresh seeds or, for a tape file, on windows
that the results left unused. This takes about twice as long as the thesis did.
A candidate is rejected if it is worse than Full Bardo, or newly fails a smoke
scenario. It is confirmed if it is better, or its interval of d_z is above -0.3.
The Sharpe ratio decides, or profit if both lose money, and a significant fall in
profit is always worse. The deflated Sharpe ratio counts the thesis's eight arms,
each ablated arm, nine rungs and the minimal configuration.

--out gets simplify.json, which is what --json prints, and the runs under runs/.
The same command again resumes.`,
		Example: `  bardo thesis --out results/thesis
  bardo ablation --mechanism all --out results/ablations
  bardo simplify --ablations results/ablations --factorial results/thesis`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			found, err := lab.Simplify(command.Context(), ablations, ladder)
			if err != nil {
				return err
			}
			return c.printCampaign(lab.Saved, found, found.Warnings, report.Simplification(found))
		},
	}
	c.registerLab(command, &lab, "factorial", "results `DIR` of 'bardo thesis'")
	command.Flags().StringVar(&ablations, "ablations", "", "results `DIR` of 'bardo ablation', for one mechanism or more")
	command.Flags().BoolVar(&ladder, "ladder", true, "run the ladder; --ladder=false goes by the two folders alone")
	return command
}

// registerLab adds the flags of a campaign that starts from a thesis, and the flag that names it.
func (c *console) registerLab(command *cobra.Command, lab *campaign.Lab, name, usage string) {
	c.registerSource(command, &lab.Origin, name, usage)
	command.Flags().IntVar(&lab.Repetitions, "repetitions", 0, "confirm with `N` runs of each arm (default: as many as the thesis had)")
	c.registerCampaign(command, &lab.Campaign, &lab.Added)
	command.PreRunE = func(*cobra.Command, []string) (err error) {
		if command.Flags().Changed("repetitions") {
			_, err = scenarios.ParseFiles(nil, scenarios.Setting{Key: "repetitions", Value: strconv.Itoa(lab.Repetitions), Origin: "--repetitions"})
		}
		return err
	}
}
