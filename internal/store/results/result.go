package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Result is a folder whose final files are written, and have been checked. Runs
// and tables are read through nothing else.
type Result struct {
	Dir      string
	Manifest Manifest
	// Digest is that of the runs.
	Digest string
	// Runs are in plan order, or nil if Manifest.ByCell.
	Runs  []record.Run
	lines runFile
	// whole names the final files that match their checksums.
	whole []string
}

var errNoSeries = errors.New(seriesFile + " is missing")

// Read opens a finished folder of any model version, by a name that Find takes.
// It refuses one that has changed since it was written, unless it has only lost its series.
func Read(name string) (*Result, error) {
	r, damage, err := Audit(name)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(append(slices.DeleteFunc(damage.Files, func(err error) bool { return errors.Is(err, errNoSeries) }), damage.Runs)...); err != nil {
		return nil, fault.Inputf("%s is damaged: %w. Run the command that made it again, and it will mend it", r.Dir, err)
	}
	return r, nil
}

// Damage is what is wrong with a finished folder.
type Damage struct {
	// Files has an error for each final file that is not as it was written.
	Files []error
	// Runs says why runs.jsonl cannot be read as the plan's runs.
	Runs error
}

// Audit is Read for a caller that reports damage itself. A damaged table reads as empty.
func Audit(name string) (_ *Result, damage Damage, _ error) {
	dir, err := Find(name)
	if err != nil {
		return nil, damage, err
	}
	m, err := ReadAnyManifest(dir)
	switch {
	case err != nil:
		return nil, damage, fault.Input(err)
	case m.Shards > 0:
		return nil, damage, fault.Inputf("%s holds shards that are not merged yet. Join them with 'bardo merge'", dir)
	case m.CompletedAt == nil:
		return nil, damage, fault.Inputf("%s is unfinished. Run the command that began it again, and it will go on", dir)
	case m.Assembled == nil || len(m.Tables) == 0:
		return nil, damage, fault.Inputf("%s is damaged: its %s has no checksums", dir, manifestFile)
	}
	r := &Result{Dir: dir, Manifest: m}
	for _, t := range m.finalFiles() {
		if err := t.check(dir); err == nil {
			r.whole = append(r.whole, t.File)
		} else if t.File == seriesFile && errors.Is(err, fs.ErrNotExist) {
			damage.Files = append(damage.Files, errNoSeries)
		} else {
			damage.Files = append(damage.Files, err)
		}
	}
	damage.Runs = r.readRuns()
	return r, damage, nil
}

// Find returns the results folder that a name stands for: the one that has that
// name, or else the only one that adds a hyphen and more to it, as a default
// folder does to its experimentId.
func Find(name string) (string, error) {
	if hasManifest(name) {
		return name, nil
	}
	parent, prefix := filepath.Split(filepath.Clean(name))
	entries, _ := os.ReadDir(cmp.Or(parent, "."))
	var found []string
	for _, entry := range entries {
		if dir := parent + entry.Name(); strings.HasPrefix(entry.Name(), prefix+"-") && hasManifest(dir) {
			found = append(found, dir)
		}
	}
	switch len(found) {
	case 0:
		return "", fault.Inputf("%s is not a results folder: it has no %s", name, manifestFile)
	case 1:
		return found[0], nil
	}
	return "", fault.Inputf("%s begins the names of %d results folders. Give the whole name of one:\n  %s", name, len(found), strings.Join(found, "\n  "))
}

// hasManifest is also true where it may not look, so that reading the manifest says why.
func hasManifest(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestFile))
	return err == nil || errors.Is(err, fs.ErrPermission)
}

func (r *Result) readRuns() (err error) {
	if r.lines, err = indexRuns(r.Dir); err != nil {
		return err
	}
	layout, through := r.Manifest.Layout(), wholeLine
	if r.Manifest.ByCell() {
		through = throughDigest
	}
	digests, planned := make([]string, r.lines.len()), r.lines.len() == layout.Runs()
	for position := range digests {
		run, err := r.lines.read(position, through)
		if err != nil {
			return err
		}
		digests[position], planned = run.Digest, planned && run.RunID == layout.RunID(position)
		if through == wholeLine {
			r.Runs = append(r.Runs, run)
		}
	}
	if r.Digest = scenarios.JoinDigests(digests); !planned {
		return fmt.Errorf("%s does not hold the plan's %d runs in order; it has %d", runsFile, layout.Runs(), len(digests))
	}
	return nil
}

// Run reads the run at a position of plan order. It may be called from several goroutines.
func (r *Result) Run(position int) (record.Run, error) { return r.lines.read(position, wholeLine) }

// Cell reads the runs of a sweep's cell, as far as their counts.
func (r *Result) Cell(cell int) (runs []record.Run, _ error) {
	for _, position := range r.Manifest.Layout().Cell(cell) {
		run, err := r.lines.read(position, throughCounts)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// HasSeries is false if the plan had none, or if it was deleted.
func (r *Result) HasSeries() bool { return slices.Contains(r.whole, seriesFile) }

// LostSeries is true if the plan had one that is gone.
func (r *Result) LostSeries() bool { return r.Manifest.Series && !r.HasSeries() }

// ReadReport reads a folder's report.json. It has no checksum, so conclusions are drawn from the runs.
func ReadReport[R Report](dir string) (R, error) { return ReadBeside[R](dir, reportFile) }

// ReadBeside reads a JSON document in a folder.
func ReadBeside[T any](dir, name string) (document T, err error) {
	err = readFile(dir, name, func(r *os.File) error { return json.NewDecoder(r).Decode(&document) })
	return document, err
}

// check reports a file whose bytes are not the ones that were written.
func (t Table) check(dir string) error {
	return readFile(dir, filepath.Base(t.File), func(r *os.File) error {
		hash := sha256.New()
		if _, err := io.Copy(hash, r); err != nil {
			return err
		}
		if hex.EncodeToString(hash.Sum(nil)) != t.SHA256 {
			return fmt.Errorf("its checksum is not the one in %s", manifestFile)
		}
		return nil
	})
}

func readFile(dir, name string, read func(*os.File) error) error {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	if err := cmp.Or(read(file), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
