package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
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
		all, clauses = append(all, pairing{name: string(m.Arm), verdict: string(m.Verdict), judgedOn: m.JudgedOn, measures: measures}), append(clauses, standing(m))
	}
	finding := fmt.Sprintf("Against %s, over %s: %s.", r.Control, count(r.Power.Units, unitOf(r.Design)), strings.Join(clauses, "; "))
	a := answer{findings: []string{finding}, reach: reach(r.Design, r.Power)}
	d.addCash(&a, "which arm trades better", "bardo compare FILES")
	d.open(a, r.Warnings, func(s *document.Section) {
		moneyForest(s, "comparison", "Each arm against "+string(r.Control), armLessControl, all)
	})
	d.ownMeasures(r.Measures)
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
	lead, on := m.Deciding(), noun(m.JudgedOn)
	size := signed(lead.Delta).Text
	if profit := signed(m.Metrics[thesis.CumulativePnl].Delta).Text + " USDC a run"; m.JudgedOn == thesis.CumulativePnl {
		size = profit
	} else {
		size += ", and " + profit
	}
	switch {
	case lead.PValue == nil:
		return fmt.Sprintf("%s cannot be judged, since on %s %s", m.Arm, measure.Of(m.JudgedOn).InWords(), lead.Reason)
	case m.Verdict == thesis.Unproven:
		return fmt.Sprintf("%s has no clearly different %s (%s)", m.Arm, on, size)
	}
	return fmt.Sprintf("%s has a %s %s (%s)", m.Arm, m.Verdict, on, size)
}
