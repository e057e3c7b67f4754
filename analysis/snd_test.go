package analysis

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSNDMeasuresDisagreementAndNotRandomness(t *testing.T) {
	for name, c := range map[string]struct {
		policies [][][]float64
		want     float64
	}{
		"the same coin, as shares and as counts": {[][][]float64{{{0.5, 0.5}}, {{7, 7}}}, 0},
		"no action in common":                    {[][][]float64{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, 1},
		"agreement in one state of two":          {[][][]float64{{{1, 0}, {1, 0}}, {{1, 0}, {0, 1}}}, 0.5},
		"distances of 1, ¼ and ¾":                {[][][]float64{{{1, 0}}, {{0, 1}}, {{3, 1}}}, 2.0 / 3},
	} {
		got, err := SND(c.policies)
		require.NoError(t, err, name)
		assert.InDelta(t, c.want, got, 1e-12, name)
	}
}

func TestSNDRefusesPoliciesThatCannotBeCompared(t *testing.T) {
	for cause, policies := range map[string][][][]float64{
		"fewer than two agents": {{{1}}},
		"no states":             {{}, {}},
		"number of states":      {{{1}}, {{1}, {1}}},
		"number of actions":     {{{1}}, {{1, 0}}},
		"all 0":                 {{{}}, {{}}},
		"negative":              {{{2, -1}}, {{1, 0}}},
		"not finite":            {{{1}}, {{math.NaN()}}},
	} {
		assert.ErrorContains(t, errorOf(SND(policies)), cause)
	}
}
