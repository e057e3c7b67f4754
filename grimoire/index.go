package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/market"
)

// set has a bit for each slot of a store.
type set [Capacity / 64]uint64

func (s *set) add(slot uint8)      { s[slot/64] |= 1 << (slot % 64) }
func (s *set) remove(slot uint8)   { s[slot/64] &^= 1 << (slot % 64) }
func (s *set) has(slot uint8) bool { return s[slot/64]>>(slot%64)&1 != 0 }

func (s *set) len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// slots yields the members in ascending order.
func (s *set) slots(yield func(uint8) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(w*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

func (s *set) firstAbsent() uint8 {
	w := 0
	for s[w] == ^uint64(0) {
		w++
	}
	return uint8(w*64 + bits.TrailingZeros64(^s[w]))
}

// index holds, for each level of each probe, the rules that the level allows.
// Matching every rule at once is then one intersection for each probe.
type index [market.Probes][market.High + 1]set

func (x *index) add(slot uint8, when market.Reading) {
	for p := range x {
		needed := when.Level(market.Probe(p))
		for level := range x[p] {
			if needed == market.Unset || needed == market.Level(level) {
				x[p][level].add(slot)
			}
		}
	}
}

func (x *index) remove(slot uint8) {
	for p := range x {
		for level := range x[p] {
			x[p][level].remove(slot)
		}
	}
}

func (x *index) match(reading market.Reading) set {
	a, b, c, d := ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)
	for p := range x {
		allowed := &x[p][reading&3]
		a, b, c, d = a&allowed[0], b&allowed[1], c&allowed[2], d&allowed[3]
		reading >>= 2
	}
	return set{a, b, c, d}
}
