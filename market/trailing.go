package market

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// trailing keeps the latest samples of a series in order of size: at most 255, so that a byte is a place.
type trailing struct {
	// byTime is a ring. Past its samples bySize has the largest ordinal, and so has the ring until it is full.
	byTime, bySize       [256]ordinal
	oldest, count, limit uint8
}

// ordinal is a float's bits, changed to sort as it does. Integers compare in half the time.
type ordinal uint64

func ordinalOf(x float64) ordinal {
	b := math.Float64bits(x)
	return ordinal(b ^ (uint64(int64(b)>>63) | 1<<63))
}

func (o ordinal) float() float64 {
	return math.Float64frombits(uint64(o) ^ (uint64(^int64(o)>>63) | 1<<63))
}

func newTrailing(samples uint8) trailing {
	t := trailing{limit: samples}
	for i := range t.bySize {
		t.byTime[i], t.bySize[i] = math.MaxUint64, math.MaxUint64
	}
	return t
}

// move is a new sample, with how many are below the oldest and below itself.
type move struct {
	sample   ordinal
	from, to uint64
}

// find does both binary searches at once.
func (t *trailing) find(x float64) move {
	oldest, sample := t.byTime[t.oldest], ordinalOf(x)
	from, to := t.narrow(0, 128, oldest), t.narrow(0, 128, sample)
	from, to = t.narrow(from, 64, oldest), t.narrow(to, 64, sample)
	from, to = t.narrow(from, 32, oldest), t.narrow(to, 32, sample)
	from, to = t.narrow(from, 16, oldest), t.narrow(to, 16, sample)
	from, to = t.narrow(from, 8, oldest), t.narrow(to, 8, sample)
	from, to = t.narrow(from, 4, oldest), t.narrow(to, 4, sample)
	from, to = t.narrow(from, 2, oldest), t.narrow(to, 2, sample)
	return move{sample, t.narrow(from, 1, oldest), t.narrow(to, 1, sample)}
}

// narrow is one step of a search, with no branch to mispredict.
func (t *trailing) narrow(below, step uint64, x ordinal) uint64 {
	_, isLess := bits.Sub64(uint64(t.bySize[uint8(below+step-1)]), uint64(x), 0)
	return below + step&-isLess
}

// put adds a sample where find placed it. Those between it and the oldest move over by one.
func (t *trailing) put(m move) {
	up := portable.OneIf(m.from < m.to)
	m.to -= up
	low, high := min(m.from, m.to), max(m.from, m.to)
	copy(t.bySize[low+1-up:high+1-up], t.bySize[low+up:])
	t.bySize[m.to], t.byTime[t.oldest] = m.sample, m.sample
	if t.oldest++; t.oldest == t.limit {
		t.oldest = 0
	}
	t.count = min(t.count, t.limit-1) + 1
}

// band returns the limits that leave outer/parts of the samples on each side.
func (t *trailing) band(outer, parts uint) band {
	skip := uint8(uint(t.count) * outer / parts)
	return band{t.bySize[skip].float(), t.bySize[t.count-1-skip].float()}
}

// band is the middle of a distribution. Ties fall inside it, so a series that
// never moves always reads Middle.
type band struct{ low, high float64 }

func (b band) level(x float64) Level {
	return Middle - Level(portable.OneIf(x < b.low)) + Level(portable.OneIf(x > b.high))
}
