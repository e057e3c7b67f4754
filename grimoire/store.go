package grimoire

import (
	"iter"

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
	// ranks are those of the rules, as of when each was last changed or visited.
	ranks [Capacity]rank

	used, long set
	// open holds the rules that await an outcome, and due the same by the lesson that brings it.
	open set
	due  [8]set
	// weak holds the rules that the Curator should look at out of turn.
	weak set
	// unoffered holds the rules that may yet be shared.
	unoffered    set
	byConclusion [ConclusionCount]set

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
	// Stored results have the rounding of these two sums, of the even slots and of the odd.
	var sums [2]float32
	for slot := range s.used.slots {
		rule := &s.rules[slot]
		sums[slot%2] += rule.Confidence
		confirmed += int(portable.OneIf(rule.confirmedAt > int32(max(since, 0))))
	}
	return float64(sums[0] + sums[1]), confirmed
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
	for _, d := range dimensions {
		for rule := range s.Shelf(d) {
			if rule.Obeyed(guardConfidence) {
				rules = append(rules, *rule)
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
	for slot := range s.byConclusion[claim.Conclusion()].slots {
		if s.rules[slot].When == claim.When {
			return slot, true
		}
	}
	return 0, false
}

// room finds a slot for a rule on its shelf: a free one, or else that of the least
// trusted rule, if its confidence is below displaces.
func (s *Store) room(d Dimension, displaces float32) (slot uint8, found bool) {
	first, end := s.params.shelf(d)
	least := s.rules[first].Confidence
	slot = uint8(first)
	// A free slot has no confidence.
	for at := first + 1; at < end && least > 0; at++ {
		if confidence := s.rules[at].Confidence; confidence < least {
			slot, least = uint8(at), confidence
		}
	}
	return slot, least < displaces
}

// insert puts a rule in a slot, with its evidence afresh, and retires the one that was there.
func (s *Store) insert(rule *Rule, slot uint8, now sim.Tick) {
	if s.used.has(slot) {
		s.retire(slot)
	}
	rule.Evidence, rule.Observations, rule.Proven = 1, 0, rule.Origin == FromTemplate
	rule.confirmedAt, rule.test, rule.baseRank = int32(now), rule.standard(), rule.identity(slot)
	s.rules[slot], s.ranks[slot] = *rule, rule.rank(int32(now))

	s.used.add(slot)
	s.byConclusion[rule.Conclusion()].add(slot)
	s.index.toggle(slot, rule.When)
	if rule.Origin != FromTemplate && rule.Origin != FromOracle {
		s.unoffered.add(slot)
	}
	if rule.Horizon == Long {
		s.long.add(slot)
	}
}

// retire empties a slot, which leaves it a rule of no confidence.
func (s *Store) retire(slot uint8) {
	rule := &s.rules[slot]
	s.watcher.Retired(rule)
	s.index.toggle(slot, rule.When)
	for _, held := range [...]*set{&s.used, &s.long, &s.open, &s.weak, &s.unoffered, &s.byConclusion[rule.Conclusion()]} {
		held.remove(slot)
	}
	for i := range s.due {
		s.due[i].remove(slot)
	}
	*rule = Rule{}
}
