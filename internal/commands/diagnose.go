package commands

import (
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/report"
)

const diagnosisPage = "diagnosis.html"

// diagnosisReport is what diagnose prints.
type diagnosisReport struct {
	results.Heading
	Scope thesis.Scope `json:"scope"`
	thesis.Diagnosis
	Warnings []string `json:"warnings"`
}

func newDiagnoseCommand(c *console) *cobra.Command {
	var dir, ablationsDir, format string
	command := &cobra.Command{
		Use:     "diagnose --results DIR [--ablations DIR]",
		Aliases: []string{"eval:thesis:diagnose"},
		Short:   "Say why a thesis came out as it did, and what to try next",
		Long: `Walk a finished thesis through the decision tree, look for mechanisms that get in
each other's way, and list every kill switch. With --ablations it also names the
mechanisms that do not earn their keep. It needs no tape, and simulates nothing:
'bardo verify-fix' confirms its advice on fresh seeds.`,
		Example: `  bardo diagnose --results results/thesis
  bardo diagnose --results results/thesis --ablations results/ablation --report html`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := schema.OneOf("--report", format, []string{"html", "json"}); err != nil {
				return badInput(err)
			}
			s, err := openStored(dir)
			if err != nil {
				return err
			}
			folder, study, err := s.readThesis(ablationsDir)
			if err != nil {
				return err
			}
			var interaction *thesis.Interaction
			if folder.Ablations != nil {
				interaction = folder.Ablations.Findings.Interaction
			}
			found := diagnosisReport{study.Heading, study.Scope, thesis.Diagnose(&study.Study, interaction), study.Warnings}
			if format == "html" {
				path := filepath.Join(dir, diagnosisPage)
				if err := save(path, folder.Diagnosis(study, found.Diagnosis, report.Page).WriteHTML); err != nil {
					return err
				}
				defer c.note("The report is %s.", path)
			}
			defer c.warnAll(found.Warnings)
			return c.print(found, func(w io.Writer) { _ = folder.Diagnosis(study, found.Diagnosis, report.Summary).WriteText(w) })
		},
	}
	command.Flags().StringVar(&dir, "results", "", "results folder `DIR` of a thesis")
	command.Flags().StringVar(&ablationsDir, "ablations", "", "results folder `DIR` of an ablation on the same configuration")
	command.Flags().StringVar(&format, "report", "json", "`FORMAT` of the report: html or json; html also writes "+diagnosisPage+" in the results folder")
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}
