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
	"github.com/bardo-sim/bardo/internal/summary"
	"github.com/bardo-sim/bardo/scenarios"
)

func newThesisCommand(c *console) *cobra.Command {
	s := &simulation{console: c}
	var format string
	command := &cobra.Command{
		Use:     "thesis",
		Aliases: []string{"eval:thesis"},
		Short:   "Test whether mortal Golems beat immortal ones",
		Long: `Run the 2×2×2 experiment: mortality, the Daimon (emotion) and memory services,
each on and off, on shared markets. With no --config, each of the eight arms has
34 repetitions of 60 days on a synthetic market.

The same command again resumes an interrupted experiment. More --repetitions on
the same --out extends a finished one.`,
		Example: `  bardo thesis
  bardo thesis --repetitions 4 --duration 30       # a quick look
  bardo thesis --tape eth.parquet --out results/eth
  bardo thesis --tape synthetic:shifting --set market.shiftDays=5 --json`,
		Args: noStrayURL("--mirage-endpoint"),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := schema.OneOf("--report", format, []string{"json", "html"}); err != nil {
				return badInput(err)
			}
			if format == "html" {
				c.warn("This version writes no report.html. The findings are printed, and kept in report.json.")
			}
			return runThesis(command.Context(), s)
		},
	}
	command.Flags().StringVar(&format, "report", "json", "`FORMAT` of the report in the results folder: json; html is accepted, with a warning")
	s.register(command)
	return command
}

func runThesis(ctx context.Context, s *simulation) (err error) {
	config, err := s.load()
	if err != nil {
		return err
	}
	plan, folder, err := s.open(ctx, config, scenarios.Thesis)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	runs, err := s.complete(ctx, plan, folder)
	if err != nil {
		return err
	}

	heading, design := folder.Heading(runs), plan.Design()
	design.ExperimentID, design.Looks = heading.ExperimentID, folder.Looks()
	findings := thesis.Analyze(runs, design)
	report := results.ThesisReport{Heading: heading, Findings: findings}
	report.Warnings = append([]string{}, slices.Concat(plan.Warnings(), findings.Warnings)...)
	if err := folder.Finish(report); err != nil {
		return err
	}
	// The plan's own warnings were shown before it began.
	defer s.warnAll(findings.Warnings)
	return s.print(report, func(w io.Writer) {
		_ = summary.Thesis(w, findings)
		fmt.Fprintf(w, "\nDigest  %s\nResults %s\n", report.Digest, folder.Dir())
	})
}
