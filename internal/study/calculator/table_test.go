package calculator

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func brought(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(content)
}

func TestPairsInATableGiveTheirTest(t *testing.T) {
	pairs := brought(t, "stats-pairs.csv")
	for _, text := range []string{pairs, "Trial 3\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n", "a", "A").Replace(pairs)} {
		got, err := calculate(t, "paired_t", text)
		require.NoError(t, err)
		var test tOutput
		require.NoError(t, json.Unmarshal([]byte(got), &test))
		assert.InEpsilonSlice(t, []float64{4.40026, 9, 0.00171973}, []float64{*test.T, *test.DF, *test.P}, 5e-6)
	}
}

func TestATableGivesWhatItsJSONGives(t *testing.T) {
	for _, c := range []struct{ name, table, json string }{
		{"welch_t", ",b,a\n0,0.7,1.9\n1,-1.6,0.8\n2,,1.1\n", `{"a": [1.9, 0.8, 1.1], "b": [0.7, -1.6]}`},
		{"return_metrics", "returns\tperiods_per_year\n1%\t365\n-2%\n3%\n", `{"returns": [0.01, -0.02, 0.03], "periods_per_year": 365}`},
		{"log_rank", "a.time,a.event,b.time,b.event\n6,TRUE,1,1\n7,FALSE,4,1\n", `{"a": {"time": [6, 7], "event": [true, false]}, "b": {"time": [1, 4], "event": [true, true]}}`},
		{"psr_dsr", "returns,trial_sharpes\n0.01,0.3\n-0.02,0.1\n0.03,\n0.01,\n", `{"returns": [0.01, -0.02, 0.03, 0.01], "trial_sharpes": [0.3, 0.1]}`},
		{"adf", "x,regression,autolag,maxlag\n3,c,AIC,\n1\n4\n1\n5\n9\n2\n6\n", `{"x": [3, 1, 4, 1, 5, 9, 2, 6], "regression": "c", "autolag": "AIC", "maxlag": null}`},
	} {
		want, err := calculate(t, c.name, c.json)
		require.NoError(t, err)
		got, err := calculate(t, c.name, c.table)
		require.NoError(t, err, c.name)
		assert.Equal(t, want, got)
	}
}

func TestAMissingOrImpossibleValueIsNamed(t *testing.T) {
	for _, c := range []struct{ name, input, cause string }{
		{"return_metrics", brought(t, "stats-nan.json"), "returns[0] is missing (NaN)"},
		{"return_metrics", brought(t, "stats-percent.json"), "returns[1] is -2.5, and no return is below -1"},
		{"pelt", `{"x": [1, 2], "penalty": -Infinity, "min_size": 1}`, `penalty is the text "-Infinity"`},
		{"paired_t", "a,b\n1,2\n,3\n4,5\n", "a is missing in line 3"},
		{"paired_t", "a,b\n1,2\n#N/A,3\n", `line 3: a "#N/A" is not a number`},
		{"paired_t", "a,b\n1,2\n1,5,3\n", "line 3 has 3 cells"},
		{"paired_t", "n,a,b\n1,1,2\n2,3,3\nTotal,4,5\n", "line 4 sums up"},
		{"paired_t", "before,after\n1,2\n", "names the columns a, b"},
		{"benjamini_hochberg", "p,q\n0.1,0.05\n0.2,0.1\n", "q is one value"},
	} {
		_, err := calculate(t, c.name, c.input)
		assert.ErrorContains(t, err, c.cause)
	}
}
