package report

import (
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
	"github.com/bardo-sim/bardo/record"
)

// metric is a figure of a run, as a table shows it.
type metric struct {
	label string
	show  func(*float64) string
	read  func(*record.Metrics) *float64
}

func (m metric) of(a arm) estimate {
	return a.estimate(func(_ int, run *record.Run) *float64 { return m.read(&run.Metrics) })
}

var (
	measures = []metric{
		{"Sharpe ratio", summary.Number, func(m *record.Metrics) *float64 { return m.SharpeRatio }},
		{"Profit (USDC)", summary.Signed, func(m *record.Metrics) *float64 { return &m.CumulativePnl }},
		{"Novel insights", summary.Number, func(m *record.Metrics) *float64 { return m.NovelInsightRate }},
		{"Stale rules", summary.Number, func(m *record.Metrics) *float64 { return m.GrimoireStaleRate }},
		{"Forecast skill", summary.Number, func(m *record.Metrics) *float64 { return m.EpistemicFitness }},
		{"Ticks to adapt", summary.Number, func(m *record.Metrics) *float64 { return m.RegimeAdaptationTicks }},
	}
	conduct = []metric{
		{"Gross Sharpe ratio", summary.Score, func(m *record.Metrics) *float64 { return m.GrossSharpe }},
		{"Gross profit (USDC)", summary.Signed, func(m *record.Metrics) *float64 { return &m.GrossPnl }},
		{"Trading costs (USDC)", summary.Number, func(m *record.Metrics) *float64 { return new(m.Trading()) }},
		{"Running costs (USDC)", summary.Number, func(m *record.Metrics) *float64 { return new(m.Running()) }},
		{"Deepest drawdown", summary.FinePercent, func(m *record.Metrics) *float64 { return &m.MaxDrawdown }},
		{"Exposure", summary.FinePercent, func(m *record.Metrics) *float64 { return m.Exposure }},
	}
)

const conductNote = "Gross is before all costs, and exposure is the mean share of equity held in positions."

func (d *draft) armTables(s *document.Section, names []record.Arm) {
	arms := d.arms(names)
	add := func(name, title string, metrics []metric) *document.Table {
		t := s.Table(name, title, "Arm")
		for _, m := range metrics {
			t.Columns = append(t.Columns, m.label)
		}
		for _, a := range arms {
			var cells []document.Cell
			for _, m := range metrics {
				e := m.of(a)
				cell := shown(e.mean, m.show)
				if e.ci95 != nil {
					cell.Low, cell.High = &e.ci95[0], &e.ci95[1]
				}
				cells = append(cells, cell)
			}
			t.Row(a.name, cells...)
		}
		return t
	}
	add("arms", "Every arm's means", measures)
	add("conduct", "How each arm traded, and what it paid", conduct).Note = "An arm can win by holding less or paying less. " + conductNote
}
