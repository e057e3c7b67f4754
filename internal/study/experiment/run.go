package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/pkg/profile"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
)

const ballastBytes = 48 << 20

// profiles gives each kind of profile its mode and the file that it writes.
var profiles = map[string]struct {
	mode func(*profile.Profile)
	file string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof"},
	"mem":   {profile.MemProfileAllocs, "mem.pprof"},
	"trace": {profile.TraceProfile, "trace.out"},
}

// CheckProfile refuses a kind of profile that there is not.
func CheckProfile(kind string) error {
	if _, ok := profiles[kind]; !ok {
		return errors.New("choose cpu, mem or trace")
	}
	return nil
}

// Outcome is what a Run leaves. A shard has no conclusion until it is merged.
type Outcome struct {
	*Job
	Conclusion *Conclusion
}

// tally counts what a folder holds, for work that stops early.
type tally struct {
	dir   string
	runs  int
	saved atomic.Int64
}

// Run simulates the runs that a request's folder lacks, and concludes them all.
// Every fault in the input is found before anything is written.
func (x Runner) Run(ctx context.Context, request Request) (Outcome, error) {
	var counted atomic.Pointer[tally]
	outcome, err := fault.RunCancellable(ctx, func() (o Outcome, err error) {
		if o.Job, err = x.settled(ctx, request); err == nil {
			o.Conclusion, err = x.run(ctx, o.Job, &counted)
		}
		return o, err
	})
	advice := "Run the same command again to go on"
	if t := counted.Load(); t != nil {
		advice = fmt.Sprintf("%d of %d runs are saved in %s. %s", t.saved.Load(), t.runs, t.dir, advice)
	}
	return outcome, fault.Advise(err, advice)
}

func (x Runner) settled(ctx context.Context, request Request) (*Job, error) {
	job, err := request.Prepare()
	if err != nil {
		return nil, err
	}
	if err := x.checkRoom(job); err != nil || job.Kind.settle == nil {
		return job, fault.Input(err)
	}
	if job.Kind, err = job.Kind.settle(ctx, x, job); err != nil {
		return nil, err
	}
	return job, job.plan(job.Manifest.Tape)
}

func (x Runner) run(ctx context.Context, job *Job, counted *atomic.Pointer[tally]) (_ *Conclusion, err error) {
	folder, err := x.Open(job.Dir, job.Manifest, job.Shard)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if job.Parent == "" {
		x.Warn(job.Manifest.Warnings...)
	}
	// Small runs leave so little alive that the collector would start after every few of them.
	// Memory that is never touched spaces it out, and unlike GOGC does not multiply a large heap.
	if job.Plan.Layout().Runs() > 1 {
		defer runtime.KeepAlive(make([]byte, ballastBytes))
	}
	if kind, ok := profiles[job.Profile]; ok {
		defer x.Note("The profile is %s.", filepath.Join(job.Dir, kind.file))
		// MemProfileAllocs samples nothing unless MemProfile has set a rate. Any mode replaces that one.
		defer profile.Start(profile.MemProfile, kind.mode, profile.ProfilePath(job.Dir), profile.NoShutdownHook, profile.Quiet).Stop()
	}
	x.converse(job.Plan, job.Dir)
	if err := x.simulateMissing(ctx, job, folder, counted); err != nil || !job.Shard.Whole() {
		return nil, err
	}
	found, err := x.finish(ctx, folder)
	if err == nil {
		found.Outline = job.outline
	}
	return found, err
}

// Open is results.Open, and warns of a folder that cannot be locked.
func (x Runner) Open(dir string, plan results.Manifest, shard results.Shard) (*results.Folder, error) {
	folder, err := results.Open(dir, plan, shard)
	if err == nil && folder.NoLocks != nil {
		x.Note("warning: the file system of %s gives no locks (%v), so nothing keeps a second bardo out. Run only one there, or one for each shard.", dir, folder.NoLocks)
	}
	return folder, err
}

// finish assembles a folder that has every run, and writes its report.
func (x Runner) finish(ctx context.Context, folder *results.Folder) (*Conclusion, error) {
	if err := folder.Assemble(ctx); err != nil {
		return nil, err
	}
	r, err := folder.Result()
	if err != nil {
		return nil, err
	}
	found, err := Conclude(r)
	if err != nil {
		return nil, err
	}
	x.Announce(found)
	found.Again = r.Manifest.CompletedAt != nil
	return found, folder.Finish(r, found.Report)
}

// Merge joins the runs that shards left in some folders, in out or else in the first of them.
// Only a search needs its tape.
func (x Runner) Merge(ctx context.Context, names []string, out, movedTape string) (*Conclusion, error) {
	found, err := fault.RunCancellable(ctx, func() (_ *Conclusion, err error) {
		dirs := make([]string, len(names))
		for i, name := range names {
			if dirs[i], err = x.Find(name); err != nil {
				return nil, err
			}
		}
		shards, err := results.Gather(ctx, dirs)
		if err != nil {
			return nil, fault.Input(err)
		}
		folder, err := x.Open(cmp.Or(out, dirs[0]), shards.Plan, results.Shard{})
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, folder.Close()) }()
		x.Warn(shards.Plan.Warnings...)
		if err := folder.Adopt(ctx, shards); err != nil {
			return nil, err
		}
		if err := x.simulateHeldOut(ctx, folder, &results.Result{Dir: cmp.Or(out, dirs[0]), Manifest: shards.Plan}, movedTape); err != nil {
			return nil, err
		}
		return x.finish(ctx, folder)
	})
	return found, fault.Advise(err, "No run is lost. Run the same command again to go on")
}
