package commands

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/results"
	"github.com/bardo-sim/bardo/internal/story"
	"github.com/bardo-sim/bardo/record"
)

type inspector struct {
	*console
	dir, tape, runID, golem, trace string
	everything, playbook           bool
	workers                        uint16
}

// inspection is a lineage, or one Golem of it, as its run went again.
type inspection struct {
	RunID       string              `json:"runId"`
	Digest      string              `json:"digest"`
	Generations []record.Generation `json:"generations"`
	Events      []record.Event      `json:"events"`
}

var golemName = regexp.MustCompile(`^c\d+-s\d+(-g\d+)?$`)

func newInspectCommand(c *console) *cobra.Command {
	x := &inspector{console: c}
	command := &cobra.Command{
		Use:   "inspect --results DIR [--run ID] [--golem ID]",
		Short: "Tell the life story of a lineage of Golems",
		Long: `Simulate one of a folder's runs again, check its digest, and tell in Markdown what
happened at one seat: births, phases, trades, dreams, promotions, deaths and
testaments, and the playbook that each Golem ended with.

The Golem c1-s2-g3 is generation 3 at seat 2 of clade 1, each counted from 0.`,
		Example: `  bardo run --duration 20 --out one
  bardo inspect --results one --golem c0-s1
  bardo inspect --results one --golem c0-s1-g0 --playbook > PLAYBOOK.md
  bardo inspect --results one --trace events.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return x.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&x.dir, "results", "", "results folder `DIR`")
	flags.StringVar(&x.runID, "run", "", "the run's `ID`, as in runs.jsonl; needed if there are several")
	flags.StringVar(&x.golem, "golem", "c0-s0", "a seat's `ID` for its whole lineage, or a Golem's for that one life")
	flags.BoolVar(&x.everything, "all", false, "list every event, instead of summing up each day")
	flags.BoolVar(&x.playbook, "playbook", false, "print only the last playbook, whole")
	flags.StringVar(&x.trace, "trace", "", "also write the events as JSON lines to `FILE`")
	flags.StringVar(&x.tape, "tape", "", "tape `FILE`, if it has moved")
	registerWorkers(command, &x.workers)
	command.MarkFlagsMutuallyExclusive("all", "playbook")
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}

func (x *inspector) run(ctx context.Context) error {
	if !golemName.MatchString(x.golem) {
		return badInputf("--golem is %.40q, and must be a seat such as c0-s1, or a Golem such as c0-s1-g2", x.golem)
	}
	_, plan, err := recordedPlan(x.dir, x.tape)
	if err != nil {
		return err
	}
	runs, err := recordedRuns(x.dir, plan)
	if err != nil {
		return err
	}
	recorded, err := x.choose(runs)
	if err != nil {
		return err
	}
	var trace *traceFile
	if x.trace != "" {
		if trace, err = reserveTrace(x.trace, append(results.Paths(x.dir), plan.Config().Tape)...); err != nil {
			return badInput(err)
		}
	}

	found := inspection{RunID: recorded.RunID, Digest: recorded.Digest}
	chosen := func(golemID string) bool { return golemID == x.golem || strings.HasPrefix(golemID, x.golem+"-") }
	err = x.stream(ctx, plan, []string{recorded.RunID}, x.workers, func(_ string, simulate func(agents.Output) (record.Run, error)) error {
		return simulateAgain(recorded, simulate, agents.Output{
			Trace: func(e record.Event) {
				if chosen(e.GolemID) {
					found.Events = append(found.Events, e)
				}
			},
			Generation: func(g record.Generation) {
				if chosen(g.GolemID) {
					found.Generations = append(found.Generations, g)
				}
			},
		})
	})
	if err != nil {
		return err
	}
	if len(found.Generations) == 0 {
		arm := plan.Config().Variant(recorded.Arm)
		for _, own := range plan.Variants() {
			if own.Arm == recorded.Arm {
				arm = own
			}
		}
		return badInputf("no Golem %s lived in the run %s, which has clades 0 to %d with seats 0 to %d; generations.parquet lists its Golems",
			x.golem, recorded.RunID, arm.Clades-1, arm.GolemsPerClade-1)
	}
	if trace != nil {
		for _, e := range found.Events {
			trace.write(e)
		}
		if err := trace.close(); err != nil {
			return err
		}
	}
	return x.print(found, func(w io.Writer) {
		if x.playbook {
			story.Playbook(w, found.Events)
		} else {
			story.Lineage(w, fmt.Sprintf("%s in the run %s", x.golem, found.RunID), found.Generations, found.Events, x.everything)
		}
	})
}

func (x *inspector) choose(runs []record.Run) (*record.Run, error) {
	if len(runs) == 1 {
		x.runID = cmp.Or(x.runID, runs[0].RunID)
	}
	if i := slices.IndexFunc(runs, func(run record.Run) bool { return run.RunID == x.runID }); i >= 0 {
		return &runs[i], nil
	}
	return nil, badInputf("--run must name one of the %d runs in %s, from %s to %s", len(runs), x.dir, runs[0].RunID, runs[len(runs)-1].RunID)
}
