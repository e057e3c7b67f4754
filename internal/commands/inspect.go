package commands

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/story"
)

func newInspectCommand(c *console) *cobra.Command {
	var source experiment.Source
	var runID, golem, trace string
	var everything, playbook bool
	command := &cobra.Command{
		Use:   "inspect --results DIR [--run ID] [--golem ID]",
		Short: "Tell the life story of a lineage of Golems",
		Long: `Simulate one of a folder's runs again, check its digest, and tell in Markdown what
happened at one seat: births, phases, trades, dreams, promotions, deaths and
testaments, and the playbook that each Golem ended with.

The Golem c1-s2-g3 is generation 3 at seat 2 of clade 1, each counted from 0.

docs/model.md explains the model. The story also uses these words:

  range       liquidity lent to the pool between two prices
  spot        ETH that is simply held
  staged      a dreamt rule was taken in, to be tested on live outcomes
  promoted    a rule earned enough trust to enter the playbook
  discovered  a rule of the Golem's own was promoted, and was new to its seat
  episodes    a rule's origin, when the Golem thought of it while awake
  phases      those that it entered that day, each named once; --all has every
              change, with its vitality
  epoch       the review of 30 days
  scars       the guards of a bloodstain, left to the heir
  Estimate    the mean return after a rule about the price or an exit guard, in
              standard deviations; for any other rule, its share of hits

A run that failed can be simulated again here too, though its folder is
unfinished. --trace then keeps the events that led up to the failure.

The JSON has runId, digest, generations and events.`,
		Example: `  bardo run --duration 20 --out one
  bardo inspect --results one --golem c0-s1
  bardo inspect --results one --golem c0-s1-g0 --playbook > PLAYBOOK.md
  bardo inspect --results one --trace events.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			found, err := fault.RunCancellable(ctx, func() (*experiment.Inspection, error) { return c.runner.Inspect(ctx, source, runID, golem, trace) })
			if err != nil {
				return err
			}
			return c.print(found, func(w io.Writer) {
				if playbook {
					story.Playbook(w, found.Events)
				} else {
					story.Lineage(w, fmt.Sprintf("%s in the run %s", golem, found.RunID), found.Generations, found.Events, everything)
				}
			})
		},
	}
	flags := command.Flags()
	c.registerSource(command, &source, "results", resultsUsage)
	flags.StringVar(&runID, "run", "", "the run's `ID`, as in runs.jsonl; needed if there are several")
	flags.StringVar(&golem, "golem", "c0-s0", "a seat's `ID` for its whole lineage, or a Golem's for that one life")
	flags.BoolVar(&everything, "all", false, "list every event, instead of summing up each day")
	flags.BoolVar(&playbook, "playbook", false, "print only the last playbook, whole")
	flags.StringVar(&trace, "trace", "", "also write the events as JSON lines to `FILE`")
	command.MarkFlagsMutuallyExclusive("all", "playbook")
	return command
}
