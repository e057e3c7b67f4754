package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/story"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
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

The Golem c1-s2-g3 is generation 3 at seat 2 of clade 1, each counted from 0.

A run that failed can be simulated again here too, though its folder is
unfinished. --trace then keeps the events that led up to the failure.`,
		Example: `  bardo run --duration 20 --out one
  bardo inspect --results one --golem c0-s1
  bardo inspect --results one --golem c0-s1-g0 --playbook > PLAYBOOK.md
  bardo inspect --results one --trace events.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return promptly(command.Context(), func() error { return x.run(command.Context()) })
		},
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
	failed := results.Failed(x.dir, x.runID)
	plan, err := x.plan(failed)
	if err != nil {
		return err
	}
	position, err := x.locate(plan.Layout())
	if err != nil {
		return err
	}
	var recorded record.Run
	if !failed {
		if recorded, err = recordedRun(x.dir, plan.Layout(), position); err != nil {
			return err
		}
	}
	var trace *traceFile
	if x.trace != "" {
		if trace, err = reserveTrace(x.trace, append(results.Paths(x.dir), plan.Config().Tape)...); err != nil {
			return badInput(err)
		}
	}

	found := inspection{RunID: x.runID, Digest: recorded.Digest}
	err = x.stream(ctx, plan, []string{x.runID}, x.workers, func(_ string, simulate func(agents.Output) (record.Run, error)) error {
		if !failed {
			return simulateAgain(&recorded, simulate, found.listenTo(x.golem))
		}
		run, err := simulate(found.listenTo(x.golem))
		found.Digest = run.Digest
		return err
	})
	if err == nil && len(found.Generations) == 0 {
		_, setup, err := plan.Recipe(x.runID)
		return cmp.Or(err, badInputf("no Golem %s lived in the run %s, which has clades 0 to %d with seats 0 to %d; generations.parquet lists its Golems",
			x.golem, x.runID, setup.Clades-1, setup.GolemsPerClade-1))
	}
	if trace != nil && (err == nil || failed) {
		for _, e := range found.Events {
			trace.write(e)
		}
		err = errors.Join(err, trace.close())
	}
	if err != nil {
		return err
	}
	return x.print(found, func(w io.Writer) {
		if x.playbook {
			story.Playbook(w, found.Events)
		} else {
			story.Lineage(w, fmt.Sprintf("%s in the run %s", x.golem, found.RunID), found.Generations, found.Events, x.everything)
		}
	})
}

// plan is the folder's, which must be finished unless the run is one that failed.
func (x *inspector) plan(failed bool) (*scenarios.Plan, error) {
	if !failed {
		_, plan, err := recordedPlan(x.dir, x.tape)
		return plan, err
	}
	manifest, err := results.ReadManifest(x.dir)
	if err != nil {
		return nil, badInput(err)
	}
	return remakePlan(x.dir, manifest, x.tape)
}

// listenTo keeps what a run reports of a Golem, or of a seat's lineage.
func (found *inspection) listenTo(golem string) agents.Output {
	chosen := func(golemID string) bool { return golemID == golem || strings.HasPrefix(golemID, golem+"-") }
	return agents.Output{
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
	}
}

// locate returns the position in plan order of the run that --run names.
func (x *inspector) locate(layout scenarios.Layout) (int, error) {
	if layout.Runs() == 1 {
		x.runID = cmp.Or(x.runID, layout.RunID(0))
	}
	if position, ok := layout.Position(x.runID); ok {
		return position, nil
	}
	return 0, badInputf("--run must name one of the %d runs in %s, from %s to %s", layout.Runs(), x.dir, layout.RunID(0), layout.RunID(layout.Runs()-1))
}
