package commands

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// recordedPlan makes a finished folder's plan again. movedTape may be empty.
func recordedPlan(dir, movedTape string) (results.Manifest, *scenarios.Plan, error) {
	manifest, err := finishedManifest(dir, results.ReadManifest)
	if err != nil {
		return manifest, nil, err
	}
	plan, err := remakePlan(dir, manifest, movedTape)
	return manifest, plan, err
}

// remakePlan is recordedPlan for a manifest that need not be finished.
func remakePlan(dir string, manifest results.Manifest, movedTape string) (*scenarios.Plan, error) {
	if movedTape != "" && manifest.Config.Synthetic() && movedTape != manifest.Config.Tape {
		return nil, badInputf("%s was simulated on %s, and needs no --tape", dir, manifest.Config.Tape)
	}
	config := manifest.Config
	if config.Tape = movedTape; movedTape == "" {
		config.Tape = manifest.Tape.Path
		if _, err := os.Stat(config.Tape); err != nil && !config.Synthetic() {
			return nil, badInputf("%s was simulated on a tape that cannot be found: %w. If it has moved, name it with --tape", dir, err)
		}
	}
	plan, tape, err := loadPlan(config, plannerOf(manifest))
	// Another tape is the cause of whatever else went wrong with the plan.
	if (err == nil || tape.Digest != nil) && !reflect.DeepEqual(tape.Digest, manifest.Tape.Digest) {
		return nil, badInputf("%s is not the tape that %s was simulated on: their digests differ. Name the right one with --tape", config.Tape, dir)
	}
	if err == nil {
		replay(plan, dir)
	}
	return plan, err
}

func plannerOf(m results.Manifest) planner {
	switch index, indexed := m.Arms[0].Index(); {
	case m.Sweep != nil:
		return sweepOf(m.Sweep.Space)
	case m.Controls != nil:
		return controlled(*m.Controls)
	case len(m.Mechanisms) > 0:
		return ablationOf(m.Mechanisms)
	case len(m.Variants) > 0:
		return comparisonOf(m.Variants)
	case indexed && len(m.Arms) == 1:
		return oneArm(index)
	}
	return scenarios.Thesis
}

// recordedRuns reads a finished folder's runs, which must be those of its plan.
func recordedRuns(dir string, plan *scenarios.Plan) ([]record.Run, error) {
	runs, err := results.ReadRuns(dir)
	if err != nil {
		return nil, badInput(err)
	}
	if !slices.EqualFunc(runs, plan.RunIDs(), func(run record.Run, id string) bool { return run.RunID == id }) {
		return nil, notItsRuns(dir)
	}
	return runs, nil
}

// recordedRun is recordedRuns for the one at a position of plan order.
func recordedRun(dir string, layout scenarios.Layout, position int) (record.Run, error) {
	runs, err := results.OpenRuns(dir)
	if err != nil {
		return record.Run{}, badInput(err)
	}
	defer runs.Close()
	return readRunAt(runs, runs.Read, dir, layout, position)
}

func readRunAt(runs *results.RunFile, read func(int) (record.Run, error), dir string, layout scenarios.Layout, position int) (record.Run, error) {
	if runs.Len() != layout.Runs() {
		return record.Run{}, notItsRuns(dir)
	}
	run, err := read(position)
	if err == nil && run.RunID != layout.RunID(position) {
		return run, notItsRuns(dir)
	}
	return run, badInput(err)
}

func notItsRuns(dir string) error {
	return badInputf("runs.jsonl in %s does not hold its plan's runs; 'bardo verify' says more", dir)
}

// sampleRuns chooses up to n of a plan's runs, and returns their indices and IDs
// in plan order. It chooses the same each time, so that a failure can be seen again.
func sampleRuns(plan *scenarios.Plan, n int) (chosen []int, ids []string) {
	all := plan.RunIDs()
	chosen = rand.New(rand.NewPCG(plan.Config().Seed, 0)).Perm(len(all))[:min(n, len(all))]
	slices.Sort(chosen)
	for _, i := range chosen {
		ids = append(ids, all[i])
	}
	return chosen, ids
}

// simulateAgain recovers what happened in a recorded run, and fails unless it goes as it went.
func simulateAgain(recorded *record.Run, simulate func(agents.Output) (record.Run, error), out agents.Output) error {
	again, err := simulate(out)
	if err == nil && again.Digest != recorded.Digest {
		return fmt.Errorf("it has the digest %.12s, and simulating it gives %.12s, so what happened in it cannot be recovered", recorded.Digest, again.Digest)
	}
	return err
}
