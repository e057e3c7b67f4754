package gauntlet

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/scenarios"
)

func mustLoad(t *testing.T) Catalogue {
	t.Helper()
	c, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSmokeDrawsOnEveryFamily(t *testing.T) {
	count := func(c Catalogue) map[string]int {
		sizes := map[string]int{}
		for _, s := range c {
			sizes[s.Family]++
		}
		return sizes
	}
	all := mustLoad(t)
	if got := count(all.In(Nightly)); !maps.Equal(got, map[string]int{"markets": 8, "mechanisms": 8, "adversarial": 4, "multi-agent": 4}) {
		t.Errorf("nightly has %v", got)
	}
	if got := count(all.In(Smoke)); len(got) != 4 {
		t.Errorf("smoke has %v", got)
	}
}

func TestAFaultInAScenarioNamesItsLine(t *testing.T) {
	const sound = "criterion: It holds.\nchecks: [every trades > 0]\n"
	for text, want := range map[string]string{
		"":                                                       "s.yaml:1: a scenario needs a criterion",
		"criterion: It holds.\nchecks: []":                       "s.yaml:2: a scenario needs a list of checks",
		sound + "suite: weekly":                                  "s.yaml:3: suite is",
		sound + "needs:\n- dreams\n- fages":                      `s.yaml:5: the mechanism is "fages"`,
		sound + "durationDays: 3":                                "s.yaml:3: unknown key \"durationDays\"; the nearest valid name is setup.durationDays",
		sound + "setup:\n  market: {crash: 2}":                   "s.yaml:4: setup.market.crash is 2",
		sound + "setup:\n  tape: synthetic:x":                    "s.yaml:4: the synthetic market is",
		sound + "contrast: {repetitions: 3}":                     "s.yaml:3: the contrast is paired",
		sound + "setup: {mirageConfig: {anvilPort: 1}}":          "s.yaml:3: a scenario fetches no tape",
		"criterion: x\nchecks:\n- trades > 0":                    "s.yaml:3: cannot read the check",
		"criterion: x\nchecks:\n- mean trade > 0":                `s.yaml:3: there is no figure "trade"; the nearest is trades`,
		"criterion: x\nchecks:\n- mean gasCost / dreamYield > 0": "the nearest is final.dreamYield",
		"criterion: x\nchecks:\n- mean trades > NaN":             `s.yaml:3: the bound is "NaN"`,
		"criterion: x\nchecks:\n- mean trades > contrast":        "s.yaml:3: the check is against the contrast",
		"criterion: x\nchecks:\n- clearly trades = 1":            "s.yaml:3: an interval cannot show",
	} {
		s, err := parse("s", "s.yaml", []byte(text))
		if err == nil {
			_, err = s.arms(scenarios.DefaultConfig())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestAScenarioLiesOverTheSubjectsGolems(t *testing.T) {
	s, err := parse("s", "s.yaml", []byte(`
criterion: x
checks: [mean trades > contrast]
setup:
  tape: synthetic:crash
  playbook: null
  market: {volatility: 0}
  model: {phages: {perDay: 2}}
contrast:
  mortalConfig: {dreams: no}
  agentSeed: 18446744073709551615
`))
	if err != nil {
		t.Fatal(err)
	}
	subject := scenarios.DefaultConfig()
	subject.Seed, subject.Clades, subject.Tape, subject.Playbook = 9, 50, "eth.parquet", []string{"when gas high then exit guard"}
	subject.Model.Phages.PerDay, subject.Model.Phages.Penalty = 7, 0.5
	arms, err := s.arms(subject)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range arms {
		if c.Seed != 9 || c.Clades != 1 || c.Playbook != nil || c.Market.Crash != 0.25 || c.Market.Volatility != 0 ||
			c.Model.Phages.PerDay != 2 || c.Model.Phages.Penalty != 0.5 || c.MortalConfig.Dreams != (i == 0) {
			t.Errorf("arm %d is %+v", i, c)
		}
	}
	if seed := arms[1].AgentSeed; arms[0].AgentSeed != nil || *seed != 1<<64-1 {
		t.Errorf("the contrast's agentSeed is %d", *seed)
	}
	if got := Unseen(scenarios.DefaultConfig(), subject); !slices.Equal(got, []string{"clades", "tape"}) {
		t.Errorf("the unseen keys are %v", got)
	}
}

func TestAScenarioDoesNotApplyWithoutItsMechanism(t *testing.T) {
	full, static := agents.AllMechanisms(), agents.AllMechanisms()
	static.Learning = false
	for name, m := range map[string]agents.Mechanisms{
		"daimon": full.WithoutDaimon(), "lethe": full.WithoutMemory(), "inheritance": full.WithoutMortality(), "oracle": static, "dreams": static,
	} {
		subject := scenarios.DefaultConfig()
		subject.MortalConfig = m
		c, _ := mustLoad(t).Named(name)
		results, err := c.Run(t.Context(), subject, nil)
		if err != nil || results[0].Status != NotApplicable || results[0].Reason == "" || !results.Passed() {
			t.Errorf("%s: %+v, %v", name, results, err)
		}
	}
}
