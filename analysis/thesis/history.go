package thesis

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bardo-sim/bardo/analysis"
)

// sums are the evidence on an amount of money. Only a single history has them by day, with its reruns averaged.
type sums struct {
	byUnit observations
	byDay  []float64
	// luck is a variance that no number of units averages out.
	luck float64
}

func (s sums) less(other sums) sums {
	days := min(len(s.byDay), len(other.byDay))
	return sums{byUnit: s.byUnit.less(other.byUnit), byDay: floats.SubTo(make([]float64, days), s.byDay[:days], other.byDay[:days])}
}

// units counts the independent observations. The n days of a single history are n^⅔ blocks, of n^⅓ days.
func (s sums) units(scope Scope) int {
	if scope != SingleHistory {
		return len(s.byUnit)
	}
	// Counting in whole numbers keeps 27 days at 9 blocks on every CPU.
	blocks := 0
	for next := 1; next*next*next <= len(s.byDay)*len(s.byDay); next++ {
		blocks = next
	}
	return blocks
}

// test is a t test of the mean. Repetitions that draw on one history share its luck, which
// no number of them averages out, so there its variance is added to that of their mean.
func (s sums) test(scope Scope) Amount {
	a, units := Amount{Mean: s.byUnit.mean()}, s.units(scope)
	if units < FewestUnits {
		return a
	}
	var spread float64
	if len(s.byUnit) > 1 {
		spread = stat.Variance(s.byUnit.values(), nil)
	}
	variance := spread/float64(len(s.byUnit)) + s.luck
	switch scope {
	case SingleHistory:
		variance += varianceOfTotal(s.byDay, units)
	case Bootstrap:
		// Each repetition is itself a resample of the history.
		variance += spread
	}
	t, standardError := distuv.StudentsT{Sigma: 1, Nu: float64(units - 1)}, math.Sqrt(variance)
	margin := t.Quantile(0.975) * standardError
	a.CI95, a.PValue = &analysis.Interval{*a.Mean - margin, *a.Mean + margin}, new(1.0)
	if *a.Mean != 0 {
		a.PValue = new(2 * t.Survival(math.Abs(*a.Mean)/standardError))
	}
	return a
}

const resamples = 2000

// varianceOfTotal is that of the sum of some days, by Politis and Romano's stationary bootstrap: a resample
// goes on to the next day, round the end, or else jumps to any day, so many times on average as there are blocks.
// The seed is fixed, so the same days give the same answer.
func varianceOfTotal(days []float64, blocks int) float64 {
	random, n := rand.New(rand.NewPCG(1, 1)), len(days)
	totals := make([]float64, resamples)
	for i := range totals {
		day := random.IntN(n)
		for range n {
			totals[i] += days[day]
			if day = (day + 1) % n; random.IntN(n) < blocks {
				day = random.IntN(n)
			}
		}
	}
	// Blocks of a mean length L vary about the sample's own mean, which hides 2L − 1 of the n days' variance.
	hidden := 2*float64(n)/float64(blocks) - 1
	return stat.Variance(totals, nil) * float64(n) / (float64(n) - hidden)
}
