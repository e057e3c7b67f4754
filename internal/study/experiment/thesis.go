package experiment

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Thesis is the 2×2×2 experiment.
func Thesis() Kind { return thesisWith(nil) }

// Controlled is the thesis with its rival explanations as arms, one of which is tuned first.
func Controlled() Kind {
	kind := thesisWith(&thesis.Tuning{})
	kind.settle = func(ctx context.Context, x Runner, job *Job) (Kind, error) {
		x.Note("Tuning a control's rate of forgetting, under other seeds.")
		tuning, err := scenarios.TuneForgetting(ctx, job.Config, job.tape, int(x.Workers))
		return thesisWith(&tuning), err
	}
	return kind
}

func thesisWith(controls *thesis.Tuning) Kind {
	kind := Kind{Command: "thesis", Plan: scenarios.Thesis, overfitting: amongArms, reporter: thesisReporting(nil)}
	if controls != nil {
		kind.spell = flags("--controls")
		kind.Plan = func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.Controlled(config, tape, *controls)
		}
		kind.overfitting = func(r *results.Result, partitions int, by analysis.Ranking) (thesis.Selection, []string, error) {
			arms, untold := thesis.Candidates(controls)
			return thesis.Select(r.Runs, r.Manifest.Scope, arms, untold, partitions, by), nil, nil
		}
	}
	return kind
}

func thesisReporting(beside *Ablations) reporting[*results.ThesisReport] {
	return reporting[*results.ThesisReport]{
		analyze: func(r *results.Result) (*results.ThesisReport, *[]string, error) {
			study, err := examine(r, beside)
			report := &results.ThesisReport{Heading: r.Heading(), Study: study}
			return report, &report.Warnings, err
		},
		verdicts: func(report *results.ThesisReport, firstRelease bool) []string {
			all := []string{fmt.Sprintf("the verdicts %s and %s", report.ThesisVerdict, report.MortalityVerdict)}
			if !firstRelease {
				all = append(all, moneyVerdicts(report.Money))
			}
			return all
		},
		tell: Teller.Thesis,
	}
}

// Ablations are another folder's, which help to explain a thesis.
type Ablations struct {
	*results.Result
	Findings thesis.Ablations
}

// Explain concludes a thesis beside the ablations in the named folder, if one is named.
// The needer is the command or flag that takes nothing but a thesis.
func (x Runner) Explain(r *results.Result, ablations, needer string) (*Conclusion, error) {
	if err := Thesis().Require(r, needer); err != nil {
		return nil, err
	}
	var beside *Ablations
	if ablations != "" {
		other, err := x.ReadAs(Ablation(), ablations, "--ablations")
		if err != nil {
			return nil, err
		}
		beside = &Ablations{other, ablate(other)}
	}
	found, err := thesisReporting(beside).conclude(r)
	if err == nil {
		found.Ablations = beside
	}
	return found, err
}

func examine(r *results.Result, beside *Ablations) (thesis.Study, error) {
	m := r.Manifest
	records := thesis.Records{Runs: r.Runs, Inheritance: m.Config.Model.Memory.Inheritance, Tuning: m.Controls}
	err := results.ScanGenerations(r, func(life record.Generation) bool {
		records.Lives = append(records.Lives, life)
		return true
	})
	if err != nil {
		return thesis.Study{}, err
	}
	if r.HasSeries() {
		records.Series = func(yield func(thesis.Series) bool) { err = results.ScanFitness(r, yield) }
	}
	var warnings []string
	if beside != nil {
		records.Ablations, warnings = &beside.Findings, mismatch(m, beside.Manifest)
	}
	study := thesis.Examine(records, m.Design())
	study.Warnings = append(warnings, study.Warnings...)
	return study, err
}

// mismatch warns of ablations that were made on other Golems or another market.
func mismatch(m, ablations results.Manifest) []string {
	harmless := []string{"experimentId", "name", "description", "durationDays", "repetitions", "seed", "agentSeed", "measurementIntervalTicks"}
	var keys []string
	for _, d := range schema.Differences(m.Config, ablations.Config) {
		if !slices.Contains(harmless, d.Path) {
			keys = append(keys, d.Path)
		}
	}
	if m.ModelVersion != ablations.ModelVersion {
		keys = append(keys, "modelVersion")
	}
	if len(keys) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The ablations differ from the thesis in %s, so they may not explain it.", strings.Join(keys, ", "))}
}

// Diagnosis says why a thesis came out as it did.
type Diagnosis struct {
	results.Heading
	Scope thesis.Scope `json:"scope"`
	thesis.Diagnosis
	Warnings []string `json:"warnings"`

	// Of is the thesis, and Study its report.
	Of    *Conclusion           `json:"-"`
	Study *results.ThesisReport `json:"-"`
}

// Diagnose reads a thesis, and the ablations in another folder if one is named.
func (x Runner) Diagnose(dir, ablations string) (*Diagnosis, error) {
	r, err := x.Read(dir)
	if err != nil {
		return nil, err
	}
	found, err := x.Explain(r, ablations, "diagnose")
	if err != nil {
		return nil, err
	}
	var interaction *thesis.Interaction
	if found.Ablations != nil {
		interaction = found.Ablations.Findings.Interaction
	}
	study := found.Report.(*results.ThesisReport)
	return &Diagnosis{study.Heading, study.Scope, thesis.Diagnose(&study.Study, interaction), study.Warnings, found, study}, nil
}
