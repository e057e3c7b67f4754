package thesis

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachTermFindsItsOwnEffect(t *testing.T) {
	// These are the arms at which each term is +1.
	plus := [7][]int{{1, 4, 5, 7}, {2, 4, 6, 7}, {3, 5, 6, 7}, {0, 3, 4, 7}, {0, 2, 5, 7}, {0, 1, 6, 7}, {1, 2, 3, 7}}
	runs := level(10)
	for i, arms := range plus {
		improve(runs, [6]float64{float64(10 + i)}, arms...)
	}
	f := Analyze(runs, standard).Factorial
	main, joint := f.MainEffects, f.Interactions
	for i, c := range []Contrast{
		main.Mortality, main.Daimon, main.MemoryServices,
		joint.MortalityXDaimon, joint.MortalityXMemory, joint.DaimonXMemory, joint.ThreeWay,
	} {
		assert.InDelta(t, 10+i, *c.Effect, 1e-9, c.Term)
		assert.True(t, c.Significant, c.Term)
		assert.False(t, f.ByMetric[1].Contrasts[i].Significant, "PnL has no %s effect", c.Term)
	}

	table := f.ByMetric[0].ANOVA
	require.Len(t, table, 9)
	assert.InDelta(t, 80*10*10/4, table[0].SS, 1e-6)
	assert.Equal(t, []int{9, 63}, []int{table[7].DF, table[8].DF})
}

func TestVerdictsAndPairsNeverDisagree(t *testing.T) {
	f := Analyze(improve(level(10), [6]float64{1, 1, 1, 1, 1, 1}, fullBardo), standard)
	pairs := f.Factorial.PairwiseComparisons
	require.Len(t, pairs, 168)
	assert.Subset(t, pairs, f.Thesis.Comparisons)
	assert.Subset(t, pairs, f.Mortality.Comparisons)
	for _, c := range pairs {
		want := 168
		if c.ConfigA == 7 && (c.ConfigB == 0 || c.ConfigB == 6) {
			want = 6
		}
		assert.Equal(t, want, c.FamilySize)
	}
}

// at follows a path of keys through JSON, taking the last element of any array.
func at(t *testing.T, value json.RawMessage, path ...string) json.RawMessage {
	for _, key := range path {
		var elements []json.RawMessage
		if json.Unmarshal(value, &elements) == nil {
			value = elements[len(elements)-1]
		}
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(value, &fields))
		require.Contains(t, fields, key)
		value = fields[key]
	}
	return value
}

func TestJSONKeepsTheNamesThatScriptsRead(t *testing.T) {
	design := standard
	design.ExperimentID = "trial"
	f := Analyze(improve(level(34), [6]float64{9, 9, 9, 9, 9, 9}, fullBardo), design)
	report, err := json.Marshal(f)
	require.NoError(t, err)
	is := func(want string, path ...string) { assert.JSONEq(t, want, string(at(t, report, path...)), path) }
	isNumber := func(path ...string) { assert.Regexp(t, `^-?\d`, string(at(t, report, path...)), path) }

	is(`"synthetic"`, "scope")
	is(`"supported"`, "thesisVerdict")
	is(`"supported"`, "mortalityVerdict")
	is(`[]`, "warnings")
	is(`[]`, "recommendations")
	is(`"trial"`, "factorial", "experimentId")
	is(`"supported"`, "factorial", "thesisVerdict")
	for key, want := range map[string]string{
		"configIndex": `7`, "name": `"Full Bardo"`, "mortality": `true`, "daimon": `true`, "memoryServices": `true`, "runs": `34`,
	} {
		is(want, "factorial", "configurations", key)
	}
	for _, metric := range []string{
		"sharpeRatio", "cumulativePnl", "novelInsightRate", "grimoireStaleRate", "epistemicFitness", "regimeAdaptationTicks",
	} {
		isNumber("factorial", "configurations", "metrics", metric, "mean")
		isNumber("factorial", "configurations", "metrics", metric, "std")
		assert.Regexp(t, `^\[[\d.]+,[\d.]+\]$`, string(at(t, report, "factorial", "configurations", "metrics", metric, "ci95")))
	}
	for key, want := range map[string]string{
		"configA": `7`, "configB": `6`, "metric": `"regimeAdaptationTicks"`, "significant": `true`, "winner": `"A"`,
	} {
		is(want, "factorial", "pairwiseComparisons", key)
	}
	isNumber("factorial", "pairwiseComparisons", "cohenD")
	isNumber("factorial", "pairwiseComparisons", "pValue")
	for _, key := range []string{"F", "p", "etaSquared"} {
		for _, term := range []string{"mortality", "daimon", "memoryServices"} {
			isNumber("factorial", "mainEffects", term, key)
		}
		for _, term := range []string{"mortalityXDaimon", "mortalityXMemory", "daimonXMemory", "threeWay"} {
			isNumber("factorial", "interactions", term, key)
		}
	}

	var reread Findings
	require.NoError(t, json.Unmarshal(report, &reread))
	reread.ExperimentID = design.ExperimentID
	assert.Equal(t, f, reread)
}
