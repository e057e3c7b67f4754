package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// Comparison tells how each of a user's arms did against the control.
func Comparison(f Folder, r *results.CompareReport, detail Detail) (*document.Document, error) {
	const armLessControl = "the arm less the control"
	d := f.begin(r.Heading, detail, "Comparison", "How do these arms compare?")
	var all []pairing
	var clauses []string
	for _, m := range r.Comparisons {
		measures := pairedMeasures(matched, m.Metrics, m.InformationGain, m.LogScore, m.CostPerGolemDay)
		all, clauses = append(all, pairing{name: string(m.Arm), verdict: string(m.Verdict), measures: measures}), append(clauses, standing(m))
	}
	finding := fmt.Sprintf("Against %s, over %s: %s.", r.Control, count(r.Power.Units, unitOf(r.Design)), strings.Join(clauses, "; "))
	d.open(answer{[]string{finding}, reach(r.Design, r.Power)}, r.Warnings, func(s *document.Section) {
		moneyForest(s, "comparison", "Each arm against "+string(r.Control), armLessControl, all)
	})
	s := d.Section("Every measure")
	if d.onPage {
		d.sixMeasures(s, "the arm", all)
	}
	pairedTables(s, "Arm", "Control", all)
	if s.Say("%s %s %s", pairedNote(armLessControl, len(all), "arms"), measuresNote, extrasNote); d.onPage {
		d.againstControl()
	}
	return d.finish()
}

func matched(d thesis.Difference) paired {
	return paired{d.ArmMean, d.ControlMean, d.LowerIsBetter, d.Effect}
}

func standing(m thesis.Match) string {
	sharpe := m.Metrics[thesis.SharpeRatio]
	switch {
	case sharpe.PValue == nil:
		return fmt.Sprintf("%s cannot be judged, since on the Sharpe ratio %s", m.Arm, sharpe.Reason)
	case m.Verdict == thesis.Unproven:
		return fmt.Sprintf("%s has no clearly different Sharpe ratio (%s)", m.Arm, signed(sharpe.Delta))
	}
	return fmt.Sprintf("%s has a %s Sharpe ratio (%s)", m.Arm, m.Verdict, signed(sharpe.Delta))
}
