package experiment

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// OneArm is the runs that one arm has in the thesis.
func OneArm(arm int) Kind {
	return Kind{
		Command: "run", spell: flags("--arm", fmt.Sprint(arm)),
		Plan: func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.OneArm(config, tape, arm)
		},
		reporter: reporting[*results.RunReport]{
			analyze: func(r *results.Result) (*results.RunReport, *[]string, error) {
				report := &results.RunReport{Heading: r.Heading(), Scope: r.Manifest.Scope, Runs: r.Runs, Warnings: thesis.RunWarnings(r.Runs)}
				return report, &report.Warnings, nil
			},
			verdicts: func(report *results.RunReport, _ bool) (all []string) {
				for _, run := range report.Runs {
					figures, _ := json.Marshal(results.WithTradingPnl(run))
					all = append(all, fmt.Sprintf("figures of %s that hash to %.6x", run.RunID, sha256.Sum256(figures)))
				}
				return all
			},
			tell: Teller.Run,
		},
	}
}

// Ablation is Full Bardo with and without each of some mechanisms.
func Ablation(mechanisms ...string) Kind {
	return Kind{
		Command: "ablation", spell: flags("--mechanism", strings.Join(mechanisms, ",")),
		Plan: func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.Ablation(config, tape, mechanisms...)
		},
		overfitting: amongArms,
		reporter: reporting[*results.AblationReport]{
			analyze: func(r *results.Result) (*results.AblationReport, *[]string, error) {
				report := &results.AblationReport{Heading: r.Heading(), Ablations: ablate(r)}
				return report, &report.Warnings, nil
			},
			verdicts: func(report *results.AblationReport, firstRelease bool) (all []string) {
				for _, a := range report.Results {
					if firstRelease && a.JudgedOn != "" {
						a.Verdict = a.VerdictOn(thesis.SharpeRatio)
					}
					all = append(all, fmt.Sprintf("the verdict %s (%s)", a.Verdict, a.Mechanism))
				}
				return all
			},
			tell: Teller.Ablation,
		},
	}
}

func ablate(r *results.Result) thesis.Ablations {
	return thesis.Ablate(r.Runs, r.Manifest.Design(), r.Manifest.Mechanisms...)
}

// Comparison is a user's own arms, each paired with the first.
func Comparison(arms []scenarios.Variant) Kind {
	return Kind{
		Command: "compare", spell: (*commandLine).variants,
		Plan: func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.Compare(config, tape, arms)
		},
		overfitting: amongArms,
		reporter: reporting[*results.CompareReport]{
			analyze: func(r *results.Result) (*results.CompareReport, *[]string, error) {
				names := r.Manifest.Arms
				report := &results.CompareReport{Heading: r.Heading(), Matched: thesis.Compare(r.Runs, r.Manifest.Design(), names[0], names[1:]...)}
				return report, &report.Warnings, nil
			},
			verdicts: func(report *results.CompareReport, firstRelease bool) (all []string) {
				for _, match := range report.Comparisons {
					if firstRelease && match.JudgedOn != "" {
						match.Verdict = match.VerdictOn(thesis.SharpeRatio)
					}
					all = append(all, fmt.Sprintf("the verdict %s (%s)", match.Verdict, match.Arm))
				}
				return all
			},
			tell: Teller.Comparison,
		},
	}
}

// Disagreement finds the first key, outside those that an arm of a comparison has
// to itself, on which two configurations differ.
func Disagreement(a, b scenarios.Config) (schema.Difference, bool) {
	own := schema.Names[scenarios.Variant]()
	for _, d := range schema.Differences(a.Resolved(), b.Resolved()) {
		if block, _, _ := strings.Cut(d.Path, "."); !slices.Contains(own, block) {
			return d, true
		}
	}
	return schema.Difference{}, false
}

// Sweep is some arms in each cell of a space. It is analysed a cell at a time.
func Sweep(space scenarios.Space) Kind {
	return Kind{
		Command: "sweep", spell: (*commandLine).sweep,
		Plan: func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.Sweep(config, tape, space)
		},
		overfitting: func(r *results.Result, partitions int, by analysis.Ranking) (thesis.Selection, []string, error) {
			design := r.Manifest.SweepDesign()
			found, err := thesis.SelectTrial(design, r.Cell, partitions, by)
			return found, design.ChoiceWarnings(), err
		},
		reporter: reporting[*results.SweepReport]{
			analyze: func(r *results.Result) (*results.SweepReport, *[]string, error) {
				found, err := thesis.AnalyzeSweep(r.Manifest.SweepDesign(), r.Cell)
				report := &results.SweepReport{Heading: r.Heading(), Sweep: found}
				return report, &report.Warnings, err
			},
			verdicts: cellVerdicts,
			tell:     Teller.Sweep,
		},
	}
}

func cellVerdicts(report *results.SweepReport, firstRelease bool) (all []string) {
	for _, cell := range report.Cells {
		var verdicts []thesis.Verdict
		for _, v := range [...]*thesis.CellVerdict{cell.Thesis, cell.Mortality} {
			if v != nil {
				verdicts = append(verdicts, v.Verdict)
			}
		}
		all = append(all, fmt.Sprintf("the verdicts %s in cell %d %q", verdicts, cell.Cell, cell.Values))
		if !firstRelease {
			all = append(all, fmt.Sprintf("%s in cell %d", moneyVerdicts(cell.Money), cell.Cell))
		}
	}
	return all
}

func moneyVerdicts(m thesis.Money) string {
	var verdicts []thesis.MoneyVerdict
	for _, c := range [...]*thesis.MoneyContest{m.Thesis, m.Mortality} {
		if c != nil {
			verdicts = append(verdicts, c.Verdict)
		}
	}
	return fmt.Sprintf("the money verdicts %s", verdicts)
}
