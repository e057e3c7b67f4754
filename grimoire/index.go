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
// Matching every rule at once is then one union for each probe. A byte can name any
// of its words, by probe (4 bits), level (2) and place in the set (2).
type index [256]uint64

// conditions has a byte for each of a rule's conditions, which names the first word of its
// set, and then a byte for their number. One that is missing is a probe that nothing reads.
type conditions uint32

func conditionsOf(when market.Reading) conditions {
	const missing = 1 << (2 * market.Probes)
	length := conditions(when.Len())
	next := func() conditions {
		shift := uint(bits.TrailingZeros32(uint32(when|missing))) & 30
		level := when >> shift & 3
		when ^= level << shift
		return conditions(8*shift) + conditions(4*level)
	}
	return next() | next()<<8 | next()<<16 | length<<24
}

func (c conditions) len() int { return int(c >> 24) }

// toggle adds a rule that is absent, or removes one that is present.
func (x *index) toggle(slot uint8, c conditions) {
	bit := uint64(1) << (slot % 64)
	others := func(needed uint8) {
		x[needed^4] ^= bit
		x[needed^8] ^= bit
		x[needed^12] ^= bit
	}
	c += conditions(slot/64) * 0x010101
	others(uint8(c))
	others(uint8(c >> 8))
	others(uint8(c >> 16))
}

// match finds those of the given rules that a reading meets.
func match(x *index, reading market.Reading, among, matched *set) {
	var a, b, c, d uint64
	for p := range market.Probes {
		excluded := (*set)(x[16*p+4*int(reading&3):])
		a, b, c, d = a|excluded[0], b|excluded[1], c|excluded[2], d|excluded[3]
		reading >>= 2
	}
	*matched = set{among[0] &^ a, among[1] &^ b, among[2] &^ c, among[3] &^ d}
}

// sharing returns, for one word of slots, the rules that have at least one, two and three of the given conditions.
func (x *index) sharing(when conditions, word int) (one, two, three uint64) {
	when += conditions(word) * 0x010101
	a, b, c := x.needing(uint8(when)), x.needing(uint8(when>>8)), x.needing(uint8(when>>16))
	return a | b | c, a&b | (a|b)&c, a & b & c
}

// needing returns the rules that have a condition: an unset probe rules them out, and this level does not.
func (x *index) needing(level uint8) uint64 { return x[level&^12] &^ x[level] }
