package grimoire

import (
	"iter"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable"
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
	index index
	// These three repeat what scans need of each rule, and publish keeps them true.
	// Positive floats are in the order of their bits, which is what confidence holds.
	ranks                   [Capacity]rank
	confidence, confirmedAt [Capacity]int32

	used, long set
	// open holds the rules that await an outcome, and due the same by the lesson that brings it.
	open set
	due  [8]set
	// weak holds the rules that the Curator should look at out of turn.
	weak set
	// unoffered holds the rules that may yet be shared, and decreed those of a template.
	unoffered, decreed set
	byLength           [MaxConditions + 1]set
	byConclusion       [ConclusionCount]set

	params  *Params
	watcher Watcher
	terms   terms
	cursor  uint8
	// The spare slot after the last is always empty.
	rules [Capacity + 1]Rule
}

// Reset empties the store. The parameters must not change until the next Reset. An estimate
// will move by at least stepFloor of the way to each outcome, rounded to one part in a whole number.
func (s *Store) Reset(params *Params, stepFloor float64, watcher Watcher) {
	*s = Store{}
	s.params, s.watcher, s.terms = params, watcher, newTerms(params, stepFloor)
}

// Len is the number of rules held.
func (s *Store) Len() int { return s.used.len() }

// Census returns the sum of the rules' confidences, and how many of them have
// been admitted or confirmed since the given tick.
func (s *Store) Census(since sim.Tick) (confidence float64, confirmed int) {
	// A free slot has no confidence, and a confirmation at tick 0.
	even, odd := sums(&s.confidence)
	var lately set
	exceeding(s.confirmedAt[:], int32(max(since, 0)), &lately)
	return float64(even + odd), lately.len()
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

// AppendObeyed appends the rules of the given dimensions that are Rule.Obeyed, a dimension at a time.
func (s *Store) AppendObeyed(rules []Rule, guardConfidence float64, dimensions ...Dimension) []Rule {
	var obeyed, guards set
	exceeding(s.confidence[:], toBits(PlaybookConfidence)-1, &obeyed)
	exceeding(s.confidence[firstGuard:firstGuard+4*guardSlots], guardBar(guardConfidence)-1, &guards)
	obeyed[firstGuard/64] |= guards[0] << (firstGuard % 64)
	for _, d := range dimensions {
		for w, last := d.words(); w <= last; w++ {
			for left := (obeyed[w] | s.decreed[w]) & shelves[d][w]; left != 0; left &= left - 1 {
				rules = append(rules, s.rules[uint8(64*w+bits.TrailingZeros64(left))])
			}
		}
	}
	return rules
}

// Find returns the rule that makes a claim, or nil.
func (s *Store) Find(claim Claim) *Rule {
	if slot, ok := s.slotOf(claim); ok {
		return &s.rules[slot]
	}
	return nil
}

func (s *Store) slotOf(claim Claim) (uint8, bool) {
	when := conditionsOf(claim.When)
	alike, asLong := &s.byConclusion[claim.Conclusion()], &s.byLength[when.len()]
	for w, last := claim.Dimension.words(); w <= last; w++ {
		one, two, three := s.index.sharing(when, w)
		if same := [...]uint64{^uint64(0), one, two, three}[when.len()] & alike[w&3] & asLong[w&3]; same != 0 {
			return uint8(64*w + bits.TrailingZeros64(same)), true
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
	slot = uint8(first + leastPositive(s.confidence[first:end]))
	return slot, fromBits(s.confidence[slot]) < displaces
}

// insert puts an entrant in a slot, with its evidence afresh, and retires the rule that was there.
func (s *Store) insert(e entrant, slot uint8, now sim.Tick) {
	if s.used.has(slot) {
		s.retire(slot)
	}
	rule, held := e.Rule, &s.rules[slot]
	*held = *rule
	held.Confidence, held.Evidence, held.Observations, held.Proven = e.confidence, 1, 0, rule.Origin == FromTemplate
	held.Novelty, held.conditions, held.confirmedAt, held.test, held.baseRank = e.novelty, e.when, int32(now), rule.standard(), rule.identity(slot)
	w, bit := slot/64, uint64(1)<<(slot%64)
	s.used[w] |= bit
	s.byLength[e.when.len()][w] |= bit
	s.byConclusion[held.test%beyondPersistence][w] |= bit
	if rule.Origin == FromTemplate {
		s.decreed[w] |= bit
	} else {
		s.unoffered[w] |= bit & -portable.OneIf(rule.Origin != FromOracle)
	}
	s.long[w] |= bit & -uint64(rule.Horizon&1)
	s.index.toggle(slot, e.when)
	s.publish(held, slot, int32(now))
}

// publish repeats a rule's changes where scans read them.
func (s *Store) publish(rule *Rule, slot uint8, now int32) {
	s.ranks[slot], s.confidence[slot], s.confirmedAt[slot] = rule.rank(now), toBits(rule.Confidence), rule.confirmedAt
}

// retire empties a slot, which leaves it a rule of no confidence.
func (s *Store) retire(slot uint8) {
	rule := &s.rules[slot]
	s.watcher.Retired(rule)
	open := s.open.has(slot)
	s.index.toggle(slot, rule.conditions)
	w, others := slot/64, ^(uint64(1) << (slot % 64))
	s.byConclusion[rule.test%beyondPersistence][w] &= others
	s.byLength[rule.conditions.len()][w] &= others
	*rule, s.confidence[slot], s.confirmedAt[slot] = Rule{}, 0, 0
	s.used[w] &= others
	s.long[w] &= others
	s.open[w] &= others
	s.weak[w] &= others
	s.unoffered[w] &= others
	s.decreed[w] &= others
	if open {
		for i := range s.due {
			s.due[i][w] &= others
		}
	}
}
