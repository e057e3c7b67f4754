package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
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
	earned := thesis.Earn(d.Runs, d.design, first.Arm)
	made, traded := *earned[0].Net.Mean, *earned[0].Trading.Mean
	alone := []grouping{{"", []arm{a}}}
	opening := d.open(answer{
		findings: []string{fmt.Sprintf("%s (arm %s) %s %s %s, %s.", a.name, first.Arm, madeOrLost(made), extent, days, overCash(earned[0].Net))},
		reach: fmt.Sprintf("It %s by trading, and paid %s to run. Holding %s instead would have %s. %s",
			madeOrLost(traded), usdc(traded-made), d.asset(), madeOrLost(d.held()), d.evidence(d.design)),
		earnings: earned,
	}, r.Warnings, func(s *document.Section) { d.equityBesideYardsticks(s, a) })
	if d.onPage {
		s := d.Section("Lives")
		d.timeline(s).table(s)
		s = d.Section("What was learned")
		d.capture(s, []arm{a})
		d.persistence(s, []arm{a})
		d.drawDaily(s, fitness, alone)
		funnel(s, []arm{a})
		sources(d.Section("Where the money went"), []arm{a})
		d.monteCarloBeside()
	}

	s := opening
	if !d.brief {
		s = d.Section("Tables")
	}
	t := s.Table("run", title, "Figure", value, "What it is")
	for _, m := range measure.All {
		if d.brief && !m.Brief {
			continue
		}
		e, unit := a.measured(m), m.Unit
		if m.Optional && e.mean == nil {
			continue
		}
		if m.Heading() != m.Label {
			unit = ""
		}
		t.Row(m.Heading(), formats[m.Format].within(e.mean, e.ci95), words(joined("; ", unit, m.Meaning)))
	}
	if len(d.Runs) > 1 && !d.brief {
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

func overCash(net thesis.Amount) string {
	switch {
	case net.Positive():
		return "and so clearly beat cash"
	case *net.Mean > 0:
		return "which is more than cash but may be luck"
	}
	return "and so did not beat cash"
}
