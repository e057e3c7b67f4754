package analysis

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/vectortest"
)

// eachVector runs every case of a file in testdata, whose header names the library
// that computed the expected values. Compute maps a case's input to a value that
// marshals in the shape of its expected output.
func eachVector[Input, Output any](t *testing.T, name string, compute func(Input) (Output, error)) {
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	require.NoError(t, err)
	var file struct {
		Tolerance vectortest.Tolerance
		Cases     []struct {
			Name     string
			Input    Input
			Expected map[string]any
		}
	}
	require.NoError(t, json.Unmarshal(data, &file))
	require.NotEmpty(t, file.Cases)

	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			output, err := compute(c.Input)
			if message, ok := c.Expected["error"].(string); ok {
				require.EqualError(t, err, message)
				return
			}
			require.NoError(t, err)
			encoded, err := json.Marshal(output)
			require.NoError(t, err)
			var got any
			require.NoError(t, json.Unmarshal(encoded, &got))
			file.Tolerance.Contains(t, c.Expected, got)
		})
	}
}

// object is a JSON object under construction.
type object = map[string]any

type twoSamples struct{ A, B []float64 }

func TestReturnMetricsMatchNumPy(t *testing.T) {
	type input struct {
		Returns        []float64
		PeriodsPerYear float64 `json:"periods_per_year"`
	}
	eachVector(t, "return_metrics", func(in input) (object, error) {
		p, err := ReturnMetrics(in.Returns, in.PeriodsPerYear)
		return object{
			"sharpe": p.Sharpe, "sharpe_annual": p.AnnualSharpe, "sortino": p.Sortino,
			"max_drawdown": p.MaxDrawdown, "total_return": p.TotalReturn,
		}, err
	})
}

func TestQuantilesMatchNumPy(t *testing.T) {
	eachVector(t, "quantiles", func(in struct{ X, Probs []float64 }) (object, error) {
		q, err := Quantiles(in.X, in.Probs)
		return object{"quantiles": q}, err
	})
}

func TestTTestsMatchSciPy(t *testing.T) {
	for name, test := range map[string]func(a, b []float64) (TTest, error){"paired_t": PairedT, "welch_t": WelchT} {
		t.Run(name, func(t *testing.T) {
			eachVector(t, name, func(in twoSamples) (object, error) {
				r, err := test(in.A, in.B)
				return object{"mean_diff": r.Mean, "t": r.T, "df": r.DF, "p": r.P, "ci95": r.CI95}, err
			})
		})
	}
}

func TestEffectSizesMatchSciPy(t *testing.T) {
	for name, size := range map[string]func(a, b []float64) (*EffectSize, error){"cohen_d": CohenD, "cohen_dz": CohenDz} {
		t.Run(name, func(t *testing.T) {
			eachVector(t, name, func(in twoSamples) (object, error) {
				e, err := size(in.A, in.B)
				if e == nil {
					return object{"d": nil, "ci95": nil}, err
				}
				return object{"d": e.D, "ci95": e.CI95}, err
			})
		})
	}
}

func TestBenjaminiHochbergMatchesStatsmodels(t *testing.T) {
	type input struct {
		P []float64
		Q float64
	}
	eachVector(t, "benjamini_hochberg", func(in input) (object, error) {
		adjusted, err := BenjaminiHochberg(in.P)
		reject, rejections := make([]bool, len(adjusted)), 0
		for i, p := range adjusted {
			if reject[i] = p <= in.Q; reject[i] {
				rejections++
			}
		}
		return object{"adjusted": adjusted, "reject": reject, "rejections": rejections}, err
	})
}

type plan struct {
	Design   Sampling
	D, Alpha float64
	N        int
	Target   float64 `json:"target_power"`
}

func TestPowerMatchesStatsmodels(t *testing.T) {
	eachVector(t, "power", func(in plan) (object, error) {
		p, err := Power(in.Design, in.D, in.Alpha, in.N)
		return object{"power": p}, err
	})
}

func TestSampleSizeMatchesStatsmodels(t *testing.T) {
	eachVector(t, "sample_size", func(in plan) (object, error) {
		n, err := SampleSize(in.Design, in.D, in.Alpha, in.Target)
		if err != nil {
			return nil, err
		}
		p, err := Power(in.Design, in.D, in.Alpha, n)
		return object{"n": n, "achieved_power": p}, err
	})
}

var termNames = [7]string{"A", "B", "C", "AB", "AC", "BC", "ABC"}

func TestFactorialMatchesStatsmodels(t *testing.T) {
	type input struct {
		A, B, C, Block []int
		Y              []float64
	}
	eachVector(t, "anova_2x2x2", func(in input) (object, error) {
		var observations []Observation
		for i, y := range in.Y {
			observations = append(observations, Observation{in.Block[i], in.A[i] == 1, in.B[i] == 1, in.C[i] == 1, y})
		}
		f, err := Factorial2x2x2(observations)
		effects := object{}
		for i, name := range termNames {
			effects[name] = f.Effects[i]
		}
		return object{
			"total_ss": f.TotalSS, "effect": effects, "per_contrast": contrastsObject(f.Contrasts),
			"plain": tableObject(&f.Plain), "blocked": tableObject(f.Blocked),
		}, err
	})
}

func contrastsObject(tests *[7]TTest) object {
	if tests == nil {
		return nil
	}
	o := object{}
	for i, test := range tests {
		var f *float64
		if test.T != nil {
			f = new(*test.T * *test.T)
		}
		o[termNames[i]] = object{"F": f, "p": test.P}
	}
	return o
}

func tableObject(table *ANOVA) object {
	if table == nil {
		return nil
	}
	row := func(s *Source) object {
		if s == nil {
			return nil
		}
		return object{"ss": s.SS, "df": s.DF, "F": s.F, "p": s.P, "eta2": s.EtaSquared, "partial_eta2": s.PartialEtaSquared}
	}
	o := object{"block": row(table.Block), "residual": row(&table.Residual)}
	for i, name := range termNames {
		o[name] = row(table.Terms[i])
	}
	return o
}
