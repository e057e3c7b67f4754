package commands

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/report"
)

type reporter struct {
	*console
	dir, ablations, tape         string
	format, out, figures, bundle string
	lineage                      bool
	// wanted is false if only figures or a bundle were asked for.
	wanted bool
}

const standardOutput = "-"

func newReportCommand(c *console) *cobra.Command {
	r := &reporter{console: c}
	command := &cobra.Command{
		Use:     "report --results DIR [--format html|md|json|csv|tex]",
		Aliases: []string{"eval:thesis:report"},
		Short:   "Make a report, its figures or a referee's bundle from finished results",
		Long: `Make the report of a results folder again. HTML goes to report.html in the folder,
and the other formats to standard output. It needs no tape and simulates nothing,
so it also reads the results of another model version.

The report takes in the folder's Monte Carlo test, if it has one. A bundle is one
zip file of the results and their tape, which 'bardo verify --results' accepts.
Unzipped, it needs --tape tape.parquet. With --figures or --bundle, a report is
written only if --format or --out asks for one.

Formats:
  md    the text and tables; with --figures, it links to them
  json  what report.json holds, and the ablations of --ablations
  tex   every table, labelled tab:NAME. It needs no package, but names beyond the
        Latin alphabet need XeLaTeX or LuaLaTeX
  csv   a line for each cell of each table: table, row and column, then value, low
        and high for a number and its 95% interval, or else text. It has the rows
        that a long table leaves off the page. A percentage is a share unless its
        row says otherwise, and an undefined number is empty. Text that a
        spreadsheet would take for a formula begins with an apostrophe

Figures are 680 points wide, with 11-point text. An SVG keeps its text, in
Liberation Sans or Arial. A PDF needs no font, but shows letters beyond Latin,
Greek and Cyrillic as boxes. An immortal's or a rival's line is dashed, a
yardstick's is dotted, and a band is the 95% interval of a mean. A sweep's heat map
shows the two keys that matter most, if each has at most 40 values.

The timeline shows the first 120 days of up to eight seats, in the first run of Full
Bardo or of the control. Its prices need series.parquet. Its phases and dreams are
missing if a shard or an earlier attempt made a run of over 2.5 million Golem-ticks,
or if the tape could not be found; --lineage adds them.`,
		Example: `  bardo report --results results/thesis --ablations results/ablation
  bardo report --results results/thesis --out numbers.csv
  bardo report --results results/thesis --out paper/results.md --figures paper/figures
  bardo report --results results/thesis --bundle for-referee.zip`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			r.wanted = command.Flags().Changed("format") || r.out != "" || r.figures == "" && r.bundle == ""
			if !command.Flags().Changed("format") {
				r.takeFormatFromName()
			}
			_, err := fault.RunCancellable(command.Context(), func() (struct{}, error) { return struct{}{}, r.run(command.Context()) })
			return err
		},
	}
	flags := command.Flags()
	requireFolder(command, &r.dir, "results", resultsUsage)
	flags.StringVar(&r.ablations, "ablations", "", "results folder `DIR` of an ablation, to show in the report of a thesis")
	flags.StringVar(&r.format, "format", "html", "`FORMAT` of the report, if the name after --out does not tell: html, md, json, csv, or tex for its tables")
	flags.StringVar(&r.out, "out", "", "write the report to `FILE`, or with - to standard output")
	flags.StringVar(&r.figures, "figures", "", "write each figure as SVG and PDF in the folder `DIR`")
	flags.StringVar(&r.bundle, "bundle", "", "write the results and their tape to the zip `FILE`")
	flags.BoolVar(&r.lineage, "lineage", false, "simulate one run again, if the timeline lacks its phases and dreams")
	flags.StringVar(&r.tape, "tape", "", "tape `FILE`, if it has moved; only --bundle and --lineage need it")
	return command
}

var reportFormats = []string{"html", "md", "json", "csv", "tex"}

func (r *reporter) takeFormatFromName() {
	switch ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(r.out), ".")); {
	case slices.Contains(reportFormats, ending):
		r.format = ending
	case ending == "markdown":
		r.format = "md"
	case ending != "" && ending != "htm":
		r.warn("The name %s tells no format, so it gets HTML. --format has the others: %s.", r.out, strings.Join(reportFormats[1:], ", "))
	}
}

func (r *reporter) run(ctx context.Context) error {
	result, err := r.runner.Read(r.dir)
	if err != nil {
		return err
	}
	if err := r.checkFlags(result); err != nil {
		return fault.Input(err)
	}
	var found *experiment.Conclusion
	if r.ablations == "" {
		found, err = experiment.Conclude(result)
	} else {
		found, err = r.runner.Explain(result, r.ablations, "a report with --ablations")
	}
	if err != nil {
		return err
	}
	r.runner.Announce(found)
	if r.lineage && len(result.Runs) > 0 {
		if err := report.KeepLineage(ctx, result, r.tape); err != nil {
			return err
		}
	}
	d, err := report.Of(found, report.Page)
	if err != nil {
		return fault.Input(err)
	}
	if r.bundle != "" {
		if err := r.writeBundle(result, d); err != nil {
			return err
		}
	}
	if r.figures != "" {
		if err := r.writeFigures(d); err != nil {
			return err
		}
	}
	if r.wanted {
		if err := r.writeReport(d, found.Report); err != nil {
			return err
		}
	}
	if r.json && r.out != standardOutput {
		return r.print(found.Report, nil)
	}
	return nil
}

func (r *reporter) checkFlags(of *results.Result) error {
	if err := schema.OneOf("--format", r.format, reportFormats); err != nil {
		return err
	}
	if r.out == "" && r.format == "html" {
		r.out = filepath.Join(of.Dir, results.PageFile)
	} else if r.out == "" {
		r.out = standardOutput
	}
	if r.json && r.out == standardOutput && r.format != "json" {
		return fmt.Errorf("--json and --format %s both want standard output; give the report a file with --out", r.format)
	}
	if r.bundle != "" && filepath.Clean(r.bundle) == filepath.Clean(r.out) {
		return fmt.Errorf("the report and the bundle cannot both be %s", r.bundle)
	}
	// The report is written last, and a refusal must leave nothing.
	if r.wanted && r.out != standardOutput {
		return results.CheckOutput(r.out)
	}
	return nil
}
