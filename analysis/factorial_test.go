package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// grid returns complete blocks with the given response.
func grid(blocks int, response func(Observation) float64) []Observation {
	observations := make([]Observation, 8*blocks)
	for i := range observations {
		o := Observation{Block: i / 8, A: i&1 != 0, B: i&2 != 0, C: i&4 != 0}
		o.Y = response(o)
		observations[i] = o
	}
	return observations
}

func TestFactorThatChangesNothingHasNoContrast(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	drawn := map[Observation]float64{}
	f, err := Factorial2x2x2(grid(20, func(o Observation) float64 {
		o.C = false
		if _, ok := drawn[o]; !ok {
			drawn[o] = 1000 * random.NormFloat64()
		}
		return drawn[o]
	}))
	require.NoError(t, err)
	for i, name := range termNames {
		involvesC := name[len(name)-1] == 'C'
		assert.Equal(t, involvesC, f.Contrasts[i].P == nil, name)
	}
}

func TestPartlyConfoundedBlocksLeaveOnlyThePlainTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	observations := grid(2, func(Observation) float64 { return random.NormFloat64() })
	observations[0].Block = 1
	f, err := Factorial2x2x2(observations)
	require.NoError(t, err)
	assert.Nil(t, f.Blocked)
	assert.Nil(t, f.Contrasts)
	assert.NotNil(t, f.Plain.Terms[0].P)
}

func TestContrastsHoldTheirLevelWhenAnEffectVariesByBlock(t *testing.T) {
	const trials = 1000
	random := rand.New(rand.NewPCG(1, 1))
	var byTable, byContrast float64
	for range trials {
		var swing [10]float64
		for i := range swing {
			swing[i] = random.NormFloat64()
		}
		f, err := Factorial2x2x2(grid(len(swing), func(o Observation) float64 {
			return code(o.A)*swing[o.Block]/2 + random.NormFloat64()
		}))
		require.NoError(t, err)
		if *f.Blocked.Terms[0].P <= 0.05 {
			byTable++
		}
		if *f.Contrasts[0].P <= 0.05 {
			byContrast++
		}
	}
	// Three standard errors of a 5% rate over 1,000 trials are 2.1 points.
	assert.InDelta(t, 0.05, byContrast/trials, 0.021)
	assert.Greater(t, byTable/trials, 0.15)
}
