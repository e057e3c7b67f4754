package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/schema"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// experiment is a simulation of several arms that ends in verdicts.
type experiment struct {
	simulation
	format string
}

// conclusion is what an experiment makes of its runs.
type conclusion struct {
	// report points to the document, and warnings to the list within it.
	report   results.Report
	warnings *[]string
	summary  func(io.Writer) error
}

type analyser func(*scenarios.Plan, []record.Run, results.Heading, thesis.Design) conclusion

func (e *experiment) register(command *cobra.Command) {
	command.Flags().StringVar(&e.format, "report", "json", "`FORMAT` of the report in the results folder: json; html is accepted, with a warning")
	e.simulation.register(command)
	command.PreRunE = func(*cobra.Command, []string) error {
		if e.format == "html" {
			e.warn("This version writes no report.html. The findings are printed, and kept in report.json.")
		}
		return badInput(schema.OneOf("--report", e.format, []string{"json", "html"}))
	}
}

// conduct simulates a plan, and then records and prints its conclusion.
func (e *experiment) conduct(ctx context.Context, config scenarios.Config, newPlan planner, analyse analyser) (err error) {
	plan, folder, err := e.open(ctx, config, newPlan)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	runs, err := e.complete(ctx, plan, folder)
	if err != nil {
		return err
	}

	heading, design := folder.Heading(runs), plan.Design()
	design.ExperimentID, design.Looks = heading.ExperimentID, folder.Looks()
	found := analyse(plan, runs, heading, design)
	// The plan's own warnings were shown before it began.
	unshown := *found.warnings
	*found.warnings = append([]string{}, slices.Concat(plan.Warnings(), unshown)...)
	if err := folder.Finish(found.report); err != nil {
		return err
	}
	defer e.warnAll(unshown)
	return e.print(found.report, func(w io.Writer) {
		_ = found.summary(w)
		fmt.Fprintf(w, "\nDigest  %s\nResults %s\n", heading.Digest, folder.Dir())
	})
}
