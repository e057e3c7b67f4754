package report

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/record"
)

// featured is the run whose lives a report shows.
func featured(of *results.Result) *record.Run { return &of.Runs[of.Manifest.Featured()] }

// keptLineage reads a folder's lineage. It is empty unless that is of the featured run.
func keptLineage(of *results.Result) Lineage {
	lineage, err := results.ReadBeside[Lineage](of.Dir, results.LineageFile)
	if err != nil || lineage.RunDigest != featured(of).Digest {
		return Lineage{}
	}
	return lineage
}

// repeatedGolemTicks is the size of the largest run that is simulated again for the sake of
// a picture, when a shard or an earlier attempt made it. It is a little over twice the default's.
const repeatedGolemTicks = 2_500_000

// LeaveLineage gives a finished folder its lineage, where that costs little.
func LeaveLineage(found *experiment.Conclusion) error {
	if found.Outline != nil {
		return saveLineage(found.Result, found.Outline)
	}
	if len(found.Runs) > 0 && featured(found.Result).Counts.GolemTicks <= repeatedGolemTicks {
		// A merge may lack the tape. The timeline then says what it lacks.
		_ = KeepLineage(context.Background(), found.Result, "")
	}
	return nil
}

// KeepLineage simulates the featured run again, unless the folder has its lineage.
func KeepLineage(ctx context.Context, of *results.Result, movedTape string) error {
	if keptLineage(of).whole() {
		return nil
	}
	r, err := experiment.Remake(of, movedTape)
	if err != nil {
		return err
	}
	runID := featured(of).RunID
	m, setup, err := r.Plan.Recipe(runID)
	if err != nil {
		return err
	}
	setup.BaldwinTrials = false
	var outline []record.Event
	again, err := agents.Simulate(ctx, m, setup, 1, agents.Output{Outline: func(events []record.Event) { outline = events }})
	if err := cmp.Or(err, r.Confirm(runID, again.Digest)); err != nil {
		return err
	}
	return saveLineage(of, outline)
}

func saveLineage(of *results.Result, outline []record.Event) error {
	lineage := newLineage(featured(of), of.Manifest.Config.DurationDays, outline)
	return results.Save(filepath.Join(of.Dir, results.LineageFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(lineage) })
}
