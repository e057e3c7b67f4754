package summary

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Labels name the dimensions for a reader.
var Labels = map[thesis.Dimension]string{
	thesis.SharpeRatio:           "Sharpe ratio",
	thesis.CumulativePnl:         "Profit (USDC)",
	thesis.NovelInsightRate:      "Novel insights",
	thesis.GrimoireStaleRate:     "Stale rules",
	thesis.EpistemicFitness:      "Forecast skill",
	thesis.RegimeAdaptationTicks: "Ticks to adapt",
}

func (p *page) evidence(f thesis.Findings) {
	p.verdicts(f)

	p.paragraph("Thesis: Full Bardo (mortal, with moods and shared memory) against Baseline (none of the three)")
	p.contest(f.Thesis)
	p.paragraph("Mortality alone: Full Bardo against Daimon + Memory (the same, but immortal)")
	p.contest(f.Mortality)
	p.WriteByte('\n')
	p.note(fmt.Sprintf("Differences are mortal less immortal on the same market; d_z is their mean over their "+
		"standard deviation, and p is adjusted for six tests. A small win or loss has |d_z| under %g; "+
		"negligible is a tie whose whole interval does. Sharpe is annualised and, like profit, net of all costs. "+
		"Insights are per 1,000 ticks of 40 s. Stale rules is the share that no longer predict; "+
		"for it and for ticks to adapt, lower is better.", f.MinimumEffectSize))
}

func (p *page) conduct(f thesis.Findings) {
	p.paragraph("What else could explain it: an arm can win by holding less or paying less (USDC a run)")
	p.arms(f)
	p.paragraph("Life cycle of Full Bardo, beside the model's targets for its default market")
	p.lifeCycle(f.LifeCycle)
	p.paragraph("Dreams, beside the rate that Bardo's designers call healthy; the model is not tuned to it")
	p.lifeCycle([]thesis.Target{f.DreamConfirmation})
}

func (p *page) advice(recommendations []string) {
	if len(recommendations) > 0 {
		p.paragraph("What next")
	}
	for _, text := range recommendations {
		p.bullet(text)
	}
}

func (p *page) contest(c thesis.Contest) {
	rows := [][]string{{"", "Mortal", "Immortal", "Diff.", "95% interval", "d_z", "p", "Result"}}
	for _, c := range c.Comparisons {
		rows = append(rows, []string{
			Labels[c.Metric], Number(c.MeanA), Number(c.MeanB), Signed(c.Difference),
			Interval(c.DifferenceCI95), Score(c.CohenD), Probability(c.AdjustedP), Result(c),
		})
	}
	p.table("lrrrlrrl", rows)
}

// Score gives two decimals to a ratio of everyday size.
func Score(d *float64) string {
	if d != nil && -10 < *d && *d < 10 {
		return fmt.Sprintf("%+.2f", *d)
	}
	return Signed(d)
}

// Result says how a comparison went for the mortal arm.
func Result(c thesis.Comparison) string {
	outcome := "win"
	if c.Winner == thesis.WinnerB {
		outcome = "loss"
	}
	switch {
	case c.PValue == nil:
		return "no test"
	case c.PracticallySignificant:
		return outcome
	case c.Significant:
		return "small " + outcome
	case c.NoMaterialEffect:
		return "negligible"
	}
	return "tie"
}

func (p *page) arms(f thesis.Findings) {
	rows := [][]string{
		{"", "Net", "Gross", "Net", "Gross", "Trading", "Running", "Mean", "Time in"},
		{"", "Sharpe", "Sharpe", "profit", "profit", "costs", "costs", "exposure", "decline"},
	}
	for i, a := range f.Arms {
		var trading, running, decline *float64
		if a.Costs != nil {
			trading, running = new(a.Costs.Trading()), new(a.Costs.Running())
		}
		if s := a.PhaseShare; s != nil {
			decline = new(s.Conservation + s.Declining + s.Terminal)
		}
		metrics := f.Factorial.Configurations[i].Metrics
		rows = append(rows, []string{
			fmt.Sprintf("%d %s", a.ConfigIndex, a.Name),
			Score(metrics[thesis.SharpeRatio].Mean), Score(a.GrossSharpe),
			Signed(metrics[thesis.CumulativePnl].Mean), Signed(a.GrossPnl),
			Number(trading), Number(running), Percent(a.Exposure), Percent(decline),
		})
	}
	p.table("lrrrrrrrr", rows)
	p.note("Gross is before all costs. Exposure is the share of equity in positions. Decline is the " +
		"conservation phase or worse, when a Golem holds back. The Daimon is what gives it moods.")
}

func (p *page) lifeCycle(targets []thesis.Target) {
	var rows [][]string
	for _, t := range targets {
		rows = append(rows, []string{t.Label, WholeOrNumber(t.Value), Limits(t), Status(t)})
	}
	p.table("lrll", rows)
}

// WholeOrNumber keeps decimals off a count.
func WholeOrNumber(x *float64) string {
	if x != nil && *x == float64(int64(*x)) {
		return english.Sprintf("%.0f", *x)
	}
	return Number(x)
}

// Limits puts a target's range in words.
func Limits(t thesis.Target) string {
	switch {
	case t.Min != nil && t.Max != nil:
		return fmt.Sprintf("%g to %g", *t.Min, *t.Max)
	case t.Min != nil:
		return fmt.Sprintf("%g or more", *t.Min)
	}
	return ""
}

// Status says whether a target was met, or why that is unknown.
func Status(t thesis.Target) string {
	switch {
	case t.Met == nil:
		return t.Reason
	case *t.Met:
		return "met"
	}
	return "MISSED"
}
