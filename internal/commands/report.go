package commands

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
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
		Use:     "report --results DIR [--format html|md|json|csv]",
		Aliases: []string{"eval:thesis:report"},
		Short:   "Make a report, its figures or a referee's bundle from finished results",
		Long: `Make the report of a results folder again. HTML goes to report.html in the folder,
and the other formats to standard output. It needs no tape and simulates nothing,
so it also reads the results of another model version.

The report takes in the folder's Monte Carlo test, if it has one. A bundle is one
zip file of the results and their tape, which 'bardo verify --results' accepts.`,
		Example: `  bardo report --results results/thesis --ablations results/ablation
  bardo report --results results/thesis --format csv > numbers.csv
  bardo report --results results/thesis --format md --out paper/results.md --figures paper/figures
  bardo report --results results/thesis --bundle for-referee.zip`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			r.wanted = command.Flags().Changed("format") || r.out != "" || r.figures == "" && r.bundle == ""
			return promptly(command.Context(), func() error { return r.run(command.Context()) })
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&r.dir, "results", "", "results folder `DIR`")
	flags.StringVar(&r.ablations, "ablations", "", "results folder `DIR` of an ablation, to show in the report of a thesis")
	flags.StringVar(&r.format, "format", "html", "`FORMAT` of the report: html, md, json or csv")
	flags.StringVar(&r.out, "out", "", "write the report to `FILE`, or with - to standard output")
	flags.StringVar(&r.figures, "figures", "", "write each figure as SVG and PDF in the folder `DIR`")
	flags.StringVar(&r.bundle, "bundle", "", "write the results and their tape to the zip `FILE`")
	flags.BoolVar(&r.lineage, "lineage", false, "simulate one run again, if the timeline lacks its phases and dreams")
	flags.StringVar(&r.tape, "tape", "", "tape `FILE`, if it has moved; only --bundle and --lineage need it")
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}

func (r *reporter) run(ctx context.Context) error {
	if err := r.checkFlags(); err != nil {
		return badInput(err)
	}
	folder, findings, err := readFindings(r.dir, r.ablations)
	if err != nil {
		return err
	}
	if err := r.checkTargets(folder.Manifest); err != nil {
		return badInput(err)
	}
	if r.lineage && len(folder.Runs) > 0 {
		if err := keepLineage(ctx, folder, r.tape); err != nil {
			return err
		}
	}
	d, err := folder.Of(findings, report.Page)
	if err != nil {
		return badInput(err)
	}
	if r.bundle != "" {
		if err := r.writeBundle(folder.Manifest, d); err != nil {
			return err
		}
	}
	if r.figures != "" {
		if err := r.writeFigures(d); err != nil {
			return err
		}
	}
	if r.wanted {
		if err := r.writeReport(d, findings); err != nil {
			return err
		}
	}
	if r.json && r.out != standardOutput {
		return r.print(findings, nil)
	}
	return nil
}

func (r *reporter) checkFlags() error {
	if err := schema.OneOf("--format", r.format, []string{"html", "md", "json", "csv"}); err != nil {
		return err
	}
	if r.out == "" && r.format == "html" {
		r.out = filepath.Join(r.dir, results.PageFile)
	} else if r.out == "" {
		r.out = standardOutput
	}
	if r.json && r.out == standardOutput && r.format != "json" {
		return fmt.Errorf("--json and --format %s both want standard output; give the report a file with --out", r.format)
	}
	return nil
}

// checkTargets refuses to write over what a result cannot do without.
func (r *reporter) checkTargets(m results.Manifest) error {
	needed := append(results.Paths(r.dir), m.Tape.Path, r.tape)
	if r.ablations != "" {
		needed = append(needed, results.Paths(r.ablations)...)
	}
	for _, target := range [...]struct{ flag, path string }{{"--out", r.out}, {"--bundle", r.bundle}} {
		if target.path == "" || target.path == standardOutput && target.flag == "--out" {
			continue
		}
		existing, err := os.Stat(target.path)
		if err == nil && !existing.Mode().IsRegular() {
			return fmt.Errorf("%s takes a file, and %s is not one", target.flag, target.path)
		}
		for _, path := range needed {
			if info, err := os.Stat(path); err == nil && os.SameFile(existing, info) {
				return fmt.Errorf("%s would overwrite %s, which the results need; name another file", target.flag, path)
			}
		}
	}
	if r.bundle != "" && filepath.Clean(r.bundle) == filepath.Clean(r.out) {
		return fmt.Errorf("the report and the bundle cannot both be %s", r.bundle)
	}
	return nil
}

// readFindings analyses a finished folder again, beside the ablations of another unless its name is empty.
func readFindings(dir, ablationsDir string) (report.Folder, results.Report, error) {
	if m, err := finishedManifest(dir, results.ReadAnyManifest); err == nil && m.Sweep != nil && ablationsDir == "" {
		found, err := conclude(dir, m, nil)
		return report.Folder{Dir: dir, Manifest: m}, found.report, err
	}
	s, err := openStored(dir)
	if err != nil {
		return report.Folder{}, nil, err
	}
	if s.manifest.Command == "thesis" || ablationsDir != "" {
		return s.readThesis(ablationsDir)
	}
	found, err := conclude(s.dir, s.manifest, s.runs)
	return report.Folder{Dir: s.dir, Manifest: s.manifest, Runs: s.runs}, found.report, badInput(err)
}

func (s stored) readThesis(ablationsDir string) (report.Folder, *results.ThesisReport, error) {
	folder := report.Folder{Dir: s.dir, Manifest: s.manifest, Runs: s.runs}
	study, ablations, err := s.examine(ablationsDir)
	if err != nil || ablations == nil {
		return folder, study, err
	}
	other, err := openStored(ablationsDir)
	folder.Ablations = &report.Beside{Manifest: other.manifest, Digest: other.manifest.Heading(other.runs).Digest, Findings: *ablations}
	return folder, study, err
}
