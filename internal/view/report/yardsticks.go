package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

// simpleTrader is a yardstick as figures show it. Its colour is none of the first four arms' of any experiment.
type simpleTrader struct {
	name   string
	colour figure.Colour
	// final is nil, and days empty, where a run has no such yardstick.
	final func(*record.Yardsticks) *float64
	days  func(*record.DailyYardsticks) []int64
}

func (d *draft) simpleTraders() []simpleTrader {
	type final = record.Yardsticks
	type days = record.DailyYardsticks
	return []simpleTrader{
		{"Holding " + d.asset(), orange, holdProfit, func(y *days) []int64 { return y.Hold }},
		{"Passive liquidity", sky, func(y *final) *float64 { return y.PassiveLp }, func(y *days) []int64 { return y.PassiveLp }},
		{"Momentum", pink, func(y *final) *float64 { return &y.Momentum }, func(y *days) []int64 { return y.Momentum }},
		{"Reference learner", olive, learnerProfit, func(y *days) []int64 { return y.Learner }},
		{"Informed trader", indigo, informedProfit, func(y *days) []int64 { return y.Informed }},
	}
}

// yardstick is its trading profit on the arm's markets.
func (a arm) yardstick(read func(*record.Yardsticks) *float64) estimate {
	return a.estimate(func(_ int, run *record.Run) *float64 {
		if run.Yardsticks == nil {
			return nil
		}
		return read(run.Yardsticks)
	})
}

// equity is in percent of the start, as an arm's is.
func (t simpleTrader) equity() daily {
	c := equity
	c.read = func(run *record.Run) []*float64 {
		if run.DailyYardsticks == nil || t.days(run.DailyYardsticks) == nil {
			return nil
		}
		levels := []*float64{new(100.0)}
		for _, basisPoints := range t.days(run.DailyYardsticks) {
			levels = append(levels, new(100+float64(basisPoints)/100))
		}
		return levels
	}
	return c
}

// budget is an arm's, in USDC.
func (d *draft) budget(name record.Arm) float64 {
	for _, v := range d.Manifest.Variants {
		if v.Arm == name {
			return v.BudgetPerGroupUsdc
		}
	}
	return *d.Manifest.Config.Resolved().BudgetPerGroupUsdc
}

// sameBudget reports whether the arms can share an axis of money.
func (d *draft) sameBudget() bool {
	return !slices.ContainsFunc(d.Manifest.Arms, func(a record.Arm) bool { return d.budget(a) != d.budget(d.Manifest.Arms[0]) })
}

// equityBesideYardsticks sets some arms of one budget, cash and the yardsticks on the same axes.
func (d *draft) equityBesideYardsticks(s *document.Section, arms ...arm) {
	// The first arm's runs have the yardsticks' days.
	first, budget, days := d.arm(d.Manifest.Arms[0]), d.budget(d.Manifest.Arms[0]), d.design.DurationDays
	inUSDC := func(points []figure.Point) []figure.Point {
		for i := range points {
			points[i].Y *= budget / 100
		}
		return points
	}
	key := func(name string, profit float64, sample figure.Mark) figure.Key {
		return figure.Key{Name: name + ": " + strings.Replace(signed(&profit).Text, "-", "−", 1), Sample: sample}
	}
	p := figure.Panel{
		Title: fmt.Sprintf("Each starts with %s USDC; the numbers are its profit", whole(&budget)),
		X:     timeAxis(days), Y: figure.Axis{Label: "Equity (USDC)"}, Tall: true, Marks: []figure.Mark{figure.Level(budget)},
	}
	reading := "Equity is all of an arm's money, after every cost, and above the grey line it has beaten cash."
	others := figure.Legend{key("Cash", 0, figure.Level(0))}
	for _, t := range d.simpleTraders() {
		if mean, _ := t.equity().trace(first, days); mean != nil {
			line := figure.Line{Points: inUSDC(mean), Colour: t.colour, Dotted: true, Width: 1.4}
			p.Marks, others = append(p.Marks, line), append(others, key(t.name, *first.yardstick(t.final).mean, line))
		}
	}
	if hold := d.simpleTraders()[0]; len(others) == 1 {
		profit := first.mean(func(run *record.Run) float64 { return run.HoldEth.Pnl })
		dot := figure.Dot{At: figure.At(days, budget+profit), Colour: hold.colour}
		p.Marks, others = append(p.Marks, dot), append(others, key(hold.name, profit, dot))
		reading += " These results have one yardstick, and only where it ended."
	} else {
		reading += " The dotted lines are yardsticks, which have no running costs."
	}
	averaged := ""
	for _, a := range slices.Backward(arms) {
		mean, band := equity.trace(a, days)
		if plot(&p, a, inUSDC(mean), inUSDC(band)); band != nil {
			averaged = fmt.Sprintf(" Each line is a mean over %s, and an arm's band is its 95%% interval.", d.units())
		}
		p.Legend = slices.Insert(p.Legend, 0, key(a.name, a.mean(func(run *record.Run) float64 { return run.Metrics.CumulativePnl }), a.line(nil)))
	}
	p.Legend = append(p.Legend, others...)
	s.Draw("equity", "Equity over time", reading+averaged, figure.Figure{Panels: []figure.Panel{p}})
}

