package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

type source struct {
	name string
	read func(*record.Metrics) float64
}

// pnlSources add up to net profit.
var pnlSources = [...]source{
	{"Spot trading", func(m *record.Metrics) float64 { return m.SpotPnl }},
	{"Liquidity: fees", func(m *record.Metrics) float64 { return m.LpFeeIncome }},
	{"Liquidity: price moves", func(m *record.Metrics) float64 { return m.LpHoldingPnl - m.LossAgainstHolding }},
	{"Pool fees", func(m *record.Metrics) float64 { return -m.PoolFeeCost }},
	{"Impact and sandwiches", func(m *record.Metrics) float64 { return -m.ImpactCost - m.SandwichCost }},
	{"Gas", func(m *record.Metrics) float64 { return -m.GasCost }},
	{"Upkeep", func(m *record.Metrics) float64 { return -m.UpkeepCost }},
	{"Thinking", func(m *record.Metrics) float64 { return -m.InferenceCost - m.ReviewCost }},
	{"Daimon", func(m *record.Metrics) float64 { return -m.AppraisalCost }},
	{"Memory services", func(m *record.Metrics) float64 { return -m.MemoryCost - m.LetheCost - m.BloodstainCost }},
	{"Dreams", func(m *record.Metrics) float64 { return -m.DreamCost }},
	{"Phages and replicants", func(m *record.Metrics) float64 { return -m.PhageCost - m.ReplicantCost }},
	{"Deaths and births", func(m *record.Metrics) float64 { return -m.DeathCost - m.BirthCost }},
}

// mostBars is as many arms as one group of bars can tell apart.
const mostBars = 4

func sources(s *document.Section, arms []arm) {
	reading := "Gains point right and costs left, and the last row is their sum."
	if len(arms) > mostBars {
		arms, reading = arms[:1], reading+" It shows the control; the tables have the other arms."
	}
	f := figure.Figure{}
	p := figure.Panel{X: figure.Axis{Label: "Profit (USDC a run)", Include: []float64{0}}, RowHeight: max(18, 6*float64(len(arms))+6), Guided: true}
	moved := false
	for _, from := range append(pnlSources[:], source{"Net profit", func(m *record.Metrics) float64 { return m.CumulativePnl }}) {
		var values []float64
		for _, a := range arms {
			values = append(values, a.mean(func(run *record.Run) float64 { return from.read(&run.Metrics) }))
			moved = moved || values[len(values)-1] != 0
		}
		addBars(&p, from.name, arms, values)
		p.Notes = append(p.Notes, signed(&values[0]).Text)
	}
	if !moved {
		s.Lack("No money moved: nothing was traded, and nothing was paid.")
		return
	}
	last := float64(len(pnlSources)) - 0.5
	p.Add(figure.Upright(0), figure.Level(last))
	if f.Panels = []figure.Panel{p}; len(arms) > 1 {
		f.Legend, reading = barLegend(arms), reading+" The numbers are those of "+arms[0].name+"."
	}
	s.Draw("sources", "Profit by source", reading, f)
}

// addBars adds a row with a bar for each arm.
func addBars(p *figure.Panel, name string, arms []arm, values []float64) {
	const filled = 0.72
	row, each := float64(len(p.Y.Names)), filled/float64(len(arms))
	for i, value := range values {
		top := row - filled/2 + each*float64(i)
		p.Add(figure.Box(figure.At(0, top), figure.At(value, top+each), arms[i].colour))
	}
	p.Y.Names = append(p.Y.Names, name)
}

func barLegend(arms []arm) (keys []figure.Key) {
	for _, a := range arms {
		keys = append(keys, figure.Key{Name: a.name, Sample: figure.Area{Colour: a.colour}})
	}
	return keys
}

// lead divides Full Bardo's lead in profit between trading better and paying less.
func (d *draft) lead(s *document.Section, trust thesis.Trust) {
	parts := [...]string{"Trading, before costs", "Trading costs saved", "Running costs saved", "Net"}
	f, differ := figure.Figure{SameX: true}, false
	var columns []string
	var cells [len(parts)][]cell
	add := func(rival int, split thesis.PnlSplit) {
		var rows []finding
		for i, e := range [...]thesis.Effect{split.Trading, split.TradingCostsSaved, split.RunningCostsSaved, split.Net} {
			rows, cells[i] = append(rows, measured(parts[i], e)), append(cells[i], difference(e))
		}
		over := "Over " + factorialArms[rival].name
		if columns = append(columns, over); d.onPage {
			f.Panels, differ = append(f.Panels, forest(over, "Full Bardo's lead (USDC a run)", 0, rows)), differ || anyEffect(rows)
		}
	}
	add(baseline, trust.Thesis.Pnl)
	add(immortalControl, trust.Mortality.Pnl)
	if differ {
		s.Draw("lead", "What the difference in profit is made of",
			"Only the first row is skill at trading. The first three add up to the last. Lines are 95% intervals, and a filled dot is significant.", f)
	} else if d.onPage {
		s.Lack("Full Bardo made and paid just what the immortals did, so there is no difference in profit to divide.")
	}
	t := s.Table("lead", "Where Full Bardo's lead in profit comes from", append([]string{"USDC a run"}, columns...)...)
	for i, part := range parts {
		t.Row(part, cells[i]...)
	}
	eth, cash := trust.Yardsticks[0], trust.Yardsticks[1]
	s.Say("For a yardstick, in USDC a run and with 95%% intervals: Full Bardo makes %s, holding %s makes %s, and holding cash makes 0.",
		difference(cash.FullBardo), d.asset(), format(signed).within(eth.Pnl.Mean, eth.Pnl.CI95))
}

// funnel follows dreamt hypotheses into the playbook.
func funnel(s *document.Section, arms []arm) {
	f := figure.Figure{SameX: true}
	for _, a := range arms {
		dreamt := a.mean(func(run *record.Run) float64 { return float64(run.Counts.Hypotheses) })
		if dreamt == 0 {
			continue
		}
		p := figure.Panel{Title: a.name, X: figure.Axis{Label: "Hypotheses a run", Whole: true}}
		add := func(stage string, read func(*record.Counts) int64) {
			n := a.mean(func(run *record.Run) float64 { return float64(read(&run.Counts)) })
			addBars(&p, stage, []arm{a}, []float64{n})
			p.Notes = append(p.Notes, fmt.Sprintf("%s (%.3g%%)", number(&n), 100*n/dreamt))
		}
		add("Dreamt", func(c *record.Counts) int64 { return c.Hypotheses })
		add("Staged", func(c *record.Counts) int64 { return c.HypothesesStaged })
		add("In the playbook", func(c *record.Counts) int64 { return c.HypothesesPromoted })
		f.Panels = append(f.Panels, p)
	}
	if f.Panels == nil {
		s.Lack("No hypothesis was dreamt, so there is no funnel from dream to playbook.")
		return
	}
	s.Draw("funnel", "From dream to playbook", "A dreamt hypothesis is staged if the Golem's store admits it, and enters the playbook only once live outcomes confirm it.", f)
}
