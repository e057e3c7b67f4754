package remedy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Fix is a change to verify, and what it is set against.
type Fix struct {
	Change   Change
	Baseline Experiment
	// Tape is the whole of the baseline's tape file, or nil.
	Tape *market.Tape
	// Catalogue holds every scenario, and Suite chooses among them.
	Catalogue gauntlet.Catalogue
	Suite     gauntlet.Suite
	// Earlier are the variants of other fixes that were tried on this baseline.
	Earlier []Trial
	// Repetitions are the confirmation's; 0 stands for the baseline's.
	Repetitions int
}

// Verification is verify-fix.json.
type Verification struct {
	Change
	SmokeResult          Step `json:"smokeResult"`
	TargetedRetestResult Step `json:"targetedRetestResult"`
	// RegressionResult is Fail when scenarios fail, and each of them failed before too.
	RegressionResult Step `json:"regressionResult"`
	// FullValidationResult is the thesis verdict after the change. If it is nil, FullValidationReason says why.
	FullValidationResult *thesis.Verdict `json:"fullValidationResult"`
	FullValidationReason string          `json:"fullValidationReason,omitempty"`
	OverallVerdict       Outcome         `json:"overallVerdict"`
	NextAction           string          `json:"nextAction"`

	Suite gauntlet.Suite `json:"suite"`
	// Of the scenarios that fail only after the change, the Broken fail on a fresh
	// seed too, and the Unsteady do not. Of those that failed before it, the Mended
	// pass on both seeds, the Removed no longer apply, and the rest are Unmended.
	Broken   []string `json:"broken"`
	Unsteady []string `json:"unsteady"`
	Mended   []string `json:"mended"`
	Removed  []string `json:"removed"`
	Unmended []string `json:"unmended"`
	// Before and After are on the baseline's seed.
	Before gauntlet.Results `json:"before"`
	After  gauntlet.Results `json:"after"`
	// Confirmation is nil, like FullValidation, when the change broke the smoke suite.
	Confirmation   *FixConfirmation `json:"confirmation"`
	FullValidation *Validation      `json:"fullValidation"`
	// Trials are the variants that this change added.
	Trials   []Trial  `json:"trials"`
	Warnings []string `json:"warnings"`

	brokeSmoke []string
}

// FixConfirmation is Full Bardo after the change less Full Bardo before it.
type FixConfirmation struct {
	Freshness
	Folder string `json:"folder"`
	Gap
	DSR thesis.Deflation `json:"dsr"`
}

// Validation is the 2×2×2 experiment before and after the change, both on the
// confirmation's markets, beside the verdict that the baseline recorded.
type Validation struct {
	Recorded gauntlet.Factorial `json:"recorded"`
	Before   gauntlet.Factorial `json:"before"`
	After    gauntlet.Factorial `json:"after"`

	betweenLosers bool
}

const (
	beforeArm record.Arm = "before"
	afterArm  record.Arm = "after"
)

// Verify takes a fix through the four steps, and confirms its effect afresh.
func Verify(ctx context.Context, lab Lab, fix Fix) (Verification, error) {
	v := Verification{Change: fix.Change, Suite: fix.Suite, Trials: []Trial{{Name: afterArm}}, Warnings: []string{}}
	before, freshness := fresh(fix.Tape, fix.Baseline)
	before.Repetitions = cmp.Or(fix.Repetitions, before.Repetitions)
	if keys := gauntlet.Unseen(before, fix.Change.on(before)); len(keys) > 0 {
		v.Warnings = append(v.Warnings, fmt.Sprintf("Scenarios set their own population and money, so only the confirmation sees the change in %s.", strings.Join(keys, ", ")))
	}
	if err := v.runScenarios(ctx, lab, fix, fix.Change.on(before)); err != nil {
		return v, err
	}
	if len(v.brokeSmoke) > 0 {
		v.FullValidationReason = "the change broke the smoke suite"
	} else if err := v.confirm(ctx, lab, fix, before, freshness); err != nil {
		return v, err
	}
	v.OverallVerdict, v.NextAction = v.conclude()
	return v, nil
}

// confirm measures the change on fresh runs, and takes the fourth step if it is due.
func (v *Verification) confirm(ctx context.Context, lab Lab, fix Fix, before scenarios.Config, freshness Freshness) error {
	after, shared := fix.Change.on(before), before
	shared.ExperimentID = "confirmation"
	e, err := lab.Compare(ctx, "the confirmation", shared, []scenarios.Variant{before.Variant(beforeArm), after.Variant(afterArm)})
	if err != nil {
		return err
	}
	gaps, warnings := e.gaps(beforeArm, afterArm)
	v.Trials, v.Warnings = e.trials(afterArm), append(v.Warnings, warnings...)

	if v.Type == TuneParameter && fix.Suite != gauntlet.Full {
		v.FullValidationReason = "the change switches no mechanism off; --suite full runs it all the same"
	} else {
		was, err := lab.Thesis(ctx, "the 2×2×2 experiment before the change", before)
		if err != nil {
			return err
		}
		is, err := lab.Thesis(ctx, "the 2×2×2 experiment after the change", after)
		if err != nil {
			return err
		}
		v.FullValidation = &Validation{fix.Baseline.Verdicts(), was.Verdicts(), is.Verdicts(), was.betweenLosers() || is.betweenLosers()}
		v.FullValidationResult, v.Trials = &v.FullValidation.After.ThesisVerdict, is.trials(factorialArms...)
	}
	tried := slices.Concat(fix.Baseline.trials(factorialArms...), fix.Earlier, v.Trials)
	v.Confirmation = &FixConfirmation{freshness, e.Folder, *gaps[afterArm], e.deflate(afterArm, tried)}
	return nil
}

// Verdicts judges a 2×2×2 experiment.
func (e Experiment) Verdicts() gauntlet.Factorial {
	found := thesis.Analyze(e.Runs, e.Design)
	return gauntlet.Factorial{
		Folder: e.Folder, ThesisMoneyVerdict: found.Money.Thesis.Verdict, MortalityMoneyVerdict: found.Money.Mortality.Verdict,
		ThesisVerdict: found.ThesisVerdict, MortalityVerdict: found.MortalityVerdict,
	}
}

func (e Experiment) betweenLosers() bool {
	return thesis.Compare(e.Runs, e.Design, factorialArms[scenarios.Baseline], factorialArms[scenarios.FullBardo]).Comparisons[0].JudgedOn == thesis.CumulativePnl
}