// capture shows how much of a planted edge each arm earned, if there was one to earn.
func (d *draft) capture(s *document.Section, arms []arm) {
	traders := d.simpleTraders()
	learner := traders[len(traders)-2]
	p := figure.Panel{X: figure.Axis{Label: "Trading profit, as a percentage of the informed trader's", Include: []float64{0, 100}}}
	add := func(bar arm, profit, most *float64) {
		if profit != nil && most != nil && *most > 0 {
			addBars(&p, bar.name, []arm{bar}, []float64{100 * *profit / *most})
			p.Notes = append(p.Notes, percent(new(*profit / *most)).Text)
		}
	}
	for _, a := range arms {
		add(a, new(a.mean(func(run *record.Run) float64 { return run.Metrics.TradingPnl })), a.yardstick(informedProfit).mean)
	}
	if p.Notes != nil {
		most := arms[0].yardstick(informedProfit).mean
		add(arm{name: learner.name, colour: learner.colour}, arms[0].yardstick(learner.final).mean, most)
		p.Add(figure.Upright(0), figure.Upright(100))
		s.Draw("capture", "How much of the edge was captured",
			fmt.Sprintf("Capture is a mean trading profit over that of the informed trader, who made %s USDC a run.", number(most)), figure.Figure{Panels: []figure.Panel{p}})
	}
}

// persistence sets each arm's forecasts against the forecast that nothing changes.
func (d *draft) persistence(s *document.Section, arms []arm) {
	var rows []finding
	for _, a := range arms {
		if e := a.estimate(func(_ int, run *record.Run) *float64 { return run.Metrics.ForecastSkill }); e.mean != nil {
			rows = append(rows, finding{name: a.name, note: signed(e.mean).Text, value: e.mean, ci95: e.ci95, significant: true, colour: a.colour})
		}
	}
	score := arms[0].estimate(func(_ int, run *record.Run) *float64 {
		if m := &run.Metrics; m.ForecastSkill != nil && m.EpistemicFitness != nil {
			return new(*m.EpistemicFitness - *m.ForecastSkill)
		}
		return nil
	})
	if score.mean == nil {
		s.Lack("These results do not say how persistence would have forecast, so the Golems' skill has nothing to be set against.")
		return
	}
	reading := fmt.Sprintf("Persistence scores %s, and is the upright line. Only what lies to its right is knowledge.", number(score.mean))
	if slices.ContainsFunc(rows, func(row finding) bool { return row.ci95 != nil }) {
		reading += " A line through a dot is its 95% interval."
	}
	s.Draw("persistence", "Forecast skill beside persistence", reading, figure.Figure{Panels: []figure.Panel{forest("", "Fitness less that of persistence", 0, rows)}})
}
