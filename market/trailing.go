package market

import "slices"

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
	if len(t.byTime) < cap(t.byTime) {
		t.byTime = append(t.byTime, x)
	} else {
		i := t.rank(t.byTime[t.oldest])
		t.bySize = slices.Delete(t.bySize, i, i+1)
		t.byTime[t.oldest] = x
		t.oldest = (t.oldest + 1) % len(t.byTime)
	}
	t.bySize = slices.Insert(t.bySize, t.rank(x), x)
}

func (t *trailing) rank(x float64) int {
	i, _ := slices.BinarySearch(t.bySize, x)
	return i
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
	level := Middle
	if x < b.low {
		level = Low
	}
	if x > b.high {
		level = High
	}
	return level
}
