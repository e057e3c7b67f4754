package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
	"github.com/bardo-sim/bardo/record"
)

// single is the report of one arm, which may have been run several times.
func (d *draft) single(warnings []string) error {
	a := d.arm(d.Manifest.Arms[0])
	finding, alone := summary.Outcome(d.Runs[0], d.design.DurationDays), []grouping{{"", []arm{a}}}
	if len(d.Runs) > 1 {
		finding = fmt.Sprintf("Arm %s %s a run after all costs, on average over %s of %s.", d.Manifest.Arms[0],
			summary.MadeOrLost(*measures[1].of(a).mean), summary.Count(len(d.Runs), "run"), summary.Length(d.design.DurationDays))
	}
	held := a.mean(func(run *record.Run) float64 { return run.HoldEth.Pnl })
	reach := fmt.Sprintf("The arm is %s. Holding ETH instead would have %s. %s", a.name, summary.MadeOrLost(*held.mean), summary.Scope(d.design))
	d.answer(summary.Answer{Findings: []string{finding}, Reach: reach}, warnings, func(s *document.Section) { d.drawCourse(s, equity, alone) })

	s := d.Section("Lives and dreams")
	err := d.timeline(s)
	d.drawCourse(s, fitness, alone)
	funnel(s, []arm{a})
	sources(d.Section("Where the money went"), []arm{a})
	d.monteCarloBeside()

	t := d.Section("Tables").Table("run", "The run's figures", "Figure", "Value")
	if t.Note = "Sharpe ratios are annualised, and insights are per 1,000 ticks of 40 s. " + conductNote; len(d.Runs) > 1 {
		t.Title, t.Columns[1] = "The runs' figures", "Mean [95% interval]"
	}
	for _, m := range slices.Concat(measures, conduct) {
		e := m.of(a)
		cell := within(shown(e.mean, m.show), e.ci95)
		if e.ci95 != nil {
			cell.Text = fmt.Sprintf("%s [%s, %s]", m.show(e.mean), m.show(cell.Low), m.show(cell.High))
		}
		t.Row(m.label, cell)
	}
	for _, tally := range tallies {
		e := a.mean(func(run *record.Run) float64 { return float64(tally.read(&run.Counts)) })
		t.Row(tally.label, within(shown(e.mean, summary.WholeOrNumber), e.ci95))
	}
	return err
}

var tallies = [...]struct {
	label string
	read  func(*record.Counts) int64
}{
	{"Trades", func(c *record.Counts) int64 { return c.Trades }},
	{"Dreams", func(c *record.Counts) int64 { return c.Dreams }},
	{"Economic deaths", func(c *record.Counts) int64 { return c.Deaths.Economic }},
	{"Epistemic deaths", func(c *record.Counts) int64 { return c.Deaths.Epistemic }},
	{"Stochastic deaths", func(c *record.Counts) int64 { return c.Deaths.Stochastic }},
	{"Seats that ran out of money", func(c *record.Counts) int64 { return c.ClosedSeats }},
}
