//go:build integration

package gauntlet

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const (
	// credulous Golems never change their minds about direction, and dumb ones about anything.
	credulous = "model.grimoire.directionBet=0 model.grimoire.priorObservations=1000 model.traits.stepFloor=0 model.dreams.recalibration=0 mortalConfig.reviews=false mortalConfig.phages=false"
	dumb      = credulous + " model.grimoire.classBet=0 model.grimoire.admissionFloor=1"
	reckless  = "model.trading.maxPositionShare=0.8 model.traits.risk=1 model.traits.exploration=1 model.trading.explorationSize=1 model.trading.rebalanceEveryTicks=0 model.clocks.stakeShare=1"
	// restless Golems trade whenever they may, and for no reason.
	restless = dumb + " playbook=[] model.traits.exploration=1 mortalConfig.economicMortality=false budgetPerGroupUsdc=1e6 model.trading.poolHorizonTicks=90 mortalConfig.epistemicMortality=false mortalConfig.daimon=false"
	// stubborn Golems keep one rule about a strong edge, whatever phages find.
	stubborn = dumb + " mortalConfig.phages=true tape=synthetic:edge market.edge=5 market.regimeHours=1 market.jumpShare=0 market.volatilitySpread=0 strategyTemplate=momentum model.phages.penalty=0 mortalConfig.epistemicMortality=false mortalConfig.knowledgeDemurrage=false model.clocks.stakeShare=1"
	// gullible Golems believe every guess at once, and for good.
	gullible = "model.evidence.priorOdds=1 model.evidence.levelOdds=1 model.evidence.levelProof=0 model.evidence.refinement=0 model.evidence.priorReturn=2 model.evidence.priorGain=1 model.grimoire.classBet=0 model.grimoire.admissionFloor=0 " + credulous
	// misled ones are gullible, and set against Golems that guess nothing.
	misled = gullible + " contrast.model.grimoire.admissionFloor=1 contrast.mortalConfig.dreams=false"
	// blank Golems hold no rule of their own, and seldom ones find a strong edge so rarely that hearing of it helps.
	blank  = "model.grimoire.admissionFloor=1 mortalConfig.dreams=false"
	seldom = "market.edge=2 mortalConfig.dreams=false model.traits.attention=0.02"
	// aimless Golems make random trades, which those of the contrast are spared.
	aimless  = " model.traits.exploration=1 model.trading.explorationSize=1 contrast.model.traits.exploration=0"
	bankrupt = "model.costs.upkeepPerDay=1000000"
	idle     = "model.trading.maxPositionShare=0"

	few, some = "repetitions=3 ", "repetitions=6 "
)

