package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Compare prints how each arm did against the control, without the warnings.
func Compare(w io.Writer, m thesis.Matched) error {
	var p page
	p.answer(CompareAnswer(m))
	for _, match := range m.Comparisons {
		p.paragraph("%s against %s", match.Arm, m.Control)
		rows := pairedHeading("Arm", "Control")
		add := func(label string, d thesis.Difference) {
			rows = append(rows, pairedRow(label, d.ArmMean, d.ControlMean, d.Effect))
		}
		for _, name := range dimensions {
			add(Labels[name], match.Metrics[name])
		}
		add(GainLabel, match.InformationGain)
		add(ScoreLabel, match.LogScore)
		add(CostLabel, match.CostPerGolemDay)
		p.table(pairedAlign, rows)
	}
	p.WriteByte('\n')
	p.note(PairedNote("the arm less the control", len(m.Comparisons), "arms") + " " + FiguresNote)
	return p.flush(w)
}

// CompareAnswer gives each arm's standing against the control.
func CompareAnswer(m thesis.Matched) Answer {
	var clauses []string
	for _, match := range m.Comparisons {
		clauses = append(clauses, standing(match))
	}
	finding := fmt.Sprintf("Against %s, over %s: %s.", m.Control, Units(m.Design, m.Power.Units), strings.Join(clauses, "; "))
	return Answer{[]string{finding}, reach(m.Design, m.Power)}
}

func standing(m thesis.Match) string {
	sharpe := m.Metrics[thesis.SharpeRatio]
	switch {
	case sharpe.PValue == nil:
		return fmt.Sprintf("%s cannot be judged, since on the Sharpe ratio %s", m.Arm, sharpe.Reason)
	case m.Verdict == thesis.Unproven:
		return fmt.Sprintf("%s has no clearly different Sharpe ratio (%s)", m.Arm, Signed(sharpe.Delta))
	}
	return fmt.Sprintf("%s has a %s Sharpe ratio (%s)", m.Arm, m.Verdict, Signed(sharpe.Delta))
}
