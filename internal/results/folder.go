// Package results keeps a plan's results in a folder.
//
// Each finished run becomes a part: one file that appears whole or not at all.
// The final files are assembled from the parts, so an interrupted plan loses
// only the runs that were under way.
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
	lockFile        = ".lock"
)

// Folder is a results folder that this process alone may write to.
type Folder struct {
	dir      string
	manifest Manifest
	lock     *flock.Flock
}

// Open takes a folder for a plan, creating it if need be. It refuses, without
// changing anything, a folder that holds another plan or is in use.
func Open(dir string, plan Manifest) (*Folder, error) {
	f, err := open(dir, plan)
	if err != nil {
		return nil, fmt.Errorf("%w. Choose another folder with --out", err)
	}
	return f, nil
}

func open(dir string, plan Manifest) (_ *Folder, err error) {
	plan.StartedAt = time.Now().UnixMilli()
	// A folder that will be refused should not even gain a lock file.
	if _, err := plan.continuing(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another bardo is writing to %s now", dir)
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, f.Close())
		}
	}()
	// Another process may have written between the first look and the lock.
	if f.manifest, err = plan.continuing(dir); err != nil {
		return nil, err
	}
	if err := writeJSON(f.path(manifestFile), f.manifest); err != nil {
		return nil, err
	}
	return f, os.MkdirAll(f.path(partsDir), 0o777)
}

// Close lets other processes have the folder.
func (f *Folder) Close() error { return f.lock.Close() }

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
	if err := writeJSON(f.path(reportFile), report); err != nil {
		return err
	}
	f.manifest.CompletedAt = new(report.heading().GeneratedAt)
	return writeJSON(f.path(manifestFile), f.manifest)
}
