package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/record"
)

// mostRows keeps a table of runs or cells to a page.
const mostRows = 50

// Run tells what one arm earned, learned and lived through. It may have been run several times.
func Run(f Folder, r *results.RunReport, detail Detail) (*document.Document, error) {
	d := f.begin(r.Heading, detail, "Run", "How did this population do?")
	first, days := d.Runs[0], length(d.design.DurationDays)
	a := d.arm(first.Arm)
	extent, title, value := fmt.Sprintf("after all costs, with %s in %s over", count(first.Counts.Births, "Golem"), count(first.Counts.Seats, "seat")), "The run's figures", "Value"
	if len(d.Runs) > 1 {
		extent = fmt.Sprintf("a run after all costs, in %s, on average over %s of", count(first.Counts.Seats, "seat"), count(len(d.Runs), "run"))
		title, value = "The runs' figures", "Mean [95% interval]"
	}
	made := a.mean(func(run *record.Run) float64 { return run.Metrics.CumulativePnl })
	held := a.mean(func(run *record.Run) float64 { return run.HoldEth.Pnl })
	alone := []grouping{{"", []arm{a}}}
	d.open(answer{
		[]string{fmt.Sprintf("Arm %s %s %s %s.", first.Arm, madeOrLost(made), extent, days)},
		fmt.Sprintf("The arm is %s. Holding %s instead would have %s. %s", a.name, d.asset(), madeOrLost(held), evidence(d.design.Scope, days)),
	}, r.Warnings, func(s *document.Section) { d.drawDaily(s, equity, alone) })
	if d.onPage {
		s := d.Section("Lives and dreams")
		d.timeline(s)
		d.drawDaily(s, fitness, alone)
		funnel(s, []arm{a})
		sources(d.Section("Where the money went"), []arm{a})
		d.monteCarloBeside()
	}

	s := d.Section("Tables")
	t := s.Table("run", title, "Figure", value, "What it is")
	for _, m := range measure.All {
		e, unit := a.measured(m), m.Unit
		if m.Heading() != m.Label {
			unit = ""
		}
		t.Row(m.Heading(), formats[m.Format].within(e.mean, e.ci95), words(joined("; ", unit, m.Meaning)))
	}
	if len(d.Runs) > 1 {
		each := make([]arm, len(d.Runs))
		for i, run := range d.Runs {
			each[i] = arm{name: run.RunID, runs: d.Runs[i : i+1]}
		}
		t = meansTable(s.Table("runs", "Each run", "Run"), each, func(measure.Measure) bool { return true })
		if d.onPage && len(each) > mostRows {
			t.Limit, t.Note = mostRows, fmt.Sprintf("These are the first %d; the report's CSV has them all.", mostRows)
		}
	}
	return d.finish()
}
