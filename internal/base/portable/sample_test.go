package portable_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

func normalBelow(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

// A draw put through its own distribution function is uniform, so it fills
// equal bins evenly and owes nothing to the draw before it.
func TestSamplersFollowTheirDistributions(t *testing.T) {
	const draws, bins = 1_000_000, 200
	for _, c := range []struct {
		name  string
		draw  func(*rand.PCG) float64
		below func(float64) float64
	}{
		{"Uniform", portable.Uniform, func(x float64) float64 { return x }},
		{"Exponential", portable.Exponential, func(x float64) float64 { return -math.Expm1(-x) }},
		{"Normal", portable.Normal, normalBelow},
	} {
		source := rand.NewPCG(1, 2)
		var counts [bins]float64
		var previous, products, chiSquare float64
		for range draws {
			u := c.below(c.draw(source))
			counts[int(math.Floor(u*bins))]++
			products += previous * (u - 0.5)
			previous = u - 0.5
		}
		for _, count := range counts {
			chiSquare += (count - draws/bins) * (count - draws/bins) / (draws / bins)
		}
		assert.InDelta(t, bins-1, chiSquare, 4*math.Sqrt(2*(bins-1)), "%s: χ²", c.name)
		assert.InDelta(t, 0, 12*products/draws, 4/math.Sqrt(draws), "%s: serial correlation", c.name)
	}
}

// Beyond 3.65 the ziggurat changes method, for too few draws to show in equal
// bins. Faults in its wedges, too, show most in the tails and the variance.
func TestNormalHasTheRightTailsAndVariance(t *testing.T) {
	const draws = 20_000_000
	limits := [...]float64{2, 3, 3.5, 3.7, 4, 4.5}
	var above, below [len(limits)]float64
	var squares float64
	source := rand.NewPCG(1, 2)
	for range draws {
		x := portable.Normal(source)
		squares += x * x
		for i := 0; i < len(limits) && math.Abs(x) > limits[i]; i++ {
			if x > 0 {
				above[i]++
			} else {
				below[i]++
			}
		}
	}
	assert.InDelta(t, 1, squares/draws, 4*math.Sqrt(2.0/draws))
	for i, limit := range limits {
		want := draws * normalBelow(-limit)
		assert.InDelta(t, want, above[i], 4*math.Sqrt(want), "above %v", limit)
		assert.InDelta(t, want, below[i], 4*math.Sqrt(want), "below -%v", limit)
	}
}
