package scenarios

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func TestAnAblatedArmLacksItsMechanismAndNothingElse(t *testing.T) {
	plan, err := Ablation(DefaultConfig(), nil, "all", "daimon")
	require.NoError(t, err)
	require.Len(t, plan.arms, 12)
	assert.Equal(t, DefaultConfig().Variant("control"), plan.arms[0])
	for i, key := range plan.Ablated() {
		assert.Equal(t, []schema.Difference{{Path: "arm", A: "control", B: "no-" + key}, {Path: "mortalConfig." + key, A: "true", B: "false"}},
			schema.Differences(plan.arms[0], plan.arms[i+1]))
	}
}

func TestTwoMechanismsInAnyOrderGetAnArmWithoutBoth(t *testing.T) {
	plan, err := Ablation(DefaultConfig(), nil, "demurrage", "phages", "knowledgeDemurrage")
	require.NoError(t, err)
	assert.Equal(t, []record.Arm{"control", "no-phages", "no-knowledgeDemurrage", "no-phages-no-knowledgeDemurrage"}, plan.Arms())
	want := DefaultConfig().MortalConfig
	want.Phages, want.KnowledgeDemurrage = false, false
	assert.Equal(t, want, plan.arms[3].MortalConfig)
}

func TestAllPassesOverWhatIsAlreadyOff(t *testing.T) {
	config := DefaultConfig()
	config.MortalConfig.MemoryServices = false
	plan, err := Ablation(config, nil, "all")
	require.NoError(t, err)
	assert.Len(t, plan.Ablated(), 7)
	warnings := strings.Join(plan.Warnings(), "\n")
	assert.Contains(t, warnings, "off in every arm: cryptOracle, lethe, bloodstain.")
	assert.NotContains(t, warnings, "cannot show its effect")

	_, err = Ablation(config, nil, "lethe")
	assert.ErrorContains(t, err, "mortalConfig.memoryServices is false, so the control arm has no lethe")
	_, err = Ablation(config, nil)
	assert.ErrorContains(t, err, "nothing to ablate")
}

func TestCompareChecksEveryArm(t *testing.T) {
	config := DefaultConfig()
	config.DurationDays = 30
	first, other := config.Variant("first"), config.Variant("other")
	for name, want := range map[record.Arm]string{"3": "arms of the thesis", "a/b": "a name is", "": "a name is", "FIRST": "two arms are named"} {
		_, err := Compare(config, nil, []Variant{first, config.Variant(name)})
		assert.ErrorContains(t, err, want)
	}
	_, err := Compare(config, nil, []Variant{first})
	assert.ErrorContains(t, err, "two or more arms")

	other.BudgetPerGroupUsdc = 100
	plan, err := Compare(config, nil, []Variant{first, other})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(plan.Warnings(), "\n"), "Arm other: A budget of 100 USDC")

	other.Clades = 0
	_, err = Compare(config, nil, []Variant{first, other})
	assert.ErrorContains(t, err, "arm other: clades")

	generator, _ := market.Preset("base")
	tape := generator.Tape(1, 0, market.Days(1))
	tape.Observed &^= market.ColumnVolume
	config.Tape, other.Clades, other.StrategyTemplate = "candles.parquet", 1, "lp"
	_, err = Compare(config, tape, []Variant{first, other})
	assert.ErrorContains(t, err, "arm other: the strategy lp")
}
