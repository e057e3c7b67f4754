package market

import (
	"slices"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// trailing keeps the latest samples of a series in order of size.
type trailing struct {
	byTime []float64 // a ring, once full
	bySize []float64
	oldest int
}

func newTrailing(samples int) trailing {
	return trailing{byTime: make([]float64, 0, samples), bySize: make([]float64, 0, samples)}
}

func (t *trailing) add(x float64) {
	to := t.rank(x)
	if len(t.byTime) < cap(t.byTime) {
		t.byTime, t.bySize = append(t.byTime, x), slices.Insert(t.bySize, to, x)
		return
	}
	// The samples between the oldest and the newest move over by one.
	if from := t.rank(t.byTime[t.oldest]); from < to {
		to--
		copy(t.bySize[from:to], t.bySize[from+1:])
	} else {
		copy(t.bySize[to+1:], t.bySize[to:from])
	}
	t.bySize[to], t.byTime[t.oldest] = x, x
	if t.oldest++; t.oldest == len(t.byTime) {
		t.oldest = 0
	}
}

// rank counts the samples below x. It is a binary search with no branch to mispredict.
func (t *trailing) rank(x float64) (below int) {
	for left := len(t.bySize); left > 0; left /= 2 {
		step := (left + 1) / 2
		below += step & -int(portable.OneIf(t.bySize[below+step-1] < x))
	}
	return below
}

// band returns the limits that leave outer/parts of the samples on each side.
func (t *trailing) band(outer, parts int) band {
	n := len(t.bySize)
	skip := n * outer / parts
	return band{t.bySize[skip], t.bySize[n-1-skip]}
}

// band is the middle of a distribution. Ties fall inside it, so a series that
// never moves always reads Middle.
type band struct{ low, high float64 }

func (b band) level(x float64) Level {
	return Middle - Level(portable.OneIf(x < b.low)) + Level(portable.OneIf(x > b.high))
}
