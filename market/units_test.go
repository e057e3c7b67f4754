package market

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

func TestMoneyRoundsToEvenAtEverySize(t *testing.T) {
	random := sim.Key{}.Stream()
	for range 100_000 {
		usdc := random.Normal(math.Pow(10, float64(random.IntN(19)-7)))
		if got, want := ToMicros(usdc), Micros(math.RoundToEven(usdc*1e6)); got != want {
			require.Equal(t, want, got, "%g USDC", usdc)
		}
	}
	// These are 7812.5 and 23437.5 micro-USDC exactly.
	assert.Equal(t, []Micros{7812, 23438, -7812}, []Micros{ToMicros(1.0 / 128), ToMicros(3.0 / 128), ToMicros(-1.0 / 128)})
	assert.EqualValues(t, -1e18, ToMicros(-1e300))
}
