package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// campaign is a command that carries out many plans. Each gets a results folder
// under out/runs that is named for the plan, so none can overwrite another, and
// one that is already complete is not simulated again.
type campaign struct {
	*console
	out     string
	workers uint16
}

func (c *campaign) register(command *cobra.Command) {
	registerWorkers(command, &c.workers)
	command.Flags().StringVar(&c.out, "out", "", "`DIR` for the report and the runs (default: one under eval-results/)")
}

// leg is one of a campaign's plans, carried out.
type leg struct {
	dir      string
	manifest results.Manifest
	runs     []record.Run
	report   results.Report
}

// carryOut leaves the folder that the named command would, had it made the plan.
func (c *campaign) carryOut(ctx context.Context, command string, series bool, config scenarios.Config, newPlan planner) (_ leg, err error) {
	plan, tape, err := loadPlan(config, newPlan)
	if err != nil {
		return leg{}, err
	}
	manifest := results.NewManifest(command, plan, tape, series)
	folder, err := results.Open(filepath.Join(c.out, "runs", filepath.Base(manifest.DefaultDir())), manifest)
	if err != nil {
		return leg{}, badInput(err)
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	runs, err := (&simulation{console: c.console, workers: c.workers, record: (*results.Folder).Record}).complete(ctx, plan, folder)
	if err != nil {
		return leg{}, err
	}
	found, err := conclude(folder.Dir(), folder.Manifest(), runs)
	if err != nil {
		return leg{}, err
	}
	return leg{folder.Dir(), folder.Manifest(), runs, found.report}, folder.Finish(found.report)
}

// vet finds what is wrong with a subject's scenarios, before anything is written.
func vet(catalogue gauntlet.Catalogue, subject scenarios.Config) ([]scenarios.Config, error) {
	arms, err := catalogue.Arms(subject)
	if err != nil {
		return nil, badInput(err)
	}
	for _, arm := range arms {
		plan, _, err := loadPlan(arm, oneArm(scenarios.FullBardo))
		if err == nil {
			err = refuseLanguageModel(plan, "a scenario")
		}
		if err != nil {
			return nil, fmt.Errorf("scenario %s: %w", arm.ExperimentID, err)
		}
	}
	return arms, nil
}

// runScenarios puts a subject through scenarios, under one progress bar for them all.
func (c *campaign) runScenarios(ctx context.Context, catalogue gauntlet.Catalogue, subject scenarios.Config) (gauntlet.Results, error) {
	arms, err := vet(catalogue, subject)
	if err != nil {
		return nil, err
	}
	progress := c.counter("setups and contrasts", 0, uint64(len(arms)))
	defer progress.close()
	quiet := campaign{&console{stderr: io.Discard}, c.out, c.workers}
	return catalogue.Run(ctx, subject, func(ctx context.Context, config scenarios.Config) ([]gauntlet.Sample, string, error) {
		defer progress.bar.Increment()
		done, err := quiet.carryOut(ctx, "run", true, config, oneArm(scenarios.FullBardo))
		if err != nil {
			return nil, "", err
		}
		final, samples := map[string]record.Snapshot{}, make([]gauntlet.Sample, len(done.runs))
		err = results.ScanSeries(done.dir, func(row record.Snapshot) bool {
			final[row.RunID] = row
			return true
		})
		for i, run := range done.runs {
			samples[i] = gauntlet.Sample{Run: run, Final: final[run.RunID]}
		}
		return samples, done.dir, err
	})
}

// finish writes a campaign's report under the given name, and prints it.
func (c *campaign) finish(name string, report any, warnings []string, text func(io.Writer) error) error {
	path := filepath.Join(c.out, name)
	if err := saveReport(path, report); err != nil {
		return err
	}
	defer c.warnAll(warnings)
	return c.print(report, func(w io.Writer) {
		_ = text(w)
		fmt.Fprintf(w, "\nReport %s\n", path)
	})
}

func saveReport(path string, report any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return results.SaveBeside(filepath.Dir(path), filepath.Base(path), report)
}
