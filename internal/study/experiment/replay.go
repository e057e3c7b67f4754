package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/remote/language"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Source names a result to simulate again, and its tape if that has moved.
type Source struct{ Dir, Tape string }

// Replay is a result with its plan made again. Its language model has only the answers that the folder holds.
type Replay struct {
	*results.Result
	Plan *scenarios.Plan
	// Tape is nil when markets are synthetic.
	Tape *market.Tape
	kind Kind
}

// Caveats are the tape's own, as far as they bear on the days that were used. What is worked out from the result repeats them.
func (r *Replay) Caveats() []string {
	caveats := []string{}
	if r.Tape != nil {
		caveats = append(caveats, r.Tape.Caveats()...)
	}
	warnings := r.Plan.Warnings()
	return slices.DeleteFunc(caveats, func(caveat string) bool { return !slices.Contains(warnings, caveat) })
}

// Reopen reads a finished folder, and remakes its plan.
func (x Runner) Reopen(s Source) (*Replay, error) {
	r, err := x.Read(s.Dir)
	if err != nil {
		return nil, err
	}
	return Remake(r, s.Tape)
}

// Remake makes a result's plan again. movedTape may be empty.
func Remake(r *results.Result, movedTape string) (*Replay, error) {
	kind, err := kindOf(r)
	if err := cmp.Or(r.Manifest.CheckModel(r.Dir), err); err != nil {
		return nil, err
	}
	config, again := r.Manifest.Config, &Replay{Result: r, kind: kind}
	if config.Tape, again.Tape, err = TapeOf(r, movedTape); err != nil {
		return nil, err
	}
	if again.Plan, err = kind.Plan(config, again.Tape); err != nil {
		return nil, fault.Input(err)
	}
	if again.Plan.ChooseFrom(r.Run); r.Manifest.CompletedAt == nil {
		again.Plan.ChooseFrom(results.Parts(r.Dir, r.Manifest))
	}
	again.Plan.Consult(func(runID string, _ scenarios.LanguageModel) agents.Ask {
		return language.Replay(results.ExchangesPath(r.Dir, runID))
	})
	return again, nil
}

// TapeOf finds the very tape that a result was simulated on. A synthetic one has only its name.
func TapeOf(r *results.Result, moved string) (string, *market.Tape, error) {
	was := r.Manifest.Tape
	path := cmp.Or(moved, was.Path)
	switch _, err := os.Stat(path); {
	case was.Digest == nil && path != was.Path:
		return "", nil, fault.Inputf("%s was simulated on %s, and needs no --tape", r.Dir, was.Path)
	case was.Digest == nil:
		return path, nil, nil
	case err != nil:
		return "", nil, fault.Inputf("%s was simulated on a tape that cannot be found: %w. If it has moved, name it with --tape", r.Dir, err)
	}
	tape, err := archive.Load(path)
	if err == nil && tape.Digest() != *was.Digest {
		err = fmt.Errorf("%s is not the tape that %s was simulated on: their digests differ. Name the right one with --tape", path, r.Dir)
	}
	return path, tape, fault.Input(err)
}

// Sample chooses up to n of the runs, in plan order. It chooses the same each
// time, so that a failure can be seen again.
func (r *Replay) Sample(n int) (runIDs []string) {
	layout := r.Plan.Layout()
	chosen := rand.New(rand.NewPCG(r.Plan.Config().Seed, 0)).Perm(layout.Runs())[:min(n, layout.Runs())]
	slices.Sort(chosen)
	for _, position := range chosen {
		runIDs = append(runIDs, layout.RunID(position))
	}
	return runIDs
}

// Retrace recovers what happened in some runs, and fails unless they go as they went.
// Listen gives each its outputs, from any goroutine.
func (x Runner) Retrace(ctx context.Context, r *Replay, runIDs []string, listen func(runID string) agents.Output) error {
	return x.stream(ctx, r.Plan, runIDs, func(runID string, simulate simulator) error {
		again, err := simulate(listen(runID))
		return cmp.Or(err, r.Confirm(runID, again.Digest))
	})
}

// Confirm fails unless a digest is the one that is recorded for one of the plan's runs.
func (r *Replay) Confirm(runID, digest string) error {
	position, _ := r.Plan.Layout().Position(runID)
	recorded, err := r.Run(position)
	if err == nil && digest != recorded.Digest {
		return fmt.Errorf("%s has the digest %.12s, and simulating it gives %.12s, so what happened in it cannot be recovered", recorded.RunID, recorded.Digest, digest)
	}
	return err
}

// choose checks the name of a run. The only one needs none.
func (r *Replay) choose(runID string) (string, error) {
	layout := r.Plan.Layout()
	if layout.Runs() == 1 {
		runID = cmp.Or(runID, layout.RunID(0))
	}
	if _, ok := layout.Position(runID); ok {
		return runID, nil
	}
	return "", fault.Inputf("--run must name one of the %d runs in %s, from %s to %s", layout.Runs(), r.Dir, layout.RunID(0), layout.RunID(layout.Runs()-1))
}

// Backtest recovers the decisions of a run, for a Monte Carlo test. Unnamed, it is the first of Full Bardo.
func (x Runner) Backtest(ctx context.Context, r *Replay, runID string) (*montecarlo.Backtest, error) {
	layout := r.Plan.Layout()
	if runID == "" && layout.Runs() > 1 {
		// A plan without Full Bardo begins with its control, or has only one arm.
		arm := max(0, slices.Index(layout.Arms, record.Arm(strconv.Itoa(scenarios.FullBardo))))
		runID = layout.RunID(arm)
		x.Note("Testing %s, the first run of arm %s. --run chooses another of the %d.", runID, layout.Arms[arm], layout.Runs())
	}
	runID, err := r.choose(runID)
	if err != nil {
		return nil, err
	}
	m, setup, err := r.Plan.Recipe(runID)
	if err != nil {
		return nil, err
	}
	backtest, err := montecarlo.NewBacktest(ctx, runID, m, setup, int(x.Workers))
	if err != nil {
		return nil, err
	}
	return backtest, r.Confirm(runID, backtest.Digest)
}
