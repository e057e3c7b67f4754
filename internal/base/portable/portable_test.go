package portable_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// ulps counts the floats from one value to another of the same sign.
func ulps(a, b float64) uint64 {
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

func between(source *rand.PCG, low, high float64) float64 {
	return portable.Toward(low, high, portable.Uniform(source))
}

// anyPositive draws evenly from the bit patterns of positive, finite, normal floats.
func anyPositive(source *rand.PCG) float64 {
	const lowest, infinity = 1 << 52, 0x7ff << 52
	return math.Float64frombits(lowest + source.Uint64()%(infinity-lowest))
}

func TestFunctionsAgreeWithMath(t *testing.T) {
	within := func(low, high float64) func(*rand.PCG) float64 {
		return func(source *rand.PCG) float64 { return between(source, low, high) }
	}
	logistic := func(x float64) float64 { return (1 + math.Tanh(x/2)) / 2 }
	for _, c := range []struct {
		name        string
		ours, maths func(float64) float64
		draw        func(*rand.PCG) float64
		ulps        uint64
	}{
		{"Exp", portable.Exp, math.Exp, within(-708, 709), 2},
		{"Exp of small numbers", portable.Exp, math.Exp, within(-2, 2), 2},
		{"Exp near 0", portable.Exp, math.Exp, within(-1e-9, 1e-9), 2},
		{"Exp into subnormals", portable.Exp, math.Exp, within(-746, -708), 2},
		{"Log", portable.Log, math.Log, anyPositive, 3},
		{"Log of small numbers", portable.Log, math.Log, within(0.25, 4), 3},
		{"Log near 1", portable.Log, math.Log, within(1-1e-9, 1+1e-9), 3},
		{"Logistic", portable.Logistic, logistic, within(0, 40), 3},
	} {
		source := rand.NewPCG(1, 2)
		for range 200_000 {
			x := c.draw(source)
			if got, want := c.ours(x), c.maths(x); ulps(got, want) > c.ulps {
				t.Errorf("%s: at %v it gives %v, which is %d floats from %v", c.name, x, got, ulps(got, want), want)
				break
			}
		}
	}
}

// math is no reference at the ends of the range, where its versions for some
// CPUs overflow early or misread subnormals. Identities stand in for it.
func TestTheEndsOfTheRange(t *testing.T) {
	assert.InEpsilon(t, math.Exp(708.75)*math.E, portable.Exp(709.75), 1e-15)
	assert.InEpsilon(t, 1024*math.Ln2, portable.Log(math.MaxFloat64), 1e-15)
	assert.InEpsilon(t, -1074*math.Ln2, portable.Log(math.SmallestNonzeroFloat64), 1e-15)
	assert.InEpsilon(t, math.Log(3)-1060*math.Ln2, portable.Log(0x3p-1060), 1e-15)
	assert.InEpsilon(t, math.Exp(-700), portable.Logistic(-700), 1e-15)
}

func TestSpecialValues(t *testing.T) {
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	for name, c := range map[string]struct {
		f     func(float64) float64
		pairs [][2]float64
	}{
		"Exp":      {portable.Exp, [][2]float64{{0, 1}, {minusZero, 1}, {709.79, inf}, {1e300, inf}, {inf, inf}, {-745, 0x1p-1074}, {-745.2, 0}, {-1e300, 0}, {-inf, 0}}},
		"Log":      {portable.Log, [][2]float64{{1, 0}, {2, math.Ln2}, {0, -inf}, {minusZero, -inf}, {inf, inf}}},
		"Logistic": {portable.Logistic, [][2]float64{{0, 0.5}, {800, 1}, {inf, 1}, {-800, 0}, {-inf, 0}}},
	} {
		for _, pair := range c.pairs {
			assert.Zero(t, ulps(pair[1], c.f(pair[0])), "%s(%v) is %v", name, pair[0], c.f(pair[0]))
		}
		assert.True(t, math.IsNaN(c.f(math.NaN())), name)
	}
	assert.True(t, math.IsNaN(portable.Log(-1)))
	assert.True(t, math.IsNaN(portable.Log(-inf)))
}

func TestToward(t *testing.T) {
	assert.Equal(t, []float64{2, 4, 10}, []float64{portable.Toward(2, 10, 0), portable.Toward(2, 10, 0.25), portable.Toward(2, 10, 1)})
}

func TestClamp(t *testing.T) {
	for x, want := range map[float64]float64{math.Inf(-1): -1, -2: -1, -1: -1, 0.5: 0.5, 3: 3, 4: 3} {
		assert.Equal(t, want, portable.Clamp(x, -1, 3))
	}
	assert.True(t, math.IsNaN(portable.Clamp(math.NaN(), -1, 3)))
}

func TestABlockHasTheBitsOfOneAtATime(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for range 200 {
		var exponents, amounts portable.Block
		for i := range exponents {
			exponents[i], amounts[i] = between(source, -800, 800), anyPositive(source)
		}
		copy(exponents[:], []float64{0, math.Inf(1), math.Inf(-1), math.NaN(), 1e300})
		copy(amounts[:], []float64{1, math.Sqrt2 / 2, math.SmallestNonzeroFloat64})
		powers, logarithms := exponents, amounts
		powers.Exp()
		logarithms.Log()
		for i := range exponents {
			if ulps(powers[i], portable.Exp(exponents[i])) != 0 || ulps(logarithms[i], portable.Log(amounts[i])) != 0 {
				t.Fatalf("a block gives Exp(%g) = %g and Log(%g) = %g", exponents[i], powers[i], amounts[i], logarithms[i])
			}
		}
	}
}

// Every digest rests on these bits. If they change, so must the model version.
func TestBitsArePinned(t *testing.T) {
	for _, c := range []struct {
		name string
		next func(*rand.PCG) float64
		want string
	}{
		{"Exp", func(s *rand.PCG) float64 { return portable.Exp(between(s, -750, 750)) }, "32d35093ce34f3d7"},
		{"Log", func(s *rand.PCG) float64 { return portable.Log(between(s, 0, 10)) }, "43e4006df89b629d"},
		{"Logistic", func(s *rand.PCG) float64 { return portable.Logistic(between(s, -20, 20)) }, "3891864cb9242677"},
		{"Toward", func(s *rand.PCG) float64 {
			return portable.Toward(0.3*portable.Uniform(s), 0.7*portable.Uniform(s), portable.Uniform(s))
		}, "4dea03672b3ea6b8"},
		{"Uniform", portable.Uniform, "6247a81ab1159b75"},
		{"Exponential", portable.Exponential, "0435d8db731ff835"},
		{"Normal", portable.Normal, "0e78e525e6c93072"},
	} {
		source := rand.NewPCG(1, 2)
		var bits []byte
		for range 100_000 {
			bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(c.next(source)))
		}
		sum := sha256.Sum256(bits)
		assert.Equal(t, c.want, hex.EncodeToString(sum[:8]), c.name)
	}
}
