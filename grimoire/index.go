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

// index holds, for each level of each probe, the set of rules that the level rules out.
// Matching every rule at once is then one union for each probe.
type index [market.Probes][market.High + 1]set

// toggle adds a rule that is absent, or removes one that is present.
func (x *index) toggle(slot uint8, when market.Reading) {
	for when != 0 {
		p, needed, rest := when.Cut()
		for level := range market.High + 1 {
			if level != needed {
				x[p][level][slot/64] ^= 1 << (slot % 64)
			}
		}
		when = rest
	}
}

// matching returns the rules held that a reading meets.
func (s *Store) matching(reading market.Reading) set {
	a, b, c, d := s.used[0], s.used[1], s.used[2], s.used[3]
	for p := range s.index {
		out := &s.index[p][reading&3]
		reading >>= 2
		a, b, c, d = a&^out[0], b&^out[1], c&^out[2], d&^out[3]
	}
	return set{a, b, c, d}
}
