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
	found, err := thesis.AnalyzeSweep(manifest.SweepDesign(), func(cell int) ([]record.Run, error) {
		positions := layout.Cell(cell)
		runs := make([]record.Run, len(positions))
		for i, position := range positions {
			run, err := readRunAt(file, dir, layout, position)
			if err != nil {
				return nil, err
			}
			// What the analysis does not read is most of a run.
			digests[position], run.Outcome = run.Digest, record.Outcome{DailyReturns: run.DailyReturns, Metrics: run.Metrics, Counts: run.Counts}
			runs[i] = run
		}
		return runs, nil
	})
	report := &results.SweepReport{Heading: manifest.Heading(nil), Sweep: found}
	report.Digest = scenarios.JoinDigests(digests)
	return report, err
}
