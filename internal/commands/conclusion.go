package commands

import (
	"io"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
)

// conclusion is what is made of a folder's runs.
type conclusion struct {
	report results.Report
	// fresh are the report's warnings that are about the runs. The others are the
	// plan's, and are shown before it begins.
	fresh   []string
	summary func(io.Writer) error
}

// conclude analyses the assembled files of a sweep, a thesis, an ablation, a
// comparison or one arm. It needs no tape, and simulates nothing. A sweep is
// read a cell at a time, so it needs no runs either.
func conclude(dir string, manifest results.Manifest, runs []record.Run) (conclusion, error) {
	with := func(findings results.Report, warnings *[]string) (conclusion, error) {
		fresh := *warnings
		*warnings = append([]string{}, slices.Concat(manifest.Warnings, fresh)...)
		summary, err := report.Folder{Manifest: manifest, Runs: runs}.Of(findings, report.Summary)
		return conclusion{findings, fresh, summary.WriteText}, err
	}
	if manifest.Sweep != nil {
		report, err := analyzeSweep(dir, manifest)
		if err != nil {
			return conclusion{}, err
		}
		return with(report, &report.Warnings)
	}
	heading, design := manifest.Heading(runs), manifest.Design()
	switch arms := manifest.Arms; {
	case len(manifest.Mechanisms) > 0:
		report := &results.AblationReport{Heading: heading, Ablations: thesis.Ablate(runs, design, manifest.Mechanisms...)}
		return with(report, &report.Warnings)
	case len(manifest.Variants) > 0:
		report := &results.CompareReport{Heading: heading, Matched: thesis.Compare(runs, design, arms[0], arms[1:]...)}
		return with(report, &report.Warnings)
	case len(arms) == 1:
		report := &results.RunReport{Heading: heading, Scope: design.Scope, Runs: runs, Warnings: thesis.RunWarnings(runs)}
		return with(report, &report.Warnings)
	}
	study, err := results.Examine(dir, manifest, runs, nil)
	if err != nil {
		return conclusion{}, err
	}
	report := &results.ThesisReport{Heading: heading, Study: study}
	return with(report, &report.Warnings)
}

func analyzeSweep(dir string, manifest results.Manifest) (report *results.SweepReport, err error) {
	report = new(results.SweepReport)
	report.Heading, err = readCells(dir, manifest, func(runsOf func(cell int) ([]record.Run, error)) (err error) {
		report.Sweep, err = thesis.AnalyzeSweep(manifest.SweepDesign(), runsOf)
		return err
	})
	return report, err
}
