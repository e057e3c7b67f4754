package commands

import (
	"io"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/summary"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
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

// analyzeSweep reads the runs of one cell at a time.
func analyzeSweep(dir string, manifest results.Manifest) (*results.SweepReport, error) {
	file, err := results.OpenRuns(dir)
	if err != nil {
		return nil, badInput(err)
	}
	defer file.Close()
	layout := manifest.Layout()
	digests := make([]string, layout.Runs())
	found, err := thesis.AnalyzeSweep(manifest.SweepDesign(), func(cell int) (_ []record.Run, err error) {
		positions := layout.Cell(cell)
		runs := make([]record.Run, len(positions))
		for i, position := range positions {
			if runs[i], err = readRunAt(file, file.ReadTotals, dir, layout, position); err != nil {
				return nil, err
			}
			digests[position] = runs[i].Digest
		}
		return runs, nil
	})
	report := &results.SweepReport{Heading: manifest.Heading(nil), Sweep: found}
	report.Digest = scenarios.JoinDigests(digests)
	return report, err
}
