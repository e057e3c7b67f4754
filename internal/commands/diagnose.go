package commands

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/report"
)

const diagnosisPage = "diagnosis.html"

func newDiagnoseCommand(c *console) *cobra.Command {
	var dir, ablationsDir, format string
	command := &cobra.Command{
		Use:     "diagnose --results DIR [--ablations DIR]",
		Aliases: []string{"eval:thesis:diagnose"},
		Short:   "Say why a thesis came out as it did, and what to try next",
		Long: `Walk a finished thesis through the decision tree, look for mechanisms that get in
each other's way, and list every kill switch. With --ablations it also names the
mechanisms that do not earn their keep. It needs no tape, and simulates nothing:
'bardo verify-fix' confirms its advice on fresh seeds. It warns if the ablations
were made on other settings.

The kill switches compare Full Bardo with another arm: with arm 0 for
noWinOverBaseline, 6 for immortalStreak, 5 for the Daimon's gains, and 4 for
memoryServices. dreams, stochasticMortality and bloodstain need an ablation.
Without one, bloodstain uses arm 4, which can trip it but not clear it.

noWinOverBaseline trips if the money verdict is worse, or the tally is refuted,
or inconclusive with enough power. Where both arms lose money, profit stands in
for the Sharpe ratio, and the switches on a first day are not testable.`,
		Example: `  bardo diagnose --results results/thesis
  bardo diagnose --results results/thesis --ablations results/ablation --report html`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := schema.OneOf("--report", format, []string{"html", "json"}); err != nil {
				return fault.Input(err)
			}
			found, err := c.runner.Diagnose(dir, ablationsDir)
			if err != nil {
				return err
			}
			folder := report.FolderOf(found.Of)
			if format == "html" {
				path := filepath.Join(found.Of.Dir, diagnosisPage)
				if err := results.Save(path, folder.Diagnosis(found.Study, found.Diagnosis, report.Page).WriteHTML); err != nil {
					return err
				}
				defer c.note("The report is %s.", path)
			}
			defer c.warnAll(found.Warnings)
			return c.tell(found, folder.Diagnosis(found.Study, found.Diagnosis, report.Summary))
		},
	}
	requireFolder(command, &dir, "results", "results folder `DIR` of a thesis")
	command.Flags().StringVar(&ablationsDir, "ablations", "", "results folder `DIR` of an ablation on the same configuration")
	command.Flags().StringVar(&format, "report", "json", "`FORMAT` of the report: html or json; html also writes "+diagnosisPage+" in the results folder")
	return command
}
