package remedy

import (
	"context"
	"slices"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/scenarios"
)

// Step is how a step of the verification ended.
type Step string

// Partial is for the targeted retest alone, and NewFailures for the regression check.
const (
	Pass        Step = "pass"
	Fail        Step = "fail"
	Partial     Step = "partial"
	NewFailures Step = "new_failures"
)

// runScenarios takes the first three steps. The changed configuration on a fresh seed is for the retest.
func (v *Verification) runScenarios(ctx context.Context, lab Lab, fix Fix, afresh scenarios.Config) (err error) {
	catalogue, config := fix.Catalogue.In(fix.Suite), fix.Baseline.Config
	if v.Before, err = lab.Scenarios(ctx, "the scenarios before the change", catalogue, config); err != nil {
		return err
	}
	if v.After, err = lab.Scenarios(ctx, "the scenarios after the change", catalogue, fix.Change.on(config)); err != nil {
		return err
	}
	failedBefore, smoke := v.Before.With(gauntlet.Fail), catalogue.In(gauntlet.Smoke).Names()
	// Among so many scenarios, some end differently by chance alone.
	hopeful, suspect := common(failedBefore, v.After.With(gauntlet.Pass)), newFailures(v.Before, v.After)
	var retested gauntlet.Results
	if turned := slices.Concat(hopeful, suspect); len(turned) > 0 {
		if catalogue, err = catalogue.Named(turned...); err != nil {
			return err
		}
		if retested, err = lab.Scenarios(ctx, "the scenarios that ended differently, on a fresh seed", catalogue, afresh); err != nil {
			return err
		}
	}
	v.Broken, v.Unsteady = common(suspect, retested.With(gauntlet.Fail)), common(suspect, retested.With(gauntlet.Pass))
	v.Mended, v.Removed = common(hopeful, retested.With(gauntlet.Pass)), common(failedBefore, v.After.With(gauntlet.NotApplicable))
	v.Unmended = common(failedBefore, append(v.After.With(gauntlet.Fail), retested.With(gauntlet.Fail)...))
	v.brokeSmoke = common(v.Broken, smoke)

	v.SmokeResult, v.TargetedRetestResult, v.RegressionResult = Pass, Pass, Pass
	if len(common(v.After.With(gauntlet.Fail), smoke)) > 0 {
		v.SmokeResult = Fail
	}
	switch left := len(v.Unmended); {
	case left > 0 && left == len(failedBefore):
		v.TargetedRetestResult = Fail
	case left > 0:
		v.TargetedRetestResult = Partial
	}
	if len(suspect) > 0 {
		v.RegressionResult = NewFailures
	} else if !v.After.Passed() {
		v.RegressionResult = Fail
	}
	return nil
}

func common(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return !slices.Contains(b, name) })
}
