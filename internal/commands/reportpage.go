package commands

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
)

// pageFlag is --report, which says whether a command leaves a page for people beside its JSON.
type pageFlag struct{ skipped bool }

func (p *pageFlag) register(command *cobra.Command) {
	command.Flags().Func("report", "`FORMAT` of the report to leave beside the JSON: html or json (default html; json leaves no page)", func(format string) error {
		p.skipped = format == "json"
		return schema.OneOf("it", format, []string{"json", "html"})
	})
}

// leave writes the page that goes with a result which is already saved, and returns
// its path. It only ever warns, since no drawing is worth a failed experiment.
func (c *console) leave(path string, build func() (*document.Document, error)) (written string) {
	// An earlier page would be about other results.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.warn("%s is out of date, and cannot be replaced: %v.", path, err)
		return ""
	}
	if c.page.skipped {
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
		return results.WriteWhole(path, d.WriteHTML)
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
func (c *console) leavePage(folder *results.Folder, findings results.Report, runs []record.Run, again bool) (written string) {
	f := report.Folder{Dir: folder.Dir(), Manifest: folder.Manifest(), Runs: runs}
	path := filepath.Join(f.Dir, results.PageFile)
	if _, err := os.Stat(path); err == nil && again {
		return path
	}
	return c.leave(path, func() (*document.Document, error) {
		if len(runs) > 0 && report.Featured(runs).Counts.GolemTicks <= tracedGolemTicks {
			// A merge may lack the tape. The timeline then says what it lacks.
			_ = keepLineage(context.Background(), f, "")
		}
		return f.Of(findings, report.Page)
	})
}

// keepLineage simulates the featured run again, unless the folder has its lineage.
func keepLineage(ctx context.Context, f report.Folder, movedTape string) error {
	run := report.Featured(f.Runs)
	if _, ok := report.KeptLineage(f.Dir, run); ok {
		return nil
	}
	_, plan, err := recordedPlan(f.Dir, movedTape)
	if err != nil {
		return err
	}
	m, setup, err := plan.Recipe(run.RunID)
	if err != nil {
		return err
	}
	setup.BaldwinTrials = false
	trace := report.Trace{}
	err = simulateAgain(run, func(out agents.Output) (again record.Run, err error) {
		again.Outcome, err = agents.Simulate(ctx, m, setup, 1, out)
		return again, err
	}, agents.Output{Trace: trace.Note})
	if err != nil {
		return fmt.Errorf("run %s: %w", run.RunID, err)
	}
	return results.SaveBeside(f.Dir, results.LineageFile, trace.Lineage(run, int64(m.Ticks())))
}
