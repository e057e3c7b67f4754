package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/internal/view/document"
)

var outcomeWords = map[remedy.Outcome]string{
	remedy.FixWorks:          "The fix works",
	remedy.FixPartial:        "The fix is not shown to work in full",
	remedy.FixFailed:         "The fix failed",
	remedy.FixHasSideEffects: "The fix has side effects",
}

// Verification tells the verdict on a fix, and its four steps.
func Verification(v remedy.Verification) *document.Document {
	d, s := untitled("%s. %s", outcomeWords[v.OverallVerdict], v.NextAction)
	if v.ReadFromDescription {
		s.Say("With no --set or --config, the description %q was taken as this change:", v.Description)
	} else {
		s.Say("The change: %s", v.Description)
	}
	for _, e := range v.Edits {
		s.List([]string{fmt.Sprintf("%s, from %s to %s", e.Key, e.Before, e.After)})
	}

	t := s.Table("steps", "The four steps", "Step", "Detail")
	t.Wordy = true
	step := func(name string, result remedy.Step, detail string) {
		t.Row(fmt.Sprintf("%d. %s: %s.", len(t.Rows)+1, name, spaced(result)), words(detail))
	}
	step("Smoke suite", v.SmokeResult, "")
	step("Scenarios that failed before", v.TargetedRetestResult, cmp.Or(
		roll("Mended", v.Mended)+roll("No longer applicable", v.Removed)+roll("Still failing", v.Unmended), "None had failed, so there was nothing to retest."))
	step(fmt.Sprintf("Regressions in the %s suite", v.Suite), v.RegressionResult,
		scenarioTally(v.After)+". "+roll("Newly failing", v.Broken)+roll("Newly failing, but not on a fresh seed", v.Unsteady))
	if f := v.FullValidation; f == nil {
		step("The 2×2×2 experiment", "not run", "That is because "+v.FullValidationReason+".")
	} else {
		step("The 2×2×2 experiment", remedy.Step(f.After.ThesisVerdict), fmt.Sprintf(
			"Without the change it is %s on the same markets, and the baseline recorded %s. Mortality alone is %s with the change, and %s without. "+
				"Those are tallies; the money verdict on the thesis is %s with it, and %s without.",
			spaced(f.Before.ThesisVerdict), spaced(f.Recorded.ThesisVerdict), spaced(f.After.MortalityVerdict), spaced(f.Before.MortalityVerdict),
			f.After.ThesisMoneyVerdict, f.Before.ThesisMoneyVerdict))
	}
	failures(s, v.After)

	if c := v.Confirmation; c != nil {
		t = s.Table("confirmation", c.Note, "Measure", "After", "Before")
		t.Note = fmt.Sprintf("After the change, the deflated Sharpe ratio is %s, counting the %d variants tried; above 0.95 is significant.", probability(c.DSR.DSR), c.DSR.Trials)
		pairing{measures: []paired{matched(c.SharpeRatio), matched(c.CumulativePnl)}}.fill(t)
	}
	return d
}

func roll(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return label + ": " + strings.Join(names, ", ") + ". "
}
