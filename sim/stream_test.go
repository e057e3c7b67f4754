package sim_test

import (
	"math"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

// Every digest rests on these values. If they change, so must the model version.
func TestFirstDrawsArePinned(t *testing.T) {
	s := sim.Key{Seed: 1, Repetition: 2, Clade: 3, Seat: 4, Generation: 5, Purpose: "hazard"}.Stream()
	assert.Equal(t, []any{uint64(0x6e1dcb08d91be5bc), 0.6418619830654175, 543, -4.701562023700447, 2.9390634578558394},
		[]any{s.Uint64(), s.Float64(), s.IntN(1000), s.Normal(2), s.Exponential(3)})
}

// neighbours lists keys that differ from one another as little as keys can.
func neighbours() []sim.Key {
	var keys []sim.Key
	for _, purpose := range []string{"", "\x00", "a", "b", "ab", "ba"} {
		for n := range 1 << 10 {
			keys = append(keys, sim.Key{Seed: uint64(n & 3), Repetition: n >> 2 & 3, Clade: n >> 4 & 3, Seat: n >> 6 & 3, Generation: n >> 8, Purpose: purpose})
		}
	}
	return keys
}

func TestStreamsOfNeighbouringKeysShareNoDraw(t *testing.T) {
	drawnBy := map[uint64]sim.Key{}
	for _, key := range neighbours() {
		s := key.Stream()
		for range 16 {
			draw := s.Uint64()
			if other, ok := drawnBy[draw]; ok {
				t.Fatalf("%+v and %+v both draw %#x", key, other, draw)
			}
			drawnBy[draw] = key
		}
	}
}

// Many streams give only a draw or two, so even the first must owe nothing to a neighbour's.
func TestChangingOneFieldChangesHalfTheBits(t *testing.T) {
	for field, change := range map[string]func(*sim.Key){
		"Seed":       func(k *sim.Key) { k.Seed += 4 },
		"Repetition": func(k *sim.Key) { k.Repetition += 4 },
		"Clade":      func(k *sim.Key) { k.Clade += 4 },
		"Seat":       func(k *sim.Key) { k.Seat += 4 },
		"Generation": func(k *sim.Key) { k.Generation += 4 },
		"Purpose":    func(k *sim.Key) { k.Purpose += "x" },
	} {
		keys := neighbours()
		var flips [64]float64
		for _, key := range keys {
			before := key.Stream()
			change(&key)
			after := key.Stream()
			for differ := before.Uint64() ^ after.Uint64(); differ != 0; differ &= differ - 1 {
				flips[bits.TrailingZeros64(differ)]++
			}
		}
		n := float64(len(keys))
		for bit, count := range flips {
			assert.InDelta(t, n/2, count, 5*math.Sqrt(n/4), "%s, bit %d", field, bit)
		}
	}
}

func TestForReplacesOnlyThePurpose(t *testing.T) {
	assert.Equal(t, sim.Key{Seed: 7, Seat: 2, Purpose: "new"}.Stream(), sim.Key{Seed: 7, Seat: 2, Purpose: "old"}.For("new"))
}

func TestACopyContinuesFromTheSamePoint(t *testing.T) {
	original := sim.Key{}.Stream()
	original.Uint64()
	copied := original
	assert.Equal(t, [2]uint64{original.Uint64(), original.Uint64()}, [2]uint64{copied.Uint64(), copied.Uint64()})
}

func TestIntNIsEvenAndTakesOneDraw(t *testing.T) {
	const draws, n = 70_000, 7
	s, twin := sim.Key{}.Stream(), sim.Key{}.Stream()
	var counts [n]float64
	for range draws {
		counts[s.IntN(n)]++
		twin.Uint64()
	}
	require.Equal(t, twin, s)
	for _, count := range counts {
		assert.InDelta(t, draws/n, count, 5*math.Sqrt(draws/n))
	}
}

func TestNormalAndExponentialTakeTheirScale(t *testing.T) {
	const draws = 100_000
	s := sim.Key{}.Stream()
	var squares, sum float64
	for range draws {
		squares += math.Pow(s.Normal(3), 2)
		sum += s.Exponential(5)
	}
	assert.InEpsilon(t, 9, squares/draws, 5*math.Sqrt(2.0/draws))
	assert.InEpsilon(t, 5, sum/draws, 5*math.Sqrt(1.0/draws))
}

func TestStreamsDoNotAllocate(t *testing.T) {
	var sum float64
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		s := sim.Key{Seed: 1}.For("purpose")
		sum += s.Float64() + s.Normal(1) + s.Exponential(1) + float64(s.IntN(5))
	}))
}
