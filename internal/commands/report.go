package commands

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/document"
	"github.com/bardo-sim/bardo/internal/figure"
	"github.com/bardo-sim/bardo/internal/report"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/schema"
)

func init() { register(newReportCommand) }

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
	d, err := folder.Of(findings)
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

// announce says what was written: as the result, unless standard output has another.
func (r *reporter) announce(format string, args ...any) {
	if r.json || r.wanted && r.out == standardOutput {
		r.note(format, args...)
	} else {
		fmt.Fprintf(r.stdout, format+"\n", args...)
	}
}

// save writes a file whole, in a folder that it makes if need be.
func save(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return badInputf("cannot write %s: %w", path, err)
	}
	if err := results.WriteWhole(path, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func (r *reporter) writeReport(d *document.Document, findings results.Report) error {
	write := map[string]func(io.Writer) error{
		"html": d.WriteHTML,
		"csv":  d.WriteCSV,
		"md":   func(w io.Writer) error { return d.WriteMarkdown(w, r.linker()) },
		"json": func(w io.Writer) error { return (&console{stdout: w, json: true}).print(findings, nil) },
	}[r.format]
	if r.format == "md" && r.figures == "" {
		r.note("The Markdown has no figures. --figures DIR writes them, and links to them.")
	}
	if r.out == standardOutput {
		return write(r.stdout)
	}
	if err := save(r.out, write); err != nil {
		return err
	}
	r.announce("The report is %s.", r.out)
	return nil
}

// linker gives a figure's address as the Markdown's own folder sees it.
func (r *reporter) linker() func(*document.Figure) string {
	if r.figures == "" {
		return nil
	}
	dir := r.figures
	from, _ := filepath.Abs(filepath.Dir(r.out))
	to, _ := filepath.Abs(r.figures)
	if relative, err := filepath.Rel(from, to); err == nil {
		dir = relative
	}
	return func(f *document.Figure) string {
		return (&url.URL{Path: filepath.ToSlash(filepath.Join(dir, f.Name+".svg"))}).String()
	}
}

func (r *reporter) writeFigures(d *document.Document) error {
	for _, f := range d.Figures() {
		stem := filepath.Join(r.figures, f.Name)
		if err := save(stem+".svg", func(w io.Writer) error { _, err := io.WriteString(w, f.SVG(figure.Wide)); return err }); err != nil {
			return err
		}
		if err := save(stem+".pdf", func(w io.Writer) error { return f.WritePDF(w, figure.Wide) }); err != nil {
			return err
		}
	}
	r.announce("The figures are in %s: %d, each as SVG and PDF.", r.figures, len(d.Figures()))
	return nil
}

// readFindings analyses a finished folder again, beside the ablations of another unless its name is empty.
func readFindings(dir, ablationsDir string) (report.Folder, results.Report, error) {
	if m, err := finishedManifest(dir, results.ReadAnyManifest); err == nil && m.Sweep != nil && ablationsDir == "" {
		found, err := concludeSweep(dir, m)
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
