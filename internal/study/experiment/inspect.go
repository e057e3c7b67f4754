package experiment

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// Inspection is a lineage, or one Golem of it, as its run went again.
type Inspection struct {
	RunID       string              `json:"runId"`
	Digest      string              `json:"digest"`
	Generations []record.Generation `json:"generations"`
	Events      []record.Event      `json:"events"`
}

var golemName = regexp.MustCompile(`^c\d+-s\d+(-g\d+)?$`)

// Inspect simulates a run again, and keeps what it reports of a Golem or a seat. It also
// writes those events to a trace, if one is named. The folder must be finished,
// unless the run is one that failed; the trace then ends at the failure.
func (x Runner) Inspect(ctx context.Context, s Source, runID, golem, tracePath string) (*Inspection, error) {
	if !golemName.MatchString(golem) {
		return nil, fault.Inputf("--golem is %.40q, and must be a seat such as c0-s1, or a Golem such as c0-s1-g2", golem)
	}
	r, failed, err := x.reopenFor(s, runID)
	if err != nil {
		return nil, err
	}
	if runID, err = r.choose(runID); err != nil {
		return nil, err
	}
	var trace *results.Trace
	if tracePath != "" {
		if trace, err = results.ReserveTrace(tracePath, results.Paths(r.Dir)...); err != nil {
			return nil, err
		}
	}
	found := &Inspection{RunID: runID}
	err = x.stream(ctx, r.Plan, []string{runID}, func(_ string, simulate simulator) error {
		run, err := simulate(found.listenTo(golem))
		if found.Digest = run.Digest; err != nil || failed {
			return err
		}
		return r.Confirm(runID, run.Digest)
	})
	if err == nil && len(found.Generations) == 0 {
		_, setup, err := r.Plan.Recipe(runID)
		return nil, cmp.Or(err, fault.Inputf("no Golem %s lived in the run %s, which has clades 0 to %d with seats 0 to %d; generations.parquet lists its Golems",
			golem, runID, setup.Clades-1, setup.GolemsPerClade-1))
	}
	if trace != nil && (err == nil || failed) {
		for _, e := range found.Events {
			trace.Write(e)
		}
		err = errors.Join(err, trace.Close())
	}
	return found, err
}

func (x Runner) reopenFor(s Source, runID string) (r *Replay, failed bool, err error) {
	if s.Dir, err = x.Find(s.Dir); err != nil {
		return nil, false, err
	}
	if !results.Failed(s.Dir, runID) {
		r, err = x.Reopen(s)
		return r, false, err
	}
	manifest, err := results.ReadManifest(s.Dir)
	if err != nil {
		return nil, true, fault.Input(err)
	}
	r, err = Remake(&results.Result{Dir: s.Dir, Manifest: manifest}, s.Tape)
	return r, true, err
}

func (found *Inspection) listenTo(golem string) agents.Output {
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
