package commands

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/internal/store/results"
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
