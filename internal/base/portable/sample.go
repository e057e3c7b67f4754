package portable

import (
	"math"
	"math/rand/v2"
)

// Uniform draws from [0, 1).
func Uniform(source *rand.PCG) float64 { return UniformOf(source.Uint64()) }

// UniformOf is what Uniform makes of one draw of bits. Unlike that, it is inlined.
func UniformOf(bits uint64) float64 { return float64(float64(int64(bits>>11)) * 0x1p-53) }

// Exponential draws from the exponential distribution with mean 1.
func Exponential(source *rand.PCG) float64 { return -Log(1 - Uniform(source)) }

// The ziggurat of Marsaglia and Tsang (2000) covers the half-normal density with
// layers of equal area. These are their constants for 256 layers.
const (
	layers    = 256
	tailStart = 3.6541528853610088
	layerArea = 4.92867323399e-3
)

// layer is one of the ziggurat's. A draw of 53 signed bits times scale is a
// place along it, which lies wholly under the curve if its size is below inside.
type layer struct {
	scale  float64
	inside int64
}

// ziggurat lists the layers, widest first, and heights the curve's height at each one's right edge.
var ziggurat, heights = func() (ziggurat [layers]layer, heights [layers + 1]float64) {
	var edge [layers + 1]float64
	edge[0], edge[1] = layerArea/bell(tailStart), tailStart
	for i := 2; i < layers; i++ {
		edge[i] = math.Sqrt(-2 * Log(layerArea/edge[i-1]+bell(edge[i-1])))
	}
	for i := range ziggurat {
		l := &ziggurat[i]
		l.scale, heights[i], heights[i+1] = edge[i]*0x1p-52, bell(edge[i]), bell(edge[i+1])
		for l.inside = max(int64(edge[i+1]/l.scale)-2, 0); float64(l.inside)*l.scale < edge[i+1]; {
			l.inside++
		}
	}
	return ziggurat, heights
}()

func bell(x float64) float64 { return Exp(-0.5 * x * x) }

// Normal draws from the standard normal distribution.
func Normal(source *rand.PCG) float64 {
	bits := source.Uint64()
	x, settled := NormalOf(bits)
	if settled {
		return x
	}
	return normalEdge(source, bits%layers, x)
}

// NormalOf is what Normal makes of one draw of bits, in the 99 cases of 100 that one settles. It is inlined too.
func NormalOf(bits uint64) (x float64, settled bool) {
	l, draw := &ziggurat[bits%layers], int64(bits)>>11
	return float64(float64(draw) * l.scale), max(draw, -draw) < l.inside
}

// normalEdge settles a draw that fell where its layer crosses the curve.
func normalEdge(source *rand.PCG, layer uint64, x float64) float64 {
	switch {
	case layer == 0:
		return math.Copysign(normalTail(source), x)
	case Toward(heights[layer], heights[layer+1], Uniform(source)) < bell(x):
		return x
	}
	return Normal(source)
}

func normalTail(source *rand.PCG) float64 {
	for {
		x := Exponential(source) / tailStart
		if 2*Exponential(source) > x*x {
			return tailStart + x
		}
	}
}
