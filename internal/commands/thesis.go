package commands

import (
	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/experiment"
)

func newThesis(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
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
  bardo thesis --controls                          # what a referee would ask for
  bardo thesis --tape eth.parquet --out results/eth
  bardo thesis --tape synthetic:shifting --set market.shiftDays=5 --json`,
		Args: noStrayURL("--mirage-endpoint"),
	}
	controls := s.command.Flags().Bool("controls", false, "add five rival explanations as arms, and the verdict on a market with nothing to learn")
	s.choose = func([]string) (err error) {
		if s.request.Kind = experiment.Thesis(); *controls {
			s.request.Kind = experiment.Controlled()
		}
		s.request.Config, err = s.load()
		return err
	}
	return s.register()
}
