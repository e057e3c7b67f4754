package experiment

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// Search lets each arm choose its settings, and tests the winners on markets that no trial saw.
func Search(design thesis.SearchDesign) Kind {
	return Kind{
		Command: "tune", spell: (*commandLine).search,
		Plan: func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
			return scenarios.Tune(config, tape, design)
		},
		reporter: reporting[*results.SearchReport]{
			analyze: func(r *results.Result) (*results.SearchReport, *[]string, error) {
				found, err := thesis.AnalyzeSearch(r.Manifest.Search, r.Manifest.Design(), r.Run)
				report := &results.SearchReport{Heading: r.Heading(), Search: found}
				return report, &report.Warnings, err
			},
			verdicts: func(report *results.SearchReport, _ bool) []string {
				all := []string{moneyVerdicts(report.Money)}
				for i, cell := range report.Cells {
					all = append(all, fmt.Sprintf("%s in cell %d", moneyVerdicts(cell.Money), i))
					for _, w := range cell.Winners {
						all = append(all, fmt.Sprintf("the winners %d of arm %s in cell %d, with %v", w.Trials, w.Arm, i, w.Settings))
					}
				}
				return all
			},
			tell: Teller.Search,
		},
	}
}

func (c *commandLine) search() {
	d := c.Search
	c.fix(d.Fixed)
	c.axes("--across", d.Across)
	c.axes("--vary", d.Axes)
	// A key that is tuned has a usual value too.
	c.said = slices.DeleteFunc(c.said, func(key string) bool {
		return slices.ContainsFunc(d.Axes, func(a thesis.Axis) bool { return a.Key == key })
	})
	c.arms()
	c.said = append(c.said, "repetitions")
	c.args = append(c.args, "--trials", fmt.Sprint(d.Trials), "--repetitions", fmt.Sprint(d.Repetitions), "--holdout", fmt.Sprint(d.Holdout), "--folds", fmt.Sprint(d.Folds))
	if c.Series {
		c.args = append(c.args, "--series")
	}
}

// simulateHeldOut adds to a search's merged shards the runs that none of them could make.
func (x Runner) simulateHeldOut(ctx context.Context, folder *results.Folder, r *results.Result, movedTape string) error {
	if r.Manifest.Search == nil {
		return nil
	}
	again, err := Remake(r, movedTape)
	if err != nil {
		return err
	}
	return x.simulateMissing(ctx, &Job{Request: Request{Dir: r.Dir}, Plan: again.Plan}, folder, new(atomic.Pointer[tally]))
}
