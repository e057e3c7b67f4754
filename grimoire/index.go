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

// index holds, for each level of each probe, the rules that the level rules out.
// Matching every rule at once is then one union for each probe.
type index [market.Probes][market.High + 1]set

// toggle adds a rule that is absent, or removes one that is present.
func (x *index) toggle(slot uint8, when market.Reading) {
	word, bit := slot/64, uint64(1)<<(slot%64)
	for when != 0 {
		p, needed, rest := when.Cut()
		levels := &x[p]
		levels[market.Unset][word] ^= bit
		levels[market.Low][word] ^= bit
		levels[market.Middle][word] ^= bit
		levels[market.High][word] ^= bit
		levels[needed][word] ^= bit
		when = rest
	}
}

// plainMatch finds those of the given rules that a reading meets.
func plainMatch(x *index, reading market.Reading, among, matched *set) {
	var a, b, c, d uint64
	for p := range x {
		excluded := &x[p][reading&3]
		a, b, c, d = a|excluded[0], b|excluded[1], c|excluded[2], d|excluded[3]
		reading >>= 2
	}
	*matched = set{among[0] &^ a, among[1] &^ b, among[2] &^ c, among[3] &^ d}
}

// sharing returns, for one word of slots, the rules that have all of the given
// conditions, and at least one, two and three of them.
func (x *index) sharing(when market.Reading, word int) (all, one, two, three uint64) {
	all, word = ^uint64(0), word&3
	for when != 0 {
		p, needed, rest := when.Cut()
		// A rule needs this level if an unset probe rules it out, and this level does not.
		needs := x[p][market.Unset][word] &^ x[p][needed][word]
		all, one, two, three = all&needs, one|needs, two|one&needs, three|two&needs
		when = rest
	}
	return all, one, two, three
}
