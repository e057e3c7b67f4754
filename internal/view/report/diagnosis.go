package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

// Diagnosis makes the document that says why a thesis came out as it did.
func (f Folder) Diagnosis(r *results.ThesisReport, diagnosis thesis.Diagnosis) *document.Document {
	d := f.begin(r.Heading, "Why did the thesis come out as it did?", "Diagnosis")
	answer := summary.ThesisAnswer(r.Findings)
	answer.Findings = answer.Findings[:1]
	d.answer(answer, r.Warnings, func(s *document.Section) {
		t := s.Table("diagnosis", "Why, and what to try", "Finding", "Next step")
		t.Wordy, t.Note = true, "The advice rests on the same runs as the verdict. 'bardo verify-fix' confirms it on fresh seeds."
		for i, branch := range diagnosis.Branches {
			t.Row(fmt.Sprintf("%d. %s", i+1, branch.Finding), words(branch.Action))
		}
		d.verdictForest(s, &r.Study)
	})

	s := d.Section("The three factors")
	d.factors(s, &r.Study)
	t := s.Table("interactions", "Interactions, on the Sharpe ratio", "A × B", "Neither", "A", "B", "Both", "Beyond their sum", "p", "Reading")
	t.Wordy = true
	for _, x := range diagnosis.Interactions {
		t.Row(x.MechanismA+" × "+x.MechanismB, number(x.BaselineSharpe), number(x.AOnlySharpe), number(x.BOnlySharpe), number(x.CombinedSharpe),
			signed(x.InteractionEffect), probability(x.AdjustedP), words(x.Reason))
	}
	lead(d.Section("Where the money went"), r.Trust)
	d.regimes(r.Regimes)
	d.ablationsBeside()
	d.overfitting(r.Selection)
	killSwitches(d.Section("Kill switches"), diagnosis.KillSwitches)
	d.provenance()
	return d.Document
}
