package experiment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/bundle"
	"github.com/bardo-sim/bardo/internal/store/results"
)

// Verification is what Verify found.
type Verification struct {
	Verified bool `json:"verified"`
	// Digest is that of the runs as the folder records them.
	Digest     string   `json:"digest"`
	Runs       int      `json:"runs"`
	Rerun      int      `json:"rerun"`
	Mismatches []string `json:"mismatches"`
}

// Verify checks the files of a folder or a bundle, and simulates a sample of its runs again, or with 0 all.
func (x Runner) Verify(ctx context.Context, s Source, sample int) (*Verification, error) {
	if info, err := os.Stat(s.Dir); err != nil || info.IsDir() {
		return x.verify(ctx, s, sample)
	}
	dir, err := os.MkdirTemp("", "bardo-bundle-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := bundle.Unpack(s.Dir, dir); err != nil {
		return nil, fault.Inputf("%s is neither a results folder nor a whole bundle: %w", s.Dir, err)
	}
	// Falling back on the author's own tape would pass a bundle that no one else can verify.
	if manifest, err := results.ReadAnyManifest(dir); err == nil && manifest.Tape.Digest != nil {
		s.Tape = cmp.Or(s.Tape, filepath.Join(dir, bundle.TapeFile))
	}
	found, err := x.verify(ctx, Source{dir, s.Tape}, sample)
	if fault.IsInput(err) && ctx.Err() == nil {
		err = fault.Inputf("%s", strings.ReplaceAll(err.Error(), dir, s.Dir))
	}
	return found, err
}

func (x Runner) verify(ctx context.Context, s Source, sample int) (*Verification, error) {
	dir, err := x.Find(s.Dir)
	if err != nil {
		return nil, err
	}
	stored, damage, err := results.Audit(dir)
	if err != nil {
		return nil, err
	}
	r, err := Remake(stored, s.Tape)
	if err != nil {
		return nil, err
	}
	found := &Verification{Digest: r.Digest, Runs: r.Plan.Layout().Runs(), Mismatches: []string{}}
	unfit := slices.DeleteFunc([]error{damage.Runs, r.checkManifest()}, func(err error) bool { return err == nil })
	for _, err := range append(damage.Files, unfit...) {
		found.Mismatches = append(found.Mismatches, err.Error())
	}
	if len(unfit) > 0 {
		return found, nil
	}
	inReport, err := r.kind.check(stored)
	if err != nil {
		return nil, err
	}
	runIDs := r.Sample(cmp.Or(sample, found.Runs))
	inRuns, err := x.rerun(ctx, r, runIDs)
	found.Mismatches = append(append(found.Mismatches, inReport...), inRuns...)
	found.Rerun, found.Verified = len(runIDs), len(found.Mismatches) == 0
	return found, err
}

// checkManifest holds what a manifest keeps for its readers to what its plan gives.
func (r *Replay) checkManifest() error {
	listed, due := r.Manifest.Layout(), r.Plan.Layout()
	// A manifest does not keep all of a cell's design, so searches are compared as they are written.
	listedSearch, _ := json.Marshal(listed.Search)
	dueSearch, _ := json.Marshal(due.Search)
	switch {
	case !slices.Equal(listed.Arms, due.Arms):
		return errors.New("manifest.json lists other arms than its plan gives")
	case !slices.EqualFunc(listed.Cells, due.Cells, func(a, b thesis.Cell) bool { return slices.Equal(a.Values, b.Values) }):
		return errors.New("manifest.json lists other cells than its sweep gives")
	case !slices.Equal(listedSearch, dueSearch):
		return errors.New("manifest.json lists other trials or cells than its search gives")
	case r.Manifest.Scope != r.Plan.Design().Scope:
		return errors.New("manifest.json has another scope than its plan gives")
	}
	return nil
}

func (x Runner) rerun(ctx context.Context, r *Replay, runIDs []string) ([]string, error) {
	layout := r.Plan.Layout()
	mismatches := make([]string, layout.Runs())
	err := x.stream(ctx, r.Plan, runIDs, func(id string, simulate simulator) error {
		position, _ := layout.Position(id)
		was, readErr := r.Run(position)
		now, err := simulate(agents.Output{})
		if was.Yardsticks == nil && r.Manifest.ModelVersion == 1 {
			// The first release stored none.
			now.Yardsticks, now.DailyYardsticks = nil, nil
		}
		if was.End == 0 {
			// The first release stored no dates.
			now.Start, now.End = 0, 0
		}
		switch {
		case was.Digest != now.Digest:
			mismatches[position] = fmt.Sprintf("%s has the digest %.12s, and simulating it gives %.12s", id, was.Digest, now.Digest)
		case !reflect.DeepEqual(was, now):
			mismatches[position] = id + " has the right digest, but not the figures that simulating it gives"
		}
		return cmp.Or(readErr, err)
	})
	return slices.DeleteFunc(mismatches, func(m string) bool { return m == "" }), err
}
