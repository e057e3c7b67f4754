package portable

import (
	"math"
	"math/rand/v2"
)

// Uniform draws from [0, 1).
func Uniform(source *rand.PCG) float64 {
	return float64(float64(int64(source.Uint64()>>11)) * 0x1p-53)
}

// Exponential draws from the exponential distribution with mean 1.
func Exponential(source *rand.PCG) float64 { return -Log(1 - Uniform(source)) }

// The ziggurat of Marsaglia and Tsang (2000) covers the half-normal density with
// layers of equal area. These are their constants for 256 layers.
const (
	layers    = 256
	tailStart = 3.6541528853610088
	layerArea = 4.92867323399e-3
)

// layerEdge holds each layer's right edge, widest first. It never changes.
var layerEdge = func() (edge [layers + 1]float64) {
	edge[0], edge[1] = layerArea/bell(tailStart), tailStart
	for i := 2; i < layers; i++ {
		edge[i] = math.Sqrt(-2 * Log(layerArea/edge[i-1]+bell(edge[i-1])))
	}
	return edge
}()

func bell(x float64) float64 { return Exp(-0.5 * x * x) }

// Normal draws from the standard normal distribution.
func Normal(source *rand.PCG) float64 {
	for {
		bits := source.Uint64()
		layer := bits % layers
		x := float64(float64(int64(bits)>>11) * 0x1p-52 * layerEdge[layer])
		switch {
		case math.Abs(x) < layerEdge[layer+1]:
			return x
		case layer == 0:
			return math.Copysign(normalTail(source), x)
		case Toward(bell(layerEdge[layer]), bell(layerEdge[layer+1]), Uniform(source)) < bell(x):
			return x
		}
	}
}

func normalTail(source *rand.PCG) float64 {
	for {
		x := Exponential(source) / tailStart
		if 2*Exponential(source) > x*x {
			return tailStart + x
		}
	}
}
