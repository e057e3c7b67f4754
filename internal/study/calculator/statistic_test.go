package calculator

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// calculate returns a statistic's output as JSON, which cannot hold NaN or an infinity.
func calculate(t *testing.T, name, input string) (string, error) {
	t.Helper()
	s, err := Find(name)
	require.NoError(t, err)
	var result Result
	require.NotPanics(t, func() { result, err = s.Calculate([]byte(input)) }, "%s of %.300s", name, input)
	if err != nil {
		return "", err
	}
	output, err := json.Marshal(result)
	require.NoError(t, err, "%s of %.300s", name, input)
	return string(output), nil
}

func list(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

func TestExamplesGiveOneResultHoweverTheyAreSaved(t *testing.T) {
	for _, s := range All() {
		require.NotEmpty(t, s.Examples, s.Name)
		for _, example := range s.Examples {
			want, err := calculate(t, s.Name, example)
			require.NoError(t, err, s.Name)
			windows := strings.ReplaceAll(example, ", ", ",\r\n") + "\r\n"
			saved := []string{windows, "\ufeff" + example}
			for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
				text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
				require.NoError(t, err)
				saved = append(saved, text)
			}
			for _, text := range saved {
				got, err := calculate(t, s.Name, text)
				require.NoError(t, err, s.Name)
				assert.Equal(t, want, got, s.Name)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ name, input, cause string }{
		{"paired_t", `{"a": [1, 2]}`, "the input is missing b"},
		{"paired_t", `{"a": [1, null], "b": [1, 2]}`, "a[1] is null, and must be a number"},
		{"paired_t", `{"a": [1, "2"], "b": [1, 2]}`, `a[1] is the text "2", and must be a number`},
		{"paired_t", `{"a": 1, "b": [1, 2]}`, "a is 1, and must be a list"},
		{"paired_t", `{"a": [1, 2], "a": [1, 2]}`, "a is given twice"},
		{"paired_t", `{"a": [1e999]}`, "a[0] is 1e999, and must be within ±1e+100"},
		{"paired_t", "{\n\"a\": [x]}", "not valid JSON at line 2, column 7"},
		{"paired_t", `{"a": [1, 2], "b": [1, 3]} {}`, "after top-level value"},
		{"paired_t", `[1, 2]`, "the input is a list, and must be an object"},
		{"paired_t", strings.Repeat(" ", MaxBytes+1), "larger than 16 MiB"},
		{"pelt", `{"x": [1], "penalti": 1}`, "did you mean penalty?"},
		{"pelt", `{"min_size": 1.5}`, "min_size is 1.5, and must be a whole number"},
		{"pelt", `{"x": [1, 1, 1, 5], "penalty": null, "min_size": 1}`, "give a penalty"},
		{"pelt", `{"x": ` + list("1", 50_001) + `}`, "x has more than 50000 values"},
		{"adf", `{"autolag": true}`, `autolag is true, and must be "AIC" or null`},
		{"adf", `{"maxlag": 101}`, "must be at most 100"},
		{"adf", `{"x": [1, 3, 2, 5, 4, 4], "regression": "c", "autolag": null, "maxlag": 2}`, "a lag of at most 1"},
		{"granger", `{"cause": [1], "effect": [1, 2], "lag": 1}`, "lengths differ"},
		{"log_rank", `{"a": {"time": [1]}}`, "a is missing event"},
		{"log_rank", `{"b": {"event": [1]}}`, "b.event[0] is 1, and must be true or false"},
		{"kaplan_meier", `{"time": [1, 2], "event": [true]}`, "time has 2 and event 1"},
		{"kaplan_meier", `{"time": [-1], "event": [true]}`, "a time is negative"},
		{"anova_2x2x2", `{"a": [0], "b": [-1], "c": [0], "block": [0], "y": [1]}`, "b[0] is -1, and must be 0 or 1"},
		{"anova_2x2x2", `{"a": [0], "b": [], "c": [0], "block": [0], "y": [1]}`, "lengths differ"},
		{"benjamini_hochberg", `{"p": [0.1], "q": 5}`, "q outside (0, 1)"},
		{"pbo", `{"metric": "sharp"}`, "did you mean sharpe?"},
		{"pbo", `{"returns": [[1, 2], [1]], "partitions": 2, "metric": "pnl"}`, "returns[1] has 1"},
		{"pbo", `{"returns": [[1, 2], [-3, 1]], "partitions": 2, "metric": "gt_score"}`, "below -1"},
		{"pbo", `{"returns": ` + list("[1, 2]", 40) + `, "partitions": 40, "metric": "pnl"}`, "from 2 to 20"},
		{"pbo", `{"returns": ` + list(list("1", 82), 20) + `, "partitions": 20, "metric": "pnl"}`, "at most 81 columns"},
		{"psr_dsr", `{"returns": [1, 2]}`, "missing trial_sharpes"},
		{"psr_dsr", `{"sharpe": 0.1, "observations": 9, "skew": 0, "kurtosis": 0, "trials": 1, "trial_variance": 0}`, "not excess"},
	} {
		_, err := calculate(t, c.name, c.input)
		assert.ErrorContains(t, err, c.cause)
	}
}

func TestUndefinedResultsAreNull(t *testing.T) {
	for _, c := range []struct{ name, input, want string }{
		{"psr_dsr", `{"returns": [0.1, 0.1, 0.1], "trial_sharpes": [0.2]}`,
			`{"sharpe":null,"observations":3,"skew":null,"kurtosis":null,"trials":1,"trial_variance":null,"sr0":0,"z":null,"dsr":null,"psr":null}`},
		{"adf", `{"x": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], "regression": "c", "autolag": "AIC", "maxlag": null}`, `"statistic":null,"p":null`},
		{"adf", `{"x": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9], "regression": "ct", "autolag": "AIC", "maxlag": null}`, `"statistic":null,"p":null`},
		{"granger", `{"cause": [3, 1, 4, 1, 5, 9], "effect": [3, 1, 4, 1, 5, 9], "lag": 1.0}`, `"F":null,"p":null`},
		{"granger", `{"cause": [3, 1, 4, 1, 5, 9], "effect": [0, 3, 1, 4, 1, 5], "lag": 1}`, `"F":null,"p":null`},
	} {
		got, err := calculate(t, c.name, c.input)
		require.NoError(t, err)
		assert.Contains(t, got, c.want)
	}
}

func TestExtremeNumbersGiveAResultOrARefusal(t *testing.T) {
	extremes := strings.Fields("0 1 -1 2 0.5 1e-17 1e-160 1e-300 5e-324 0.9999999999999999 1e7 1e15 -1e15 1e100 -1e100")
	number := regexp.MustCompile(`-?\b\d[\d.]*`)
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range All() {
		results := 0
		for range 300 {
			share := random.Float64()
			input := number.ReplaceAllStringFunc(s.Examples[random.IntN(len(s.Examples))], func(original string) string {
				if random.Float64() > share*share {
					return original
				}
				return extremes[random.IntN(len(extremes))]
			})
			if _, err := calculate(t, s.Name, input); err == nil {
				results++
			}
		}
		assert.Positive(t, results, s.Name)
	}
}
