package results

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// graceToSave leaves time to tidy up within the two seconds that Ctrl-C may take.
	graceToSave = 1400 * time.Millisecond
	// worthSaving is the least work that an interrupted run writes a file to keep.
	worthSaving = time.Second
	// workPerSave keeps saving to about 2% of a run's time, however large its state.
	workPerSave = 50
)

// Checkpoints lets a long run go on from where it was stopped.
type Checkpoints struct {
	// Every is the time between checkpoints. With 0, none is read or written.
	Every time.Duration
	// Note tells the user something, and may be called from several goroutines.
	Note func(format string, args ...any)
}

// Record is Folder.Record for a run that takes up its checkpoint, if it has one,
// and saves itself at intervals and when the context ends. A run that is over
// before its first checkpoint writes nothing more than it would without them.
func (c Checkpoints) Record(ctx context.Context, f *Folder, runID string, simulate func(agents.Output) (record.Run, error)) error {
	saving, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(graceToSave, giveUp) })()

	k := &keeper{Checkpoints: c, files: newCheckpointFiles(f, runID), runID: runID}
	err := f.Record(runID, func(out agents.Output) (record.Run, error) {
		if c.Every == 0 {
			return simulate(out)
		}
		k.savedAt, k.wait = time.Now(), c.Every
		kept := k.files.rows.listen(out)
		kept.Resume = func(restore func(io.Reader) error) { k.resume(ctx, out, restore) }
		kept.Checkpoint = func(now sim.Tick, save func(context.Context, io.Writer) error) {
			k.consider(now, ctx.Err() != nil, func(w io.Writer) error { return save(saving, w) })
		}
		run, err := simulate(kept)
		return run, cmp.Or(err, k.files.rows.unreported)
	})
	if err == nil {
		k.files.remove()
	} else if k.saved > 0 {
		c.Note("%s is saved as far as day %g.", runID, day(k.saved))
	}
	return err
}

// keeper decides when one run is saved.
type keeper struct {
	Checkpoints
	files *checkpointFiles
	runID string
	// saved is the tick that the checkpoint on disk has reached.
	saved   sim.Tick
	savedAt time.Time
	wait    time.Duration
}

func day(tick sim.Tick) float64 { return float64(tick) / market.TicksPerDay }

func (k *keeper) resume(ctx context.Context, out agents.Output, restore func(io.Reader) error) {
	tick, err := k.files.load(ctx, out, restore)
	switch {
	case err == nil:
		k.saved = tick
		k.Note("%s goes on from its checkpoint at day %g.", k.runID, day(tick))
	case !errors.Is(err, errNoCheckpoint) && ctx.Err() == nil:
		k.files.setAside()
		k.Note("warning: %s starts afresh, and its checkpoint is set aside: %v.", k.runID, err)
	}
	k.savedAt = time.Now()
}

func (k *keeper) consider(now sim.Tick, stopping bool, state func(io.Writer) error) {
	wait, d := k.wait, synced
	if stopping {
		wait, d = min(k.Every, worthSaving), unsynced
	}
	if k.files.rows.dropped || now <= k.saved {
		return
	}
	var err error
	if began := time.Now(); began.Sub(k.savedAt) < wait {
		err = k.files.rows.limit()
	} else if err = k.files.save(now, d, state); err == nil {
		k.saved, k.savedAt, k.wait = now, time.Now(), max(k.Every, workPerSave*time.Since(began))
	}
	if err == nil {
		return
	}
	// A run is worth more than its checkpoints, so it goes on without them.
	k.files.rows.drop()
	if errors.Is(err, context.Canceled) {
		k.Note("%s is too large to save at a moment's notice.", k.runID)
	} else {
		k.Note("warning: %s takes no more checkpoints: %v.", k.runID, err)
	}
}
