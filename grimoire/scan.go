package grimoire

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// exceeding sets a bit, counted from the first value, for each that is above the bar.
// It takes a multiple of 32 values, and an empty set.
func exceeding(values []int32, bar int32, found *set) {
	for w := 0; len(values) > 0; w++ {
		var word uint64
		for i, value := range values[:min(len(values), 64)] {
			word |= portable.OneIf(value > bar) << (i & 63)
		}
		found[w], values = word, values[min(len(values), 64):]
	}
}

// leastPositive returns the first place of the least value above 0. It takes none below 0.
func leastPositive(values []int32) int {
	least := uint64(math.MaxUint64)
	for i, value := range values {
		least = min(least, uint64(uint32(value-1))<<8|uint64(i))
	}
	return int(uint8(least))
}

// sums adds up the even places and the odd, as floats and in order.
func sums(values *[Capacity]int32) (even, odd float32) {
	for i := 0; i < Capacity; i += 2 {
		even, odd = even+fromBits(values[i]), odd+fromBits(values[i+1])
	}
	return even, odd
}

func toBits(x float32) int32 { return int32(math.Float32bits(x)) }

func fromBits(bits int32) float32 { return math.Float32frombits(uint32(bits)) }
