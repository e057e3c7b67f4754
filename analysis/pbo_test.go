package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/combin"
)

var rankings = []Ranking{BySharpe, BySortino, ByPnL, ByGTScore}

func noisyReturns(random *rand.Rand, rows, columns int) [][]float64 {
	returns := make([][]float64, rows)
	for t := range returns {
		for range columns {
			returns[t] = append(returns[t], 0.005+0.05*random.NormFloat64())
		}
	}
	return returns
}

// scoreByDefinition reads every return, and shares no code with stretch.
func scoreByDefinition(t *testing.T, returns []float64, ranking Ranking) float64 {
	p, err := ReturnMetrics(returns, 1)
	require.NoError(t, err)
	switch {
	case ranking == ByPnL:
		return sumInOrder(returns)
	case ranking == BySortino:
		return *p.Sortino
	case ranking == BySharpe || *p.Sharpe <= 0:
		return *p.Sharpe
	}
	var gained, periods float64
	for period := range slices.Chunk(returns, 20) {
		if periods++; sumInOrder(period) > 0 {
			gained++
		}
	}
	return *p.Sharpe * min(*p.Sharpe*math.Sqrt(float64(len(returns))), 3) * gained / periods * min(1/p.MaxDrawdown, 5)
}

func TestPBOScoresEachHalfAsIfItsRowsWereLaidEndToEnd(t *testing.T) {
	const partitions, columns = 6, 3
	random := rand.New(rand.NewPCG(1, 1))
	// Partitions are shorter than a sub-period, as long as one, and longer.
	for _, rows := range []int{45, 78, 120, 163, 290} {
		returns := noisyReturns(random, rows, columns)
		for _, ranking := range rankings {
			o, err := PBO(returns, partitions, ranking)
			require.NoError(t, err)
			for i, training := range combin.Combinations(partitions, partitions/2) {
				var train, test []float64
				for j := range columns {
					var seen, unseen []float64
					for row, values := range returns[rows%partitions:] {
						if slices.Contains(training, row/(rows/partitions)) {
							seen = append(seen, values[j])
						} else {
							unseen = append(unseen, values[j])
						}
					}
					train = append(train, scoreByDefinition(t, seen, ranking))
					test = append(test, scoreByDefinition(t, unseen, ranking))
					require.InDelta(t, test[j], o.TestScores[j][i], 1e-10, "%s, %d rows", ranking, rows)
				}
				k := rank(test[slices.Index(train, slices.Max(train))], test)
				require.InDelta(t, math.Log(k/(columns+1-k)), o.Logits[i], 1e-12)
			}
		}
	}
}

func TestSortinoRanksGainsWithoutALossFirstAndIdlenessAboveLosses(t *testing.T) {
	returns := slices.Repeat([][]float64{{0.5, 0, 0.01, -0.1}, {-0.01, 0, 0.02, 0}}, 2)
	o, err := PBO(returns, 2, BySortino)
	require.NoError(t, err)
	assert.InDelta(t, math.Log(4), o.Logits[0], 1e-12)
	assert.Empty(t, o.TestScores[1])
	assert.Empty(t, o.TestScores[2])

	o, err = PBO(slices.Repeat([][]float64{{-0.1, 0}}, 4), 2, BySortino)
	require.NoError(t, err)
	assert.Zero(t, o.PBO)
	assert.Zero(t, o.LossProbability)
}

func BenchmarkPBO(b *testing.B) {
	returns := noisyReturns(rand.New(rand.NewPCG(1, 1)), 2040, 8)
	for _, ranking := range rankings {
		b.Run(string(ranking), func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, errorOf(PBO(returns, 16, ranking)))
			}
		})
	}
}
