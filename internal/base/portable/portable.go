// Package portable gives the same bits on every CPU for functions whose
// versions in the standard library do not.
//
// It uses only operations that IEEE 754 defines exactly. Each product that feeds
// a sum is wrapped in float64(), which forbids the compiler to fuse the two into
// one instruction with a single rounding.
package portable

import "math"

// ln 2 in two parts. The first has 21 trailing zero bits, so that its product
// with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns eˣ, to within two units in the last place.
func Exp(x float64) float64 {
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	case math.IsNaN(x):
		return x
	}
	k, r := reduce(x)
	sum := expEnd(expMiddle(expStart(r), r), r)
	if exponent := int(k); exponent > -1000 && exponent < 1000 {
		return float64(sum * twoTo(exponent))
	}
	return math.Ldexp(sum, int(k))
}

// reduce writes x as k·ln 2 + r. Then |r| ≤ ln(2)/2, where the Taylor series of eʳ needs 13 terms.
func reduce(x float64) (k, r float64) {
	k = math.Floor(float64(x*math.Log2E) + 0.5)
	return k, x - float64(k*ln2High) - float64(k*ln2Low)
}

func expStart(r float64) float64 {
	return horner(1.0/6227020800, r, 1.0/479001600, 1.0/39916800, 1.0/3628800, 1.0/362880)
}

func expMiddle(sum, r float64) float64 { return horner(sum, r, 1.0/40320, 1.0/5040, 1.0/720, 1.0/120) }

func expEnd(sum, r float64) float64 { return float64(horner(sum, r, 1.0/24, 1.0/6, 1.0/2, 1)*r) + 1 }

func twoTo(exponent int) float64 { return math.Float64frombits(uint64(1023+exponent) << 52) }

// horner takes a polynomial in x on by four coefficients.
func horner(sum, x, a, b, c, d float64) float64 {
	return float64((float64((float64((float64(sum*x)+a)*x)+b)*x)+c)*x) + d
}

// Log returns the natural logarithm of x, to within three units in the last place.
func Log(x float64) float64 {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	case x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	}
	k, s := splitLog(x)
	return logEnd(logStart(s), k, s)
}

// splitLog writes ln x as k·ln 2 + 2·atanh(s). Then |s| < 0.172, where the series needs 11 terms.
func splitLog(x float64) (k, s float64) {
	exponent := int64(0)
	if x < 0x1p-1022 {
		x, exponent = x*0x1p52, -52
	}
	// This takes x to m, from √½ up to √2, with no branch to mispredict.
	const rootHalf = 0x3fe6a09e667f3bcd
	halvings := (int64(math.Float64bits(x)) - rootHalf) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(halvings<<52))
	return float64(exponent + halvings), (m - 1) / (m + 1)
}

func logStart(s float64) float64 {
	square := float64(s * s)
	return horner(horner(2.0/21, square, 2.0/19, 2.0/17, 2.0/15, 2.0/13), square, 2.0/11, 2.0/9, 2.0/7, 2.0/5)
}

func logEnd(sum, k, s float64) float64 {
	square := float64(s * s)
	sum = float64((float64(sum*square)+2.0/3)*square) + 2
	return float64(k*ln2High) + (float64(s*sum) + float64(k*ln2Low))
}

// Logistic returns 1/(1+e⁻ˣ).
func Logistic(x float64) float64 { return 1 / (1 + Exp(-x)) }

// Toward moves an estimate the given share of the way to a target.
func Toward(estimate, target, share float64) float64 {
	// Once this is inlined, a caller's product could fuse with either sum.
	estimate, target = float64(estimate), float64(target)
	return estimate + float64(share*(target-estimate))
}

// Clamp limits x to the interval from low to high. Unlike the built-in min and
// max it spends no time on NaN and signed zeros.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// OneIf is 1 or 0. It compiles to no branch, which matters where no processor could predict one.
func OneIf(holds bool) (one uint64) {
	if holds {
		one = 1
	}
	return one
}

// Lesser and Greater need one of the two not to be below 0. They take none of the care for NaN that min and max do.
func Lesser(a, b float32) float32 {
	return math.Float32frombits(uint32(min(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}

// Greater is as Lesser.
func Greater(a, b float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}
