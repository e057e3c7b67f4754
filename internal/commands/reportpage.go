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

// tracedGolemTicks is the size of the largest run that is simulated twice for the
// sake of a picture. It is a little over twice the default's.
const tracedGolemTicks = 2_500_000

// leavePage writes a finished folder's report.html. A result that is only published
// again keeps the page that it has, which may show ablations.
func (c *console) leavePage(found *experiment.Conclusion) (written string) {
	path := filepath.Join(found.Dir, results.PageFile)
	if _, err := os.Stat(path); err == nil && found.Again {
		return path
	}
	return c.leave(path, func() (*document.Document, error) {
		if len(found.Runs) > 0 && report.Featured(found.Runs).Counts.GolemTicks <= tracedGolemTicks {
			// A merge may lack the tape. The timeline then says what it lacks.
			_ = keepLineage(context.Background(), found.Result, "")
		}
		return report.Of(found, report.Page)
	})
}

// keepLineage simulates the featured run again, unless the folder has its lineage.
func keepLineage(ctx context.Context, of *results.Result, movedTape string) error {
	run := report.Featured(of.Runs)
	if _, ok := report.KeptLineage(of.Dir, run); ok {
		return nil
	}
	r, err := experiment.Remake(of, movedTape)
	if err != nil {
		return err
	}
	m, setup, err := r.Plan.Recipe(run.RunID)
	if err != nil {
		return err
	}
	setup.BaldwinTrials = false
	trace := report.Trace{}
	again, err := agents.Simulate(ctx, m, setup, 1, agents.Output{Trace: trace.Note})
	if err := cmp.Or(err, r.Confirm(run.RunID, again.Digest)); err != nil {
		return err
	}
	return results.Save(filepath.Join(of.Dir, results.LineageFile), results.AsJSON(trace.Lineage(run, int64(m.Ticks()))))
}
