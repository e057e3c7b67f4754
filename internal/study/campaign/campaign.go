// Package campaign does the work that takes many experiments: the Gauntlet, the
// search for a simpler configuration, and the test of a fix.
package campaign

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Campaign gives each of its plans a results folder under Dir/runs that is named for
// the plan, so none can overwrite another, and one that is complete is not simulated again.
type Campaign struct {
	*experiment.Runner
	// Dir is named for the campaign's input if it is empty.
	Dir string
	// Saved is the path of the report, once there is one.
	Saved string
}

func (c *Campaign) settleIn(command, identity string) {
	c.Dir = cmp.Or(c.Dir, filepath.Join("eval-results", fmt.Sprintf("%s-%.5x", command, sha256.Sum256([]byte(identity)))))
}

func (c *Campaign) save(name string, write func(io.Writer) error) error {
	c.Saved = filepath.Join(c.Dir, name)
	return results.Save(c.Saved, write)
}

func (c *Campaign) request(kind experiment.Kind, config scenarios.Config) experiment.Request {
	return experiment.Request{Kind: kind, Config: config, Parent: filepath.Join(c.Dir, "runs")}
}

func (c *Campaign) run(ctx context.Context, purpose string, kind experiment.Kind, config scenarios.Config) (*experiment.Conclusion, error) {
	c.Note("Running %s.", purpose)
	outcome, err := c.Run(ctx, c.request(kind, config))
	return outcome.Conclusion, err
}

// vet finds what is wrong with a subject's scenarios, before anything is written.
func vet(catalogue gauntlet.Catalogue, subject scenarios.Config) ([]scenarios.Config, error) {
	arms, err := catalogue.Arms(subject)
	if err != nil {
		return nil, fault.Input(err)
	}
	for _, arm := range arms {
		job, err := experiment.Request{Kind: experiment.OneArm(scenarios.FullBardo), Config: arm}.Prepare()
		if err == nil {
			err = experiment.RefuseLanguageModel(job.Plan, "a scenario")
		}
		if err != nil {
			return nil, fmt.Errorf("scenario %s: %w", arm.ExperimentID, err)
		}
	}
	return arms, nil
}

// runScenarios puts a subject through scenarios, under one progress bar for them all.
func (c *Campaign) runScenarios(ctx context.Context, catalogue gauntlet.Catalogue, subject scenarios.Config) (gauntlet.Results, error) {
	arms, err := vet(catalogue, subject)
	if err != nil {
		return nil, err
	}
	progress := &experiment.Progress{Things: "setups and contrasts", Total: int64(len(arms))}
	defer c.Watch(progress)()
	return catalogue.Run(ctx, subject, func(ctx context.Context, config scenarios.Config) ([]gauntlet.Sample, string, error) {
		defer progress.Done.Add(1)
		request := c.request(experiment.OneArm(scenarios.FullBardo), config)
		request.Series = true
		outcome, err := c.Quiet().Run(ctx, request)
		if err != nil {
			return nil, "", err
		}
		done := outcome.Conclusion.Result
		final, samples := map[string]record.Snapshot{}, make([]gauntlet.Sample, len(done.Runs))
		err = results.ScanSeries(done, func(row record.Snapshot) bool {
			final[row.RunID] = row
			return true
		})
		for i, run := range done.Runs {
			samples[i] = gauntlet.Sample{Run: run, Final: final[run.RunID]}
		}
		return samples, done.Dir, err
	})
}

// Gauntlet puts a subject through scenarios, and completes a report that has its suite and any warnings.
func (c *Campaign) Gauntlet(ctx context.Context, catalogue gauntlet.Catalogue, subject scenarios.Config, report *gauntlet.Report) (err error) {
	full := report.Suite != nil && *report.Suite == gauntlet.Full
	if full {
		if _, err := c.request(experiment.Thesis(), subject).Prepare(); err != nil {
			return err
		}
	}
	c.settleIn("gauntlet", subject.YAML())
	if report.Scenarios, err = c.runScenarios(ctx, catalogue, subject); err != nil {
		return err
	}
	if report.Passed = report.Scenarios.Passed(); full {
		if err := c.addExperiments(ctx, subject, report); err != nil {
			return err
		}
	}
	return c.save("gauntlet.json", results.AsJSON(report))
}

func (c *Campaign) addExperiments(ctx context.Context, subject scenarios.Config, report *gauntlet.Report) error {
	factorial, err := c.run(ctx, "the 2×2×2 experiment", experiment.Thesis(), subject)
	if err != nil {
		return err
	}
	report.Factorial = new(asEvidence(factorial.Result).Verdicts())
	report.Warnings = append(append(report.Warnings, factorial.Manifest.Warnings...), factorial.Warnings...)

	all := experiment.Ablation("all")
	// The thesis was planned on this tape, so the one refusal left is that no mechanism is on.
	if _, refusal := c.request(all, subject).Prepare(); refusal != nil {
		report.Warnings = append(report.Warnings, fmt.Sprintf("No ablation was run, since %v.", refusal))
		return nil
	}
	ablations, err := c.run(ctx, "the ablations", all, subject)
	if err != nil {
		return err
	}
	report.Ablations = &gauntlet.Ablations{Folder: ablations.Dir, Verdicts: map[string]thesis.Worth{}}
	for _, a := range ablations.Report.(*results.AblationReport).Results {
		report.Ablations.Verdicts[a.Mechanism] = a.Verdict
	}
	return nil
}
