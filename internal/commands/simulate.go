package commands

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pkg/profile"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/remote/language"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// profiles gives each value of --profile its mode and the file that it writes.
var profiles = map[string]struct {
	mode func(*profile.Profile)
	file string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof"},
	"mem":   {profile.MemProfileAllocs, "mem.pprof"},
	"trace": {profile.TraceProfile, "trace.out"},
}

// complete simulates the runs that the folder lacks, and returns all the plan's.
// A shard assembles nothing, and returns none.
func (s *simulation) complete(ctx context.Context, plan *scenarios.Plan, folder *results.Folder) ([]record.Run, error) {
	if kind, ok := profiles[s.profile]; ok {
		defer s.note("The profile is %s.", filepath.Join(folder.Dir(), kind.file))
		// MemProfileAllocs samples nothing unless MemProfile has set a rate. Any mode replaces that one.
		defer profile.Start(profile.MemProfile, kind.mode, profile.ProfilePath(folder.Dir()), profile.NoShutdownHook, profile.Quiet).Stop()
	}
	if err := s.simulateMissing(ctx, plan, folder); err != nil || !s.shard.Whole() {
		return nil, s.withAdvice(err)
	}
	runs, err := assemble(ctx, folder)
	return runs, s.withAdvice(err)
}

// assemble writes a folder's final files, and returns the runs that publish needs.
// A sweep has too many to hold, and is concluded from the disk.
func assemble(ctx context.Context, folder *results.Folder) ([]record.Run, error) {
	if err := folder.Assemble(ctx); err != nil || folder.Manifest().Sweep != nil {
		return nil, err
	}
	return results.ReadRuns(folder.Dir())
}

// simulateMissing goes on past a run that fails, but not past one that cannot be
// saved, or whose language model does not answer, since the next would fare no better.
func (s *simulation) simulateMissing(ctx context.Context, plan *scenarios.Plan, folder *results.Folder) error {
	pending, err := folder.Missing(ctx)
	if err != nil {
		return err
	}
	if damaged := folder.Damaged(); len(damaged) > 0 {
		s.warn("%s in %s changed or went missing. Runs that are no longer whole there are simulated again.", strings.Join(damaged, " and "), folder.Dir())
	}
	t := &tally{dir: folder.Dir(), runs: len(folder.RunIDs())}
	kept := t.runs - len(pending)
	t.saved.Store(int64(kept))
	s.tally.Store(t)
	// A trace or a profile can only come from a run that is simulated now.
	afresh := s.trace != nil || s.profile != ""
	if afresh {
		pending = folder.RunIDs()
	} else if kept > 0 {
		s.note("%d of %d runs are already in %s, and are not simulated again.", kept, t.runs, folder.Dir())
	}
	save := s.record
	if save == nil {
		save = (*results.Folder).Record
	}
	var failed failures
	err = s.stream(ctx, plan, pending, s.workers, func(runID string, simulate func(agents.Output) (record.Run, error)) error {
		var cause error
		err := save(folder, runID, func(out agents.Output) (run record.Run, _ error) {
			out.Trace = s.trace
			run, cause = simulate(out)
			return run, cause
		})
		switch {
		case cause != nil && !errors.Is(cause, context.Canceled) && !errors.Is(cause, language.ErrNoAnswer):
			return failed.add(folder, runID, cause)
		case err == nil && (!afresh || kept == 0):
			t.saved.Add(1)
		}
		return err
	})
	if err != nil {
		return err
	}
	return failed.err()
}

// tally counts what a folder holds, for a command that stops early.
type tally struct {
	dir   string
	runs  int
	saved atomic.Int64
}

// withAdvice says, after an error, what is saved and how to go on.
func (s *simulation) withAdvice(err error) error {
	if err == nil {
		return nil
	}
	advice := "Run the same command again to go on"
	if t := s.tally.Load(); t != nil {
		advice = fmt.Sprintf("%d of %d runs are saved in %s. %s", t.saved.Load(), t.runs, t.dir, advice)
	}
	if errors.Is(err, context.Canceled) {
		return statusError{fmt.Errorf("%w: %s", errInterrupted, advice), statusInterrupted}
	}
	return fmt.Errorf("%w\n%s", err, advice)
}

// failures gathers the runs that could not be simulated.
type failures struct {
	mutex sync.Mutex
	count int
	first results.Failure
	path  string
}

func (f *failures) add(folder *results.Folder, runID string, cause error) error {
	dir, err := filepath.Abs(folder.Dir())
	if err != nil {
		return err
	}
	quoted := "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	failure := results.Failure{RunID: runID, Error: cause.Error(), Command: fmt.Sprintf("bardo inspect --results %s --run %s", quoted, runID)}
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
	cause, _, _ := strings.Cut(f.first.Error, "\n")
	message := fmt.Sprintf("the run %s failed: %s\nIt is recorded in %s, and this simulates it alone:\n  %s", f.first.RunID, cause, f.path, f.first.Command)
	if f.count > 1 {
		message += fmt.Sprintf("\n%d runs failed in all, and each has a file in %s.", f.count, filepath.Dir(f.path))
	}
	return errors.New(message)
}
