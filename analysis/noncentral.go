package analysis

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"
)

// reach is the number of standard deviations past which a normal tail is below 10⁻¹⁶.
const reach = 8.5

// nodes and weights are a Gauss–Legendre rule on [0, 1].
var nodes, weights = func() (x, w [64]float64) {
	quad.Legendre{}.FixedLocations(x[:], w[:], 0, 1)
	return x, w
}()

// noncentralCDF returns P(T ≤ t) for the noncentral t distribution with a whole
// number of degrees of freedom.
//
// The usual series, which gonum uses, underflows beyond a noncentrality of 38,
// and paired simulations reach hundreds. So this integrates the definition,
// E[Φ(tS − delta)] with S = √(χ²/df), over the one stretch where S has mass and
// Φ is neither 0 nor 1. Both factors are smooth on that stretch's own scale,
// whatever the arguments.
func noncentralCDF(t, df, delta float64) float64 {
	switch {
	case t == 0:
		return distuv.UnitNormal.CDF(-delta)
	case t < 0:
		return 1 - noncentralCDF(-t, df, -delta)
	}
	spread := reach / math.Sqrt(df)
	low := max(0, 1-spread, (delta-reach)/t)
	high := max(0, min(1+spread, (delta+reach)/t))
	p := distuv.ChiSquared{K: df}.Survival(df * high * high)
	if low >= high {
		return p
	}
	logGamma, _ := math.Lgamma(df / 2)
	logScale := math.Ln2 + df/2*math.Log(df/2) - logGamma
	for i, node := range nodes {
		s := low + node*(high-low)
		density := math.Exp(logScale + (df-1)*math.Log(s) - df*s*s/2)
		p += weights[i] * (high - low) * density * distuv.UnitNormal.CDF(t*s-delta)
	}
	return min(p, 1)
}

// noncentrality returns the delta at which noncentralCDF(t, df, delta) is p, for
// p between 0.001 and 0.999.
func noncentrality(t, df, p float64) float64 {
	excess := func(delta float64) float64 { return noncentralCDF(t, df, delta) - p }

	// The root is a quantile of Z + tS, which lies within five of these of t.
	spread := math.Hypot(1, t/math.Sqrt(2*df))
	a, b := t-5*spread, t+5*spread
	fa, fb := excess(a), excess(b)

	// False position, halving the end that stays put (the Illinois method).
	for range 100 {
		next := b - fb*(b-a)/(fb-fa)
		f := excess(next)
		if math.Abs(f) < 1e-11 {
			return next
		}
		if (f < 0) == (fb < 0) {
			fa /= 2
		} else {
			a, fa = b, fb
		}
		b, fb = next, f
	}
	return b
}
