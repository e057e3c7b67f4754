package commands

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"time"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/bundle"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

// announce says what was written: as the result, unless standard output has another.
func (r *reporter) announce(format string, args ...any) {
	if r.json || r.wanted && r.out == standardOutput {
		r.note(format, args...)
	} else {
		fmt.Fprintf(r.stdout, format+"\n", args...)
	}
}

func (r *reporter) writeBundle(of *results.Result, d *document.Document) (err error) {
	if of.LostSeries() {
		return fault.Inputf("a bundle must verify, and %s has lost its series.parquet. Run the command that made it again", of.Dir)
	}
	contents := bundle.Contents{Dir: of.Dir, Page: d.WriteHTML, Finished: time.UnixMilli(*of.Manifest.CompletedAt)}
	if of.Manifest.Tape.Digest != nil {
		if contents.Tape, _, err = experiment.TapeOf(of, r.tape); err != nil {
			return fmt.Errorf("a bundle needs the tape: %w", err)
		}
	}
	if err := results.Save(r.bundle, contents.Write); err != nil {
		return err
	}
	r.announce("The bundle is %s. Anyone can check it with: bardo verify --results %s", r.bundle, r.bundle)
	return nil
}

func (r *reporter) writeReport(d *document.Document, findings results.Report) error {
	write := map[string]func(io.Writer) error{
		"html": d.WriteHTML,
		"csv":  d.WriteCSV,
		"tex":  d.WriteLaTeX,
		"md":   func(w io.Writer) error { return d.WriteMarkdown(w, r.linker()) },
		"json": results.AsJSON(findings),
	}[r.format]
	if r.format == "md" && r.figures == "" {
		r.note("The Markdown has no figures. --figures DIR writes them, and links to them.")
	}
	if r.out == standardOutput {
		return write(r.stdout)
	}
	if err := results.Save(r.out, write); err != nil {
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
		if err := results.Save(stem+".svg", func(w io.Writer) error { _, err := io.WriteString(w, f.Alone().SVG(figure.Wide)); return err }); err != nil {
			return err
		}
		if err := results.Save(stem+".pdf", func(w io.Writer) error { return f.Alone().WritePDF(w, figure.Wide) }); err != nil {
			return err
		}
	}
	r.announce("The figures are in %s: %d, each as SVG and PDF.", r.figures, len(d.Figures()))
	return nil
}
