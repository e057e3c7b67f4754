package commands

import (
	"io"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/summary"
	"github.com/bardo-sim/bardo/record"
)

// concludeSweep is conclude for a folder whose manifest has a Sweep. Its report
// is a *results.SweepReport.
func concludeSweep(dir string, manifest results.Manifest) (conclusion, error) {
	report, err := analyzeSweep(dir, manifest)
	if err != nil {
		return conclusion{}, err
	}
	fresh := report.Warnings
	report.Warnings = append([]string{}, slices.Concat(manifest.Warnings, fresh)...)
	return conclusion{report: report, fresh: fresh, summary: func(w io.Writer) error { return summary.Sweep(w, &report.Sweep) }}, nil
}

func analyzeSweep(dir string, manifest results.Manifest) (report *results.SweepReport, err error) {
	report = new(results.SweepReport)
	report.Heading, err = readCells(dir, manifest, func(runsOf func(cell int) ([]record.Run, error)) (err error) {
		report.Sweep, err = thesis.AnalyzeSweep(manifest.SweepDesign(), runsOf)
		return err
	})
	return report, err
}
