package commands

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/scenarios"
)

// checkReport compares only what is the same on every CPU: a statistic's last
// digits are not.
func (v *verification) checkReport(dir string, manifest results.Manifest, plan *scenarios.Plan) error {
	if manifest.Sweep != nil {
		return v.checkSweep(dir, manifest, plan)
	}
	runs, err := results.ReadRuns(dir)
	if err != nil {
		return err
	}
	switch arms, design := plan.Arms(), plan.Design(); {
	case len(arms) == 1:
		if report, ok := readReport[results.RunReport](v, dir); ok && !reflect.DeepEqual(report.Runs, runs) {
			v.add("report.json and runs.jsonl hold different runs")
		}
	case plan.Ablated() != nil:
		if report, ok := readReport[results.AblationReport](v, dir); ok {
			v.checkVerdicts(ablationVerdicts(report.Ablations), ablationVerdicts(thesis.Ablate(runs, design, plan.Ablated()...)))
		}
	case plan.Variants() != nil:
		if report, ok := readReport[results.CompareReport](v, dir); ok {
			v.checkVerdicts(comparisonVerdicts(report.Matched), comparisonVerdicts(thesis.Compare(runs, design, arms[0], arms[1:]...)))
		}
	default:
		if report, ok := readReport[results.ThesisReport](v, dir); ok {
			v.checkVerdicts(thesisVerdicts(report.Findings), thesisVerdicts(thesis.Analyze(runs, design)))
		}
	}
	return nil
}

func (v *verification) checkSweep(dir string, manifest results.Manifest, plan *scenarios.Plan) error {
	report, ok := readReport[results.SweepReport](v, dir)
	cells := plan.Layout().Cells
	switch {
	case !slices.EqualFunc(manifest.Sweep.Cells, cells, func(a, b thesis.Cell) bool { return slices.Equal(a.Values, b.Values) }):
		v.add("manifest.json lists other cells than its sweep gives")
	case ok && len(report.Cells) != len(cells):
		v.add("report.json has %d cells, and the sweep has %d", len(report.Cells), len(cells))
	case ok:
		derived, err := analyzeSweep(dir, manifest)
		if err != nil {
			return err
		}
		for i, cell := range report.Cells {
			v.checkVerdicts(cellVerdicts(cell), cellVerdicts(derived.Cells[i]))
		}
	}
	return nil
}

func cellVerdicts(cell thesis.CellFindings) string {
	var verdicts []thesis.Verdict
	for _, v := range [...]*thesis.CellVerdict{cell.Thesis, cell.Mortality} {
		if v != nil {
			verdicts = append(verdicts, v.Verdict)
		}
	}
	return fmt.Sprintf("%s in cell %d %q", verdicts, cell.Cell, cell.Values)
}

// readReport reads a folder's report, and checks its digest.
func readReport[R results.Report](v *verification, dir string) (R, bool) {
	report, err := results.ReadReport[R](dir)
	if err != nil {
		v.add("%v", err)
	} else if digest := results.DigestOf(report); digest != v.Digest {
		v.add("report.json has the digest %.12s, and runs.jsonl gives %.12s", digest, v.Digest)
	}
	return report, err == nil
}

func (v *verification) checkVerdicts(reported, derived string) {
	if reported != derived {
		v.add("report.json has the verdicts %s, and runs.jsonl gives %s", reported, derived)
	}
}

func thesisVerdicts(f thesis.Findings) string {
	return fmt.Sprintf("%s and %s", f.ThesisVerdict, f.MortalityVerdict)
}

func ablationVerdicts(f thesis.Ablations) string {
	var verdicts []string
	for _, a := range f.Results {
		verdicts = append(verdicts, fmt.Sprintf("%s (%s)", a.Verdict, a.Mechanism))
	}
	return strings.Join(verdicts, ", ")
}

func comparisonVerdicts(m thesis.Matched) string {
	var verdicts []string
	for _, match := range m.Comparisons {
		verdicts = append(verdicts, fmt.Sprintf("%s (%s)", match.Verdict, match.Arm))
	}
	return strings.Join(verdicts, ", ")
}
