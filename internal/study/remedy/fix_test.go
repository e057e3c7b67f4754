package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/scenarios"
)

func (w world) verify(t *testing.T, fix Fix, before, after scenarios.Config) Verification {
	t.Helper()
	var err error
	if fix.Change, err = NewChange("", before, after); err != nil {
		t.Fatal(err)
	}
	fix.Baseline, _ = w.Thesis(t.Context(), "", before)
	fix.Catalogue, fix.Suite = catalogue, cmp.Or(fix.Suite, gauntlet.Nightly)
	v, err := Verify(t.Context(), w, fix)
	if err != nil {
		t.Fatal(err)
	}
	expectJSON(t, v)
	return v
}

// failing lists the scenarios that fail with dreams, without them, and without them on the fresh seed.
func failing(before, after, afresh string) func(string, scenarios.Config) bool {
	return func(name string, c scenarios.Config) bool {
		names := before
		if !c.MortalConfig.Dreams {
			names = map[uint64]string{1: after, 2: afresh}[c.Seed]
		}
		return slices.Contains(strings.Fields(names), name)
	}
}

func TestEachVerdictOnSwitchingDreamsOff(t *testing.T) {
	dreams := func(adds float64) func(scenarios.Config) float64 { return worth(map[string]float64{"dreams": adds}) }
	// Mortals lead in learning only while they dream, or only while they do not.
	leads := func(dreaming bool) func(scenarios.Config) float64 {
		return func(c scenarios.Config) float64 {
			return map[bool]float64{true: 9}[c.MortalConfig.EconomicMortality && c.MortalConfig.Dreams == dreaming]
		}
	}
	for name, c := range map[string]struct {
		world       world
		repetitions int
		want        string
	}{
		"a better Sharpe ratio":       {world{sharpe: dreams(-3)}, 10, "pass pass pass inconclusive fix_works"},
		"a better verdict":            {world{insight: leads(false)}, 10, "pass pass pass supported fix_works"},
		"surely no loss":              {world{}, 50, "pass pass pass inconclusive fix_works"},
		"mends all":                   {world{fails: failing("basic hard", "", "")}, 10, "pass pass pass inconclusive fix_works"},
		"removes what failed":         {world{fails: failing("dreaming", "", "")}, 10, "pass pass pass inconclusive fix_works"},
		"mends one of two":            {world{fails: failing("hard harder", "harder", "")}, 10, "pass partial fail inconclusive fix_partial"},
		"shows nothing":               {world{}, 10, "pass pass pass inconclusive fix_partial"},
		"mends nothing":               {world{fails: failing("basic", "basic", "")}, 10, "fail fail fail inconclusive fix_failed"},
		"mends on one seed":           {world{fails: failing("hard", "", "hard")}, 10, "pass fail pass inconclusive fix_failed"},
		"a worse Sharpe ratio":        {world{sharpe: dreams(3)}, 10, "pass pass pass inconclusive fix_failed"},
		"a worse verdict":             {world{insight: leads(true)}, 10, "pass pass pass inconclusive fix_failed"},
		"breaks the smoke suite":      {world{sharpe: dreams(-3), fails: failing("", "basic", "basic")}, 10, "fail pass new_failures none fix_failed"},
		"breaks it on one seed":       {world{sharpe: dreams(-3), fails: failing("", "basic", "")}, 10, "fail pass new_failures inconclusive fix_has_side_effects"},
		"breaks another":              {world{fails: failing("hard", "harder", "harder")}, 10, "pass pass new_failures inconclusive fix_has_side_effects"},
		"a better ratio, less profit": {world{sharpe: dreams(-3), profit: dreams(3)}, 10, "pass pass pass inconclusive fix_has_side_effects"},
	} {
		c.world.noise = 1
		v := c.world.verify(t, Fix{}, repeated(c.repetitions), lacking(repeated(c.repetitions), "dreams"))
		full := "none"
		if v.FullValidationResult != nil {
			full = string(*v.FullValidationResult)
		}
		if got := fmt.Sprintf("%s %s %s %s %s", v.SmokeResult, v.TargetedRetestResult, v.RegressionResult, full, v.OverallVerdict); got != c.want {
			t.Errorf("%s: %s. %s", name, got, v.NextAction)
		}
	}
}

func TestTuningSkipsTheFactorialUnlessTheSuiteIsFull(t *testing.T) {
	w, tuned := world{noise: 1, fails: func(name string, _ scenarios.Config) bool { return name == "hard" }}, repeated(50)
	tuned.Model.Phages.Penalty = 0.1
	v := w.verify(t, Fix{Suite: gauntlet.Smoke, Earlier: make([]Trial, 3)}, repeated(50), tuned)
	if v.FullValidationResult != nil || v.FullValidationReason == "" || v.OverallVerdict != FixPartial || len(v.After) != 1 || v.Confirmation.DSR.Trials != 8+3+1 {
		t.Errorf("under smoke: %+v", v)
	}
	if v := w.verify(t, Fix{Suite: gauntlet.Full}, repeated(50), tuned); v.FullValidationResult == nil || v.Confirmation.DSR.Trials != 8+8 {
		t.Errorf("under full: %+v", v)
	}
}

func TestAFixWithoutATestIsNotSaidToWork(t *testing.T) {
	harmful := worth(map[string]float64{"dreams": -3})
	for repetitions, w := range map[int]world{1: {sharpe: harmful, noise: 1}, 10: {sharpe: harmful}} {
		v := w.verify(t, Fix{}, repeated(repetitions), lacking(repeated(repetitions), "dreams"))
		if sharpe := v.Confirmation.SharpeRatio; v.OverallVerdict != FixPartial || sharpe.PValue != nil || sharpe.Reason == "" {
			t.Errorf("%d repetitions: %+v", repetitions, v)
		}
	}
}

func TestADescriptionIsTakenOnlyIfItPlainlyDisablesMechanisms(t *testing.T) {
	for description, want := range map[string]string{
		"disabled stochastic mortality":               "disable_mechanism stochasticMortality",
		"  Turned off the Daimon. ":                   "disable_mechanism daimon",
		"remove Mode A appraisal":                     "disable_mechanism modelAppraisal",
		"no dreams, demurrage, and Crypt/Oracle":      "simplify_config knowledgeDemurrage cryptOracle dreams",
		"without mortality":                           "simplify_config economicMortality epistemicMortality stochasticMortality knowledgeDemurrage",
		"enabled dreams":                              "",
		"never disabled dreams":                       "",
		"disabled dreams at night":                    "",
		"disabled dreams and lowered a phage penalty": "",
		"dreams": "",
		"":       "",
	} {
		c, err := ReadChange(description, repeated(1))
		got := string(c.Type)
		for _, e := range c.Edits {
			got += " " + strings.TrimPrefix(e.Key, "mortalConfig.")
		}
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v", description, got, err)
		}
	}
	if _, err := ReadChange("disabled lethe", lacking(repeated(1), "memoryServices")); err == nil {
		t.Error("a part of what is already off was taken as a change")
	}
}
