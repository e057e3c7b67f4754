package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// nestedFit is the least-squares fit on the first k regressors, for some k.
type nestedFit struct {
	// gain is the response's component along the part of the k-th regressor that
	// earlier ones do not explain. Its square is the fall in ssr, and over the
	// residual standard deviation it is that regressor's t ratio.
	gain float64
	// ssr is the residual sum of squares: exactly 0 if only rounding is left.
	ssr float64
}

// regress fits y on the first regressor, then on the first two, and so on, in one
// pass of modified Gram–Schmidt. It stops before a regressor that is a
// combination of earlier ones. All values must come from normalised series.
func regress(y []float64, regressors [][]float64) []nestedFit {
	negligible := 1e-13 * math.Sqrt(float64(len(y)))
	residual := slices.Clone(y)
	var basis [][]float64
	var fits []nestedFit
	for _, regressor := range regressors {
		v := slices.Clone(regressor)
		for _, b := range basis {
			floats.AddScaled(v, -floats.Dot(v, b), b)
		}
		length := floats.Norm(v, 2)
		if length <= negligible {
			break
		}
		floats.Scale(1/length, v)
		basis = append(basis, v)

		f := nestedFit{gain: floats.Dot(residual, v)}
		floats.AddScaled(residual, -f.gain, v)
		if left := floats.Norm(residual, 2); left > negligible {
			f.ssr = left * left
		}
		fits = append(fits, f)
	}
	return fits
}

// normalise divides a series that is not all 0 by its largest magnitude, and
// centres it. Tests with an intercept are unchanged by that, and rounding error
// gets one known scale.
func normalise(x []float64) []float64 {
	scaled, scale := make([]float64, len(x)), magnitude(x)
	for i, v := range x {
		scaled[i] = v / scale
	}
	floats.AddConst(-floats.Sum(scaled)/float64(len(x)), scaled)
	return scaled
}

// lagged returns the regressors x[t−1] to x[t−lags], for the last rows values of t.
func lagged(x []float64, lags, rows int) [][]float64 {
	regressors := make([][]float64, lags)
	for i := range regressors {
		regressors[i] = x[len(x)-rows-i-1:][:rows]
	}
	return regressors
}

func intercept(rows int) []float64 { return slices.Repeat([]float64{1}, rows) }

func isConstant(x []float64) bool { return floats.Min(x) == floats.Max(x) }

// steps returns x[t] − x[t−1] for a series that is not empty.
func steps(x []float64) []float64 {
	return floats.SubTo(make([]float64, len(x)-1), x[1:], x[:len(x)-1])
}
