package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/campaign"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

func newVerifyFixCommand(c *console) *cobra.Command {
	var lab campaign.Lab
	var fix campaign.Fix
	var file, suite string
	var assignments []string
	command := &cobra.Command{
		Use:     "verify-fix --baseline DIR --set KEY=VALUE|--config FILE|--change TEXT",
		Aliases: []string{"eval:thesis:verify-fix"},
		Short:   "Test whether a change mends a configuration, and what it breaks",
		Long: `Lay a change over the configuration of a finished thesis, and take four steps:
the smoke suite; the scenarios that failed before; the rest of the suite, for new
failures; and, if a mechanism is switched off, the 2×2×2 experiment again.

--config and then --set are laid over the baseline. The budget stays as recorded,
whatever the number of seats. Alone, --change must only name mechanisms to switch
off, as in "no dreams and phages".

A scenario that ends differently after the change is run again on a fresh seed.
An old failure is mended if it passes on both, and removed if it no longer
applies. A new one is broken if it fails on both, and otherwise unsteady. A change
that breaks the smoke suite goes no further. Step 4 runs with and without the
change, on the same fresh markets.

The change's effect is confirmed on fresh seeds or, for a tape file, on windows
that the thesis left unused. Every change that is tried on one baseline and
--out counts in the deflated Sharpe ratio: as eight arms if it reached step 4, and
otherwise as one. --out gets verify-fix.json, which is what --json prints, every
change's report under attempts/, and the runs. The same command again resumes.`,
		Example: `  bardo verify-fix --baseline results/thesis --set model.phages.penalty=0.1
  bardo verify-fix --baseline results/thesis --change "disabled stochastic mortality" --suite smoke`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if fix.Suite, err = gauntlet.ParseSuite(suite); err != nil {
				return fault.Input(err)
			}
			if file != "" || len(assignments) > 0 {
				fix.Apply = func(recorded scenarios.Config) (scenarios.Config, error) {
					return layOver(recorded, lab.Origin.Dir, file, assignments)
				}
			}
			found, err := lab.VerifyFix(command.Context(), fix)
			if err != nil {
				return err
			}
			return c.printCampaign(lab.Saved, found, found.Warnings, report.Verification(found))
		},
	}
	c.registerLab(command, &lab, "baseline", "results `DIR` of 'bardo thesis', from before the change")
	flags := command.Flags()
	flags.StringArrayVar(&assignments, "set", nil, "change one `KEY=VALUE`; may be repeated")
	flags.StringVar(&file, "config", "", "change the keys that `FILE` sets, in YAML or JSON")
	flags.StringVar(&fix.Description, "change", "", "`TEXT` that describes the change; alone, it must name mechanisms to disable")
	flags.StringVar(&suite, "suite", string(gauntlet.Nightly), "`SUITE` of steps 2 and 3: smoke or nightly; full takes step 4 for any change")
	command.MarkFlagsOneRequired("set", "config", "change")
	return command
}

// layOver lays a file, if one is named, and then the assignments over the configuration that a folder records.
func layOver(recorded scenarios.Config, dir, file string, assignments []string) (scenarios.Config, error) {
	settings, err := parseAssignments(assignments)
	if err != nil {
		return recorded, err
	}
	var paths []string
	if file != "" {
		paths = append(paths, file)
	}
	return parseConfig([]scenarios.File{{Name: dir, Text: strings.NewReader(recorded.YAML())}}, paths, settings)
}
