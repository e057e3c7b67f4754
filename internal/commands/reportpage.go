package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
)

// leave writes the page that goes with a result which is already saved, and returns
// its path. It only ever warns, since no drawing is worth a failed experiment.
func (c *console) leave(path string, build func() (*document.Document, error)) (written string) {
	// An earlier page would be about other results.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.warn("%s is out of date, and cannot be replaced: %v.", path, err)
		return ""
	}
	if c.skipPage {
		return ""
	}
	err := func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("drawing it panicked: %v", cause)
			}
		}()
		d, err := build()
		if err != nil {
			return err
		}
		return results.Save(path, d.WriteHTML)
	}()
	if err != nil {
		c.warn("The results are saved, but %s is not: %v. 'bardo report' may say more.", path, err)
		return ""
	}
	return path
}

// repeatedGolemTicks is the size of the largest run that is simulated again for the sake of
// a picture, when a shard or an earlier attempt made it. It is a little over twice the default's.
const repeatedGolemTicks = 2_500_000

// leavePage writes a finished folder's report.html. A result that is only published
// again keeps the page that it has, which may show ablations.
func (c *console) leavePage(found *experiment.Conclusion) (written string) {
	path := filepath.Join(found.Dir, results.PageFile)
	if _, err := os.Stat(path); err == nil && found.Again {
		return path
	}
	return c.leave(path, func() (*document.Document, error) {
		if found.Outline != nil {
			if err := saveLineage(found.Result, found.Outline); err != nil {
				return nil, err
			}
		} else if len(found.Runs) > 0 && report.Featured(found.Result).Counts.GolemTicks <= repeatedGolemTicks {
			// A merge may lack the tape. The timeline then says what it lacks.
			_ = keepLineage(context.Background(), found.Result, "")
		}
		return report.Of(found, report.Page)
	})
}

// keepLineage simulates the featured run again, unless the folder has its lineage.
func keepLineage(ctx context.Context, of *results.Result, movedTape string) error {
	if report.KeptLineage(of).Whole() {
		return nil
	}
	r, err := experiment.Remake(of, movedTape)
	if err != nil {
		return err
	}
	runID := report.Featured(of).RunID
	m, setup, err := r.Plan.Recipe(runID)
	if err != nil {
		return err
	}
	setup.BaldwinTrials = false
	var outline []record.Event
	again, err := agents.Simulate(ctx, m, setup, 1, agents.Output{Outline: func(events []record.Event) { outline = events }})
	if err := cmp.Or(err, r.Confirm(runID, again.Digest)); err != nil {
		return err
	}
	return saveLineage(of, outline)
}

func saveLineage(of *results.Result, outline []record.Event) error {
	return results.Save(filepath.Join(of.Dir, results.LineageFile), results.AsJSON(report.NewLineage(report.Featured(of), of.Manifest.Config.DurationDays, outline)))
}
