// Package experiment takes a configuration to a finished results folder, and a
// folder to what it shows. A Kind is all that sets one sort of experiment apart,
// and a Runner does the work for any of them.
//
// A Request becomes a scenarios.Plan, which can rebuild any run from its ID. Only a search's held-out runs
// depend on other runs, which Plan.ChooseFrom lets it read.
//
// To add a kind:
//
//  1. Write its constructor here, and give it a case in kindOf, which alone works out what a folder holds.
//  2. Give it a report type in package results, and keep its choices in the Manifest and that manifest's identity.
//  3. Add a method to Teller. The build then fails until internal/view/report has its document.
//  4. Add its command to simulations in internal/commands. Shards, merge, slurm, --dry-run, verify and report then take it.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Kind is a sort of experiment, with the choices that it was given.
type Kind struct {
	// Command names it in a manifest, and on the command line.
	Command string
	// Plan takes the tape that the configuration names, or nil when that is synthetic.
	Plan func(scenarios.Config, *market.Tape) (*scenarios.Plan, error)
	// settle, if set, simulates for a choice that is left open, and returns the kind
	// with that choice made. It may change neither the identity nor the size of a plan.
	settle func(context.Context, Runner, *Job) (Kind, error)
	// overfitting asks whether the best of a result's arms is luck, and gives any warnings.
	overfitting func(r *results.Result, partitions int, by analysis.Ranking) (thesis.Selection, []string, error)
	// spell, if set, adds the kind's own choices to a command line.
	spell func(*commandLine)
	reporter
}

// kindOf is the one place that works out what a folder holds.
func kindOf(r *results.Result) (Kind, error) {
	m := r.Manifest
	switch arm, indexed := m.Arms[0].Index(); {
	case m.Command == "thesis":
		return thesisWith(m.Controls), nil
	case m.Command == "ablation" && len(m.Mechanisms) > 0:
		return Ablation(m.Mechanisms...), nil
	case m.Command == "compare" && len(m.Variants) > 0:
		return Comparison(m.Variants), nil
	case m.Command == "sweep" && m.Sweep != nil:
		return Sweep(m.Sweep.Space), nil
	case m.Command == "tune" && m.Search != nil:
		return Search(*m.Search), nil
	case m.Command == "run" && indexed:
		return OneArm(arm), nil
	}
	return Kind{}, fault.Inputf("%s holds results of 'bardo %.40s' that this build cannot read", r.Dir, m.Command)
}

// Require refuses a result of another kind. The needer is a command or a flag.
func (k Kind) Require(r *results.Result, needer string) error {
	if r.Manifest.Command == k.Command {
		return nil
	}
	return fault.Inputf("%s holds the results of 'bardo %s', and %s needs those of 'bardo %s'", r.Dir, r.Manifest.Command, needer, k.Command)
}

// Teller puts the findings of each kind into words.
type Teller interface {
	Run(*results.RunReport)
	Thesis(*results.ThesisReport)
	Ablation(*results.AblationReport)
	Comparison(*results.CompareReport)
	Sweep(*results.SweepReport)
	Search(*results.SearchReport)
}

// Conclusion is what is made of a folder's runs.
type Conclusion struct {
	*results.Result
	// Report is what goes in report.json.
	Report results.Report
	// Warnings are the report's, but for the plan's own, which are shown before it begins.
	Warnings []string
	// Tell hands the report to the teller's method for its kind.
	Tell func(Teller)
	// Ablations is nil unless Explain was given some.
	Ablations *Ablations
	// Again is true if a Runner found the folder already finished.
	Again bool
	// Outline is that of the featured run, and nil unless that was simulated just now.
	Outline []record.Event
}

// Conclude analyses a result. It needs no tape, and simulates nothing.
func Conclude(r *results.Result) (*Conclusion, error) {
	kind, err := kindOf(r)
	if err != nil {
		return nil, err
	}
	return kind.conclude(r)
}

// reporter is a reporting of any type.
type reporter interface {
	conclude(*results.Result) (*Conclusion, error)
	// check lists where a folder's report.json is not what its runs give.
	check(*results.Result) ([]string, error)
}

type reportPointer interface {
	comparable
	results.Report
}

// reporting is the part of a kind that depends on the type of its report.
type reporting[R reportPointer] struct {
	// analyze also points to the report's warnings.
	analyze func(*results.Result) (R, *[]string, error)
	// verdicts are what a report claims that is the same on every CPU. A statistic's last digits are not.
	// Against a report of the first release, they are those that it made, by the rules that it had.
	verdicts func(report R, firstRelease bool) []string
	tell     func(Teller, R)
}

func (k reporting[R]) conclude(r *results.Result) (*Conclusion, error) {
	report, warnings, err := k.analyze(r)
	if err != nil {
		return nil, err
	}
	own := *warnings
	if r.LostSeries() {
		own = append(own, "series.parquet is missing, so the tests and figures that need it are left out.")
	}
	*warnings = append([]string{}, slices.Concat(r.Manifest.Warnings, own)...)
	return &Conclusion{Result: r, Report: report, Warnings: own, Tell: func(t Teller) { k.tell(t, report) }}, nil
}

func (k reporting[R]) check(r *results.Result) (mismatches []string, _ error) {
	var null R
	stored, err := results.ReadReport[R](r.Dir)
	if err != nil || stored == null {
		return []string{cmp.Or(err, errors.New("report.json is empty")).Error()}, nil
	}
	if digest := results.HeadingOf(stored).Digest; digest != r.Digest {
		mismatches = append(mismatches, fmt.Sprintf("report.json has the digest %.12s, and runs.jsonl gives %.12s", digest, r.Digest))
	}
	derived, _, err := k.analyze(r)
	if err != nil {
		return nil, err
	}
	firstRelease := results.HeadingOf(stored).Folder == ""
	claimed, due := k.verdicts(stored, firstRelease), k.verdicts(derived, firstRelease)
	if len(claimed) != len(due) {
		return append(mismatches, fmt.Sprintf("report.json has %d findings, and runs.jsonl gives %d", len(claimed), len(due))), nil
	}
	for i := range due {
		if claimed[i] != due[i] {
			mismatches = append(mismatches, fmt.Sprintf("report.json has %s, and runs.jsonl gives %s", claimed[i], due[i]))
		}
	}
	return mismatches, nil
}
