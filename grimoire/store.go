package grimoire

import (
	"iter"
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/sim"
)

// Capacity is the number of rules that a store can hold.
const Capacity = 256

// Watcher hears of the turning points in a rule's life. The rule is lent for
// the call alone, which must not change the store.
type Watcher interface {
	// Promoted is called when a rule first earns its place in the playbook.
	Promoted(*Rule)
	// Retired is called when a rule leaves the store.
	Retired(*Rule)
}

// Store holds one Golem's rules in fixed memory. Call Reset before using it.
type Store struct {
	params  *Params
	watcher Watcher
	// memory is the number of observations from which an estimate's step stops shrinking.
	memory uint32

	used, long   set
	byConclusion [ConclusionCount]set
	byLength     [MaxConditions + 1]set
	// unoffered holds the rules that may yet be shared.
	unoffered set
	// open holds the rules that await an outcome, and due the same by the lesson that brings it.
	open set
	due  [8]set
	// weak holds the rules that the Curator should look at out of turn.
	weak   set
	cursor uint8

	index index
	ranks [Capacity]rank
	// The spare slot after the last is always empty.
	rules [Capacity + 1]Rule
}

// Reset empties the store. An estimate will move by at least stepFloor of the
// way to each outcome, rounded to one part in a whole number.
func (s *Store) Reset(params *Params, stepFloor float64, watcher Watcher) {
	*s = Store{params: params, memory: uint32(math.Round(1 / max(stepFloor, 1e-9))), watcher: watcher}
}

// Len is the number of rules held.
func (s *Store) Len() int { return s.used.len() }

// Census returns the sum of the rules' confidences, and how many of them have
// been admitted or confirmed since the given tick.
func (s *Store) Census(since sim.Tick) (confidence float64, confirmed int) {
	// A free slot has no confidence, and a confirmation at tick 0.
	even, odd, count := census(&s.rules, int32(max(since, 0)))
	return float64(even + odd), int(count)
}

func plainCensus(rules *[Capacity + 1]Rule, since int32) (even, odd float32, confirmed int32) {
	for slot := 0; slot < Capacity; slot += 2 {
		a, b := &rules[slot], &rules[slot+1]
		even, odd = even+a.Confidence, odd+b.Confidence
		confirmed += int32(uint32(since-a.confirmedAt)>>31 + uint32(since-b.confirmedAt)>>31)
	}
	return even, odd, confirmed
}

// All yields the rules held, which must not be changed.
func (s *Store) All(yield func(*Rule) bool) {
	for slot := range s.used.slots {
		if !yield(&s.rules[slot]) {
			return
		}
	}
}

// AppendSlots appends a copy of every slot. A free one holds a rule of no
// confidence, which no store will take.
func (s *Store) AppendSlots(rules []Rule) []Rule { return append(rules, s.rules[:Capacity]...) }

// Shelf yields the rules of one dimension, which must not be changed.
func (s *Store) Shelf(d Dimension) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for slot, end := s.params.shelf(d); slot < end; slot++ {
			if rule := &s.rules[uint8(slot)]; rule.Confidence > 0 && !yield(rule) {
				return
			}
		}
	}
}

// Find returns the rule that makes a claim, or nil.
func (s *Store) Find(claim Claim) *Rule {
	if slot, ok := s.slotOf(claim); ok {
		return &s.rules[slot]
	}
	return nil
}

func (s *Store) slotOf(claim Claim) (uint8, bool) {
	length, alike := claim.When.Len(), &s.byConclusion[claim.Conclusion()]
	for w, last := claim.Dimension.words(); w <= last; w++ {
		if same, _, _, _ := s.index.sharing(claim.When, w); same&alike[w]&s.byLength[length][w] != 0 {
			return uint8(64*w + bits.TrailingZeros64(same&alike[w]&s.byLength[length][w])), true
		}
	}
	return 0, false
}

// room finds a slot for a rule on its shelf: a free one, or else that of the least
// trusted rule, if its confidence is below displaces.
func (s *Store) room(d Dimension, displaces float32) (slot uint8, found bool) {
	first, end := s.params.shelf(d)
	for at := first; at < end; at = at&^63 + 64 {
		if free := at + bits.TrailingZeros64(^s.used[at/64]>>(at%64)); free < min(end, at&^63+64) {
			return uint8(free), displaces > 0
		}
	}
	// Positive floats are in the order of their bits, so one minimum finds the slot too.
	least := uint64(math.MaxUint64)
	shelf := s.rules[first:end]
	for i := range shelf {
		least = min(least, uint64(math.Float32bits(shelf[i].Confidence))<<8|uint64(i))
	}
	return uint8(first) + uint8(least), math.Float32frombits(uint32(least>>8)) < displaces
}

// insert puts a rule in a slot, and retires the one that was there.
func (s *Store) insert(rule *Rule, slot uint8, now sim.Tick) {
	if s.used.has(slot) {
		s.retire(slot)
	}
	held := &s.rules[slot]
	*held = *rule
	held.confirmedAt, held.test = int32(now), rule.standard()
	held.baseRank = held.identity(slot)
	s.setLimits(held)
	s.used.add(slot)
	s.byLength[rule.When.Len()].add(slot)
	s.byConclusion[rule.Conclusion()].add(slot)
	if rule.Origin != FromTemplate && rule.Origin != FromOracle {
		s.unoffered.add(slot)
	}
	if rule.Horizon == Long {
		s.long.add(slot)
	}
	s.index.toggle(slot, rule.When)
	s.ranks[slot] = held.rank(held.Dimension.qualityScale(), int32(now))
}

// retire empties a slot, which leaves it a rule of no confidence.
func (s *Store) retire(slot uint8) {
	s.watcher.Retired(&s.rules[slot])
	s.index.toggle(slot, s.rules[slot].When)
	s.byConclusion[s.rules[slot].Conclusion()].remove(slot)
	s.byLength[s.rules[slot].When.Len()].remove(slot)
	s.rules[slot] = Rule{}
	for _, members := range [...]*set{&s.used, &s.long, &s.open, &s.weak, &s.unoffered} {
		members.remove(slot)
	}
	for i := range s.due {
		s.due[i].remove(slot)
	}
}
