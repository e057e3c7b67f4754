// Package results keeps a plan's results in a folder.
//
// Each finished run becomes a part: one file that appears whole or not at all.
// The final files are assembled from the parts, so an interrupted plan loses
// only the runs that were under way. They then take the parts' place, and are
// made into parts again if the plan is extended.
//
// A Folder alone writes a result, and Save anything else. A Result, which comes
// from Read, is the way to what a finished folder holds.
package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/bardo-sim/bardo/internal/base/fault"
)

const (
	manifestFile    = "manifest.json"
	runsFile        = "runs.jsonl"
	seriesFile      = "series.parquet"
	generationsFile = "generations.parquet"
	reportFile      = "report.json"
	partsDir        = "parts"
	failuresDir     = "failures"
	lockFile        = ".lock"
	turnFile        = ".manifest.lock"
)

// Folder is a results folder that this process may write to: alone, or as one
// shard beside others.
type Folder struct {
	dir      string
	manifest Manifest
	seal     seal
	shard    Shard
	locks    []*flock.Flock
	// NoLocks is why the file system gave no lock, if it did not. Work goes on without one.
	NoLocks error
	// holdings is nil until inventory is called.
	holdings *inventory
}

// Open takes a folder for a plan, or for one shard of it beside others, creating it if
// need be. It refuses, without changing anything, a folder that holds another plan or is in use.
func Open(dir string, plan Manifest, shard Shard) (*Folder, error) {
	f := &Folder{dir: dir, seal: plan.seal(), shard: shard}
	if err := f.open(plan); err != nil {
		return nil, errors.Join(fault.Inputf("%w. Choose another folder with --out", err), f.Close())
	}
	return f, nil
}

func (f *Folder) open(plan Manifest) (err error) {
	plan.StartedAt, plan.Shards = time.Now().UnixMilli(), f.shard.Count
	// A folder that will be refused should not even gain a lock file.
	if _, err := plan.continuing(f.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	if f.shard.Whole() {
		err = f.take(lockFile, tryLock, "")
	} else if err = f.take(lockFile, tryShared, ""); err == nil && f.NoLocks == nil {
		// Shards take turns at the manifest.
		turn := f.newLock(turnFile)
		err = turn.Lock()
		defer func() { err = errors.Join(err, turn.Close()) }()
	}
	if err != nil {
		return err
	}
	// Another process may have written between the first look and the lock.
	if f.manifest, err = plan.continuing(f.dir); err != nil {
		return err
	}
	if err := f.writeManifest(); err != nil {
		return err
	}
	if err := os.MkdirAll(f.path(partsDir), 0o777); err != nil || f.shard.Whole() {
		return err
	}
	return f.take(filepath.Join(partsDir, f.shard.tag()+lockFile), tryLock, " shard "+f.shard.String())
}

func (f *Folder) writeManifest() error {
	// Where there are no locks, shards may do this at the same time.
	return writeThrough(temporary(f.path(manifestFile+f.shard.tag())), f.path(manifestFile), synced, AsJSON(f.manifest))
}

// A test replaces these, to stand for a file system that has no locks.
var tryLock, tryShared = (*flock.Flock).TryLock, (*flock.Flock).TryRLock

func (f *Folder) newLock(name string) *flock.Flock {
	return flock.New(f.path(name), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// take holds a lock until Close. What another holder would be writing goes in the error.
func (f *Folder) take(name string, try func(*flock.Flock) (bool, error), what string) error {
	lock := f.newLock(name)
	f.locks = append(f.locks, lock)
	switch locked, err := try(lock); {
	case locked || errors.As(err, new(*fs.PathError)):
		return err
	case err == nil:
		return fmt.Errorf("another bardo is writing%s to %s now", what, f.dir)
	default:
		// The file was opened, and locking it failed. Lustre, NFS and others each have their own error for that.
		f.NoLocks = err
		return nil
	}
}

// Close lets other processes have the folder.
func (f *Folder) Close() (err error) {
	for _, lock := range slices.Backward(f.locks) {
		err = errors.Join(err, lock.Close())
	}
	return err
}

// RunIDs names the runs that the folder was opened for, in plan order.
func (f *Folder) RunIDs() []string { return f.shard.RunIDs(f.manifest.Layout()) }

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

// looks lists the sample sizes at which the result has been reported, the
// present one included. Each is another chance of a false positive.
func (m Manifest) looks() []int {
	return slices.Compact(append(slices.Clone(m.Looks), m.Config.Repetitions))
}

// Finish writes the report on the folder's Result, and marks both complete.
func (f *Folder) Finish(r *Result, report Report) error {
	// The look is counted first: once a report exists, someone may have read it.
	f.manifest.Looks = f.manifest.looks()
	if err := f.writeManifest(); err != nil {
		return err
	}
	if err := report.writeTables(r); err != nil {
		return err
	}
	if err := writeAtomically(f.path(reportFile), synced, AsJSON(report)); err != nil {
		return err
	}
	if f.manifest.CompletedAt == nil {
		// A page that outlasted a kill at this point would be taken for that of the new result.
		_ = os.Remove(f.path(PageFile))
	}
	f.manifest.CompletedAt = new(report.heading().GeneratedAt)
	r.Manifest = f.manifest
	return f.writeManifest()
}
