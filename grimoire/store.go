package grimoire

import (
	"github.com/bardo-sim/bardo/market"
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
	params    *Params
	watcher   Watcher
	stepFloor float64

	used, long  set
	byDimension [Dimensions]set
	// open holds the rules that await an outcome, and due the same by the lesson that brings it.
	open set
	due  [8]set
	// weak holds the rules that the Curator should look at out of turn.
	weak   set
	cursor uint8
	// totalConfidence is exact, because it adds and subtracts only float32s of like size.
	totalConfidence float64

	index index
	ranks [Capacity]rank
	rules [Capacity]Rule
}

// Reset empties the store. An estimate will move by at least stepFloor of the
// way to each outcome.
func (s *Store) Reset(params *Params, stepFloor float64, watcher Watcher) {
	*s = Store{params: params, stepFloor: stepFloor, watcher: watcher}
}

// Len is the number of rules held.
func (s *Store) Len() int { return s.used.len() }

// TotalConfidence is the sum of the rules' confidences.
func (s *Store) TotalConfidence() float64 { return s.totalConfidence }

// All yields the rules held, which must not be changed.
func (s *Store) All(yield func(*Rule) bool) {
	for slot := range s.used.slots {
		if !yield(&s.rules[slot]) {
			return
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
	matched := s.matchIn(claim.Dimension, claim.When)
	for slot := range matched.slots {
		if s.rules[slot].Claim == claim {
			return slot, true
		}
	}
	return 0, false
}

func (s *Store) matchIn(d Dimension, reading market.Reading) set {
	matched := s.index.match(reading)
	for w := range matched {
		matched[w] &= s.byDimension[d][w]
	}
	return matched
}

// insert gives a rule a slot, at the cost of the least trusted rule of its
// dimension if that one is trusted less.
func (s *Store) insert(rule *Rule, now sim.Tick) bool {
	shelf := &s.byDimension[rule.Dimension]
	if shelf.len() >= s.params.quota(rule.Dimension) {
		weakest, least := uint8(0), rule.Confidence
		for slot := range shelf.slots {
			if c := s.rules[slot].Confidence; c < least {
				weakest, least = slot, c
			}
		}
		if least == rule.Confidence {
			return false
		}
		s.retire(weakest)
	}
	slot := s.used.firstAbsent()
	s.rules[slot] = *rule
	s.rules[slot].confirmedAt = int32(now)
	s.totalConfidence += float64(rule.Confidence)
	s.used.add(slot)
	shelf.add(slot)
	if rule.Horizon == Long {
		s.long.add(slot)
	}
	s.index.add(slot, rule.When)
	s.rerank(slot, now)
	return true
}

func (s *Store) retire(slot uint8) {
	rule := &s.rules[slot]
	s.watcher.Retired(rule)
	s.totalConfidence -= float64(rule.Confidence)
	s.index.remove(slot)
	for _, members := range [...]*set{&s.used, &s.long, &s.open, &s.weak, &s.byDimension[rule.Dimension]} {
		members.remove(slot)
	}
	for i := range s.due {
		s.due[i].remove(slot)
	}
}
