// Package results keeps a plan's results in a folder.
//
// Each finished run becomes a part: one file that appears whole or not at all.
// The final files are assembled from the parts, so an interrupted plan loses
// only the runs that were under way. They then take the parts' place, and are
// made into parts again if the plan is extended.
package results

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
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
	// holdings is nil until stock is called.
	holdings *stock
}

// Open takes a folder for a plan, creating it if need be. It refuses, without
// changing anything, a folder that holds another plan or is in use.
func Open(dir string, plan Manifest) (*Folder, error) { return OpenShard(dir, plan, Shard{}) }

// OpenShard is Open for one shard of a plan, whose other shards may use the
// folder at the same time.
func OpenShard(dir string, plan Manifest, shard Shard) (*Folder, error) {
	f := &Folder{dir: dir, seal: plan.seal(), shard: shard}
	if err := f.open(plan); err != nil {
		return nil, errors.Join(fmt.Errorf("%w. Choose another folder with --out", err), f.Close())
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
		err = f.take(lockFile, (*flock.Flock).TryLock, "")
	} else if err = f.take(lockFile, (*flock.Flock).TryRLock, ""); err == nil {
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
	if err := writeJSON(f.path(manifestFile), f.manifest); err != nil {
		return err
	}
	if err := os.MkdirAll(f.path(partsDir), 0o777); err != nil || f.shard.Whole() {
		return err
	}
	return f.take(filepath.Join(partsDir, f.shard.tag()+lockFile), (*flock.Flock).TryLock, " shard "+f.shard.String())
}

func (f *Folder) newLock(name string) *flock.Flock {
	return flock.New(f.path(name), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// take holds a lock until Close. What another holder would be writing goes in the error.
func (f *Folder) take(name string, try func(*flock.Flock) (bool, error), what string) error {
	lock := f.newLock(name)
	f.locks = append(f.locks, lock)
	if locked, err := try(lock); err != nil || locked {
		return err
	}
	return fmt.Errorf("another bardo is writing%s to %s now", what, f.dir)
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

// Dir is the folder's path, as it was given.
func (f *Folder) Dir() string { return f.dir }

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

// Manifest describes the folder's plan, and how far it has come.
func (f *Folder) Manifest() Manifest { return f.manifest }

// looks lists the sample sizes at which the result has been reported, the
// present one included. Each is another chance of a false positive.
func (m Manifest) looks() []int {
	return slices.Compact(append(slices.Clone(m.Looks), m.Config.Repetitions))
}

// Finish writes the report, after Assemble, and marks the result complete.
func (f *Folder) Finish(report Report) error {
	// The look is counted first: once a report exists, someone may have read it.
	f.manifest.Looks = f.manifest.looks()
	if err := writeJSON(f.path(manifestFile), f.manifest); err != nil {
		return err
	}
	if sweep, ok := report.(*SweepReport); ok {
		if err := f.writeSweepTables(&sweep.Sweep); err != nil {
			return err
		}
	}
	if err := writeJSON(f.path(reportFile), report); err != nil {
		return err
	}
	if f.manifest.CompletedAt == nil {
		// A page that outlasted a kill at this point would be taken for that of the new result.
		_ = os.Remove(f.path(PageFile))
	}
	f.manifest.CompletedAt = new(report.heading().GeneratedAt)
	return writeJSON(f.path(manifestFile), f.manifest)
}
