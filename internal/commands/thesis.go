package commands

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/summary"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func newThesisCommand(c *console) *cobra.Command {
	e := &experiment{simulation: simulation{console: c}}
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
			config, err := e.load()
			if err != nil {
				return err
			}
			return e.conduct(command.Context(), config, scenarios.Thesis, concludeThesis)
		},
	}
	e.register(command)
	return command
}

func concludeThesis(_ *scenarios.Plan, runs []record.Run, heading results.Heading, design thesis.Design) conclusion {
	report := &results.ThesisReport{Heading: heading, Findings: thesis.Analyze(runs, design)}
	return conclusion{report, &report.Warnings, func(w io.Writer) error { return summary.Thesis(w, report.Findings) }}
}