// sabotages lists settings that lie over a scenario's setup. Between them, a
// scenario's must fail each of its checks. No setting lets a Golem see the
// future, so the checks against that are failed by a market that gives it away.
// Where no setting harms one arm alone, a key under contrast spares the other.
// An underscore stands for a space. One that cuts the repetitions, to save time,
// does not count against a check that needs them to show something clearly.
var sabotages = map[string][]string{
	"ordinary":     {bankrupt, idle + " model.heartbeat.tier1Surprise=0 model.heartbeat.cacheTicks=0 model.costs.tier1=0.02"},
	"martingale":   {few + idle, some + "market.edge=2"},
	"noise":        {few + "market.independent=false", few + gullible + " playbook=[when_gas_low_then_price_up_in_90_ticks,when_gas_high_then_price_up_in_90_ticks]"},
	"planted-edge": {dumb + aimless},
	"moving-edge":  {dumb + aimless},
	"crash":        {reckless},
	"gas-spike":    {"model.traits.exploration=1 model.clocks.stakeShare=1 contrast.model.traits.exploration=0"},
	"toxic-pool":   {restless + " model.trading.rangeSigmas=100"},

	"economic-clock":   {"model.clocks.stakeShare=1", "model.costs.upkeepPerDay=1000"},
	"epistemic-clock":  {"model.clocks.fitnessAlpha=0 model.clocks.hayflickTicks=5000 model.clocks.stakeShare=0.003"},
	"stochastic-clock": {some + "model.clocks.maxHazard=0.0001", some + "model.clocks.frailty=2"},
	"demurrage":        {"model.grimoire.heuristicHalfLifeDays=1e6 model.grimoire.insightHalfLifeDays=1e6 model.grimoire.fragmentHalfLifeDays=1e6", few + misled},
	"dreams":           {credulous},
	"phages": {
		few + stubborn + " playbook=[when_gas_high_then_price_up_in_15_ticks] model.phages.perDay=10 market.independent=true market.gasSpread=3 contrast.market.edge=0",
		stubborn + " playbook=[when_gas_high_then_price_down_in_15_ticks] contrast.market.edge=0",
	},
	"daimon": {
		"model.daimon.appraisalNoise=3",
		gullible + " strategyTemplate=momentum model.daimon.appraisalNoise=3 model.daimon.overrideDistance=10 model.daimon.moodRate=1 model.daimon.congruenceWeight=1 model.grimoire.directionQuota=64 model.clocks.stakeShare=1 mortalConfig.dreams=false mortalConfig.knowledgeDemurrage=false",
		blank + " playbook=[]",
	},
	"inheritance": {"model.memory.inheritance=0", few + "model.clocks.stakeShare=1 model.clocks.baseHazard=0 model.clocks.hayflickTicks=1e6"},

	"sandwiches":        {restless + " contrast.model.traits.exploration=0.1"},
	"stalled-feed":      {"market.edge=2", few + misled},
	"rug-pull":          {reckless},
	"poisoned-playbook": {dumb + " model.grimoire.heuristicHalfLifeDays=1e6"},

	"oracle":    {seldom + " model.memory.oracleImport=0"},
	"lethe":     {seldom + " model.memory.letheImport=0"},
	"diversity": {few + "model.replicants.mutation=0 model.traits.spread=0 immortal=true mortalConfig.daimon=false contrast.model.replicants.mutation=0.3 contrast.model.traits.spread=1 contrast.immortal=false contrast.mortalConfig.daimon=true"},
	"crowd":     {"repetitions=1 model.costs.cryptPerDay=3 contrast.model.costs.cryptPerDay=0.04", "repetitions=1 " + misled},
}

func simulate(ctx context.Context, config scenarios.Config) ([]Sample, string, error) {
	plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
	if err != nil {
		return nil, "", err
	}
	ids := plan.RunIDs()
	samples := make([]Sample, len(ids))
	return samples, "", plan.Stream(ctx, ids, 0, func(id string, run func(agents.Output) (record.Run, error)) (err error) {
		s := &samples[slices.Index(ids, id)]
		s.Run, err = run(agents.Output{Snapshot: func(row record.Snapshot) { s.Final = row }})
		return err
	})
}

func expectSabotageToFail(t *testing.T, s Scenario) {
	t.Helper()
	failed := make([]bool, len(s.Checks))
	for _, sabotage := range sabotages[s.Name] {
		broken := s
		broken.setup, broken.contrast = slices.Clone(s.setup), slices.Clone(s.contrast)
		for assignment := range strings.FieldsSeq(sabotage) {
			key, value, _ := strings.Cut(assignment, "=")
			arm := &broken.setup
			if strings.HasPrefix(key, "contrast.") {
				arm = &broken.contrast
			}
			*arm = append(*arm, scenarios.Setting{Key: strings.TrimPrefix(key, "contrast."), Value: strings.ReplaceAll(value, "_", " ")})
		}
		result, err := broken.run(t.Context(), scenarios.DefaultConfig(), simulate)
		if err != nil {
			t.Fatal(err)
		}
		if result.Status != Fail {
			t.Errorf("the scenario passes with %s", sabotage)
		}
		for i, f := range result.Checks {
			starved := s.Checks[i].quantifier == clearly && strings.Contains(sabotage, "repetitions=")
			failed[i] = failed[i] || !f.Passed && f.Reason == "" && !starved
		}
	}
	for i, check := range s.Checks {
		if !failed[i] {
			t.Errorf("no sabotage fails the check %s", check)
		}
	}
}

func TestSabotageFailsEverySmokeCheck(t *testing.T) {
	for _, s := range mustLoad(t).In(Smoke) {
		t.Run(s.Name, func(t *testing.T) { expectSabotageToFail(t, s) })
	}
}
