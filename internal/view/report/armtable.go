package report

import (
	"slices"

	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/record"
)

func (a arm) measured(m measure.Measure) estimate {
	return a.estimate(func(_ int, run *record.Run) *float64 { return m.Read(run) })
}

func (a arm) cell(m measure.Measure) cell {
	e := a.measured(m)
	return bounded(formats[m.Format](e.mean), e.ci95)
}

// meansTable has a row for each arm, and a column for each measure that is wanted.
func meansTable(t *document.Table, arms []arm, wanted func(measure.Measure) bool) *document.Table {
	measures := slices.DeleteFunc(slices.Clone(measure.All), func(m measure.Measure) bool { return !wanted(m) })
	for _, m := range measures {
		t.Columns = append(t.Columns, m.Heading())
	}
	for _, a := range arms {
		var cells []cell
		for _, m := range measures {
			cells = append(cells, a.cell(m))
		}
		t.Row(a.name, cells...)
	}
	return t
}

func tradingTable(s *document.Section, arms []arm) *document.Table {
	t := s.Table("conduct", "How each arm traded, and what it paid", "Arm")
	t.Note = "An arm can win by holding less or paying less. Gross is before all costs, and exposure is the mean share of equity held in positions. " +
		"A Golem is held back in the conservation phase or worse."
	return meansTable(t, arms, func(m measure.Measure) bool { return m.Trading })
}

// armTables has the measures of a verdict, and then all that no other table has.
func armTables(s *document.Section, arms []arm) {
	meansTable(s.Table("arms", "Every arm's means", "Arm"), arms, func(m measure.Measure) bool { return m.Key != "" })
	t := s.Table("other-figures", "Every arm's other figures, as means", "Figure")
	for _, a := range arms {
		t.Columns = append(t.Columns, a.name)
	}
	for _, m := range measure.All {
		shown := !m.Optional || slices.ContainsFunc(arms, func(a arm) bool { return a.measured(m).mean != nil })
		if m.Key == "" && !m.Trading && shown {
			var cells []cell
			for _, a := range arms {
				cells = append(cells, a.cell(m))
			}
			t.Row(m.Heading(), cells...)
		}
	}
}
