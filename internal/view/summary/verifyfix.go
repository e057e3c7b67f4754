package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
)

var outcomeWords = map[remedy.Outcome]string{
	remedy.FixWorks:          "The fix works",
	remedy.FixPartial:        "The fix is not shown to work in full",
	remedy.FixFailed:         "The fix failed",
	remedy.FixHasSideEffects: "The fix has side effects",
}

// Verification prints the verdict on a fix, and its four steps.
func Verification(w io.Writer, v remedy.Verification) error {
	var p page
	p.paragraph("%s. %s", outcomeWords[v.OverallVerdict], v.NextAction)
	if v.ReadFromDescription {
		p.paragraph("With no --set or --config, the description %q was taken as this change:", v.Description)
	} else {
		p.paragraph("The change: %s", v.Description)
	}
	for _, e := range v.Edits {
		p.bullet(fmt.Sprintf("%s, from %s to %s", e.Key, e.Before, e.After))
	}

	p.paragraph("The four steps")
	step := func(n int, name string, result remedy.Step, detail string) {
		p.wrap(fmt.Sprintf("  %d. ", n), "     ", fmt.Sprintf("%s: %s. %s", name, strings.ReplaceAll(string(result), "_", " "), detail))
	}
	step(1, "Smoke suite", v.SmokeResult, "")
	retest := listed("Mended", v.Mended) + listed("No longer applicable", v.Removed) + listed("Still failing", v.Unmended)
	if retest == "" {
		retest = "None had failed, so there was nothing to retest."
	}
	step(2, "Scenarios that failed before", v.TargetedRetestResult, retest)
	step(3, fmt.Sprintf("Regressions in the %s suite", v.Suite), v.RegressionResult, scenarioTally(v.After)+". "+
		listed("Newly failing", v.Broken)+listed("Newly failing, but not on a fresh seed", v.Unsteady))
	if f := v.FullValidation; f == nil {
		step(4, "The 2×2×2 experiment", "not run", "That is because "+v.FullValidationReason+".")
	} else {
		step(4, "The 2×2×2 experiment", remedy.Step(f.After.ThesisVerdict), fmt.Sprintf(
			"Without the change it is %s on the same markets, and the baseline recorded %s. Mortality alone is %s with the change, and %s without.",
			spoken(f.Before.ThesisVerdict), spoken(f.Recorded.ThesisVerdict), spoken(f.After.MortalityVerdict), spoken(f.Before.MortalityVerdict)))
	}
	for _, s := range v.After {
		if s.Status == gauntlet.Fail {
			p.failure(s)
		}
	}

	if c := v.Confirmation; c != nil {
		p.paragraph("%s", c.Note)
		rows := pairedHeading("After", "Before")
		rows = append(rows, pairedRow(Labels[thesis.SharpeRatio], c.SharpeRatio.ArmMean, c.SharpeRatio.ControlMean, c.SharpeRatio.Effect))
		rows = append(rows, pairedRow(Labels[thesis.CumulativePnl], c.CumulativePnl.ArmMean, c.CumulativePnl.ControlMean, c.CumulativePnl.Effect))
		p.table(pairedAlign, rows)
		p.note(fmt.Sprintf("After the change, the deflated Sharpe ratio is %s, counting the %d variants tried; above 0.95 is significant.",
			Probability(c.DSR.DSR), c.DSR.Trials))
	}
	return p.flush(w)
}

func spoken(v thesis.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

func listed(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return label + ": " + strings.Join(names, ", ") + ". "
}
