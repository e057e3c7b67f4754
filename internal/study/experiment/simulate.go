package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/remote/language"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// simulateMissing goes on past a run that fails, but not past one that cannot be
// saved, or whose language model does not answer, since the next would fare no better.
func (x Runner) simulateMissing(ctx context.Context, job *Job, folder *results.Folder, counted *atomic.Pointer[tally]) error {
	pending, err := folder.Missing(ctx)
	if err != nil {
		return err
	}
	if damaged := folder.Damaged(); len(damaged) > 0 {
		x.Note("warning: %s in %s changed or went missing. Runs that are no longer whole there are simulated again.", strings.Join(damaged, " and "), job.Dir)
	}
	t := &tally{dir: job.Dir, runs: len(folder.RunIDs())}
	kept := t.runs - len(pending)
	t.saved.Store(int64(kept))
	counted.Store(t)
	checkpoints := results.Checkpoints{Every: job.Checkpoint, Note: x.Note}
	// A trace or a profile can only come from a run that is simulated now, from its start.
	afresh := job.Trace != nil || job.Profile != ""
	if afresh {
		pending, checkpoints.Every = folder.RunIDs(), 0
	} else if kept > 0 {
		x.Note("%d of %d runs are already in %s, and are not simulated again.", kept, t.runs, job.Dir)
	}
	failed, featured := failures{dir: job.Dir}, job.Plan.Layout().RunID(job.Manifest.Featured())
	job.Plan.ChooseFrom(folder.Runs(ctx))
	err = x.stream(ctx, job.Plan, pending, func(runID string, simulate simulator) error {
		var cause error
		err := checkpoints.Record(ctx, folder, runID, func(out agents.Output) (run record.Run, _ error) {
			if out.Trace = job.Trace; runID == featured && !job.Manifest.ByCell() {
				out.Outline = func(events []record.Event) { job.outline = events }
			}
			run, cause = simulate(out)
			return run, cause
		})
		switch {
		case cause != nil && !errors.Is(cause, context.Canceled) && !errors.Is(cause, language.ErrNoAnswer):
			if err := failed.add(folder, runID, cause); err != nil || job.Plan.Config().Mind == nil || t.saved.Load() > 0 {
				return err
			}
			return failed.giveUp()
		case err == nil && (!afresh || kept == 0):
			t.saved.Add(1)
		}
		return err
	})
	switch {
	case errors.Is(err, thesis.ErrUndying):
		return fault.Input(err)
	case failed.count > 0 && job.Plan.Search() != nil && ctx.Err() == nil:
		// A search cannot choose without a run that failed, and that is the cause to name.
		return failed.err()
	case errors.Is(err, errHopeless):
		return fmt.Errorf("%w\n%w", failed.err(), errHopeless)
	}
	return cmp.Or(err, failed.err())
}

// hopelessFailures is how often a user's mind may fail before any run has finished. Each may take a whole timeout.
const hopelessFailures = 3

var errHopeless = errors.New("no run has finished, so the rest were not tried")

func (f *failures) giveUp() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.count < hopelessFailures {
		return nil
	}
	return errHopeless
}

// failures gathers the runs that could not be simulated.
type failures struct {
	dir   string
	mutex sync.Mutex
	count int
	first results.Failure
	path  string
}

func (f *failures) add(folder *results.Folder, runID string, cause error) error {
	dir, err := filepath.Abs(f.dir)
	if err != nil {
		return err
	}
	failure := results.Failure{RunID: runID, Error: cause.Error(), Command: fmt.Sprintf("bardo inspect --results %s --run %s", Quoted(dir), runID)}
	path, err := folder.RecordFailure(failure)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.count++; f.count == 1 {
		f.first, f.path = failure, path
	}
	return err
}

func (f *failures) err() error {
	if f.count == 0 {
		return nil
	}
	cause, _, _ := strings.Cut(f.first.Error, "\ngoroutine ")
	message := fmt.Sprintf("the run %s failed: %s\nIt is recorded in %s, and this simulates it alone:\n  %s", f.first.RunID, cause, f.path, f.first.Command)
	if f.count > 1 {
		message += fmt.Sprintf("\n%d runs failed in all, and each has a file in %s.", f.count, filepath.Dir(f.path))
	}
	return errors.New(message)
}
