package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// Diagnosis tells why a thesis came out as it did.
func (f Folder) Diagnosis(r *results.ThesisReport, diagnosis thesis.Diagnosis, detail Detail) *document.Document {
	d := f.begin(r.Heading, detail, "Diagnosis", "Why did the thesis come out as it did?")
	advise := func(s *document.Section) {
		t := s.Table("diagnosis", "Why, and what to try", "Finding", "Next step")
		t.Wordy, t.Note = true, "The advice rests on the same runs as the verdict. 'bardo verify-fix' confirms it on fresh seeds."
		for i, branch := range diagnosis.Branches {
			t.Row(fmt.Sprintf("%d. %s", i+1, branch.Finding), words(branch.Action))
		}
	}
	a := d.thesisAnswer(r.Findings)
	opening := d.open(answer{findings: a.findings, details: a.details, reach: a.reach}, r.Warnings, func(s *document.Section) {
		advise(s)
		d.verdictForest(s, &r.Study)
	})
	s := d.Section("The three factors")
	if d.onPage {
		d.factors(s, &r.Study)
	} else {
		advise(opening)
	}
	t := s.Table("interactions", "Interactions, on the Sharpe ratio", "Factors", "Neither", "The first alone", "The second alone", "Both", "If additive", "Beyond their sum", "p", "Reading")
	t.Wordy = true
	for _, x := range diagnosis.Interactions {
		t.Row(x.MechanismA+" × "+x.MechanismB, number(x.BaselineSharpe), number(x.AOnlySharpe), number(x.BOnlySharpe), number(x.CombinedSharpe),
			number(x.ExpectedIfAdditive), signed(x.InteractionEffect), probability(x.AdjustedP), words(x.Reason))
	}
	if d.onPage {
		d.lead(d.Section("Where the money went"), r.Trust)
		d.regimes(r.Regimes)
		d.ablationsBeside()
		d.overfitting(r.Selection)
	}
	if killSwitches(d.Section("Kill switches"), diagnosis.KillSwitches); d.onPage {
		d.provenance()
		d.define()
	}
	return d.Document
}
