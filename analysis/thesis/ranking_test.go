//go:build integration

package thesis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// Each market has a level and slopes of its own, as real ones do. Were the cells
// taken for independent, b would seem to matter in most of these sweeps.
func TestARankingIsAsSureAsItSays(t *testing.T) {
	const sweeps, units = 400, 8
	luck := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		design        func() thesis.SweepDesign
		swing, curved float64
	}{
		"grid":          {func() thesis.SweepDesign { return gridOf(2, 4, "7") }, 3, 0},
		"sample":        {func() thesis.SweepDesign { return sampleOf(16, luck) }, 3, 0},
		"curved sample": {func() thesis.SweepDesign { return sampleOf(16, luck) }, 3, 1},
	} {
		luck = rand.New(rand.NewPCG(1, 2))
		var falseAlarms, misses, found int
		for range sweeps {
			var own [units][3]float64
			for unit := range own {
				own[unit] = [3]float64{10 * luck.NormFloat64(), luck.NormFloat64(), luck.NormFloat64()}
			}
			s, _ := sweepOver(t, c.design(), units, func(run *record.Run, a, b float64) {
				m := own[run.Unit]
				run.Metrics.CumulativePnl = m[0] + (c.swing+m[1])*a + m[2]*b + c.curved*math.Cos(4*math.Pi*a) + 0.5*luck.NormFloat64()
			})
			a, b := influenceOn(s, "a"), influenceOn(s, "b")
			if b.SwingCI95[0] > 0 {
				falseAlarms++
			}
			if a.SwingCI95[0] > c.swing || a.SwingCI95[1] < c.swing {
				misses++
			}
			if a.Significant {
				found++
			}
		}
		// At a true rate of 5%, 400 sweeps give more than 34 once in a thousand times.
		assert.LessOrEqual(t, falseAlarms, 34, name)
		assert.LessOrEqual(t, misses, 34, name)
		assert.Greater(t, found, sweeps*3/4, name)
		t.Log(name, falseAlarms, misses, found)
	}
}
