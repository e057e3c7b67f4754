package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// The Curator sees every eighth slot at each visit.
	visits      = 8
	everyEighth = 0x0101010101010101
	roundTicks  = visits * grimoire.CuratorTicks
	// untestedTicks is how long a hypothesis may wait for its condition to occur.
	untestedTicks = 5000
)

func visited(cursor uint8) set { return everyEighth << (cursor % visits) }

// Curate weighs an eighth of the rules, and every rule of direction that has a say, on what has happened since it last did.
func (m *Mind) Curate(now sim.Tick, demurrage *grimoire.Demurrage) {
	m.cursor++
	due := visited(m.cursor)
	if m.Learns && m.past.lesson != nil {
		leader := m.direction.lead(m.past.recall(), float32(m.Params.Overlap))
		for left := m.direction.used&due | m.direction.heeded; left != 0; left = left.rest() {
			m.weighDirection(left.first(), &leader)
		}
		for left := m.levels.used & due; left != 0; left = left.rest() {
			m.weighLevel(left.first())
		}
	}
	for left := m.direction.heeded & due; left != 0; left = left.rest() {
		m.direction.stays[left.first()] = m.past.stay(m.direction.entries[left.first()].Claim, m.Params)
	}
	for _, s := range m.shelves() {
		for left := s.used & due; left != 0; left = left.rest() {
			m.review(s, left.first(), now, demurrage)
		}
	}
}

// review charges demurrage, unless that is nil, on a rule that has gained nothing for a
// round. It retires one that has become too doubtful, and a dream that has never been tested.
func (m *Mind) review(s *shelf, slot int, now sim.Tick, demurrage *grimoire.Demurrage) {
	e := &s.entries[slot]
	idle := now - sim.Tick(e.confirmedAt)
	if idle >= roundTicks && demurrage != nil {
		if kept := demurrage.Kept(&e.Rule); kept < 1 {
			e.odds = oddsOf(float32(e.confidence() * kept))
		}
	}
	if e.lapsed(m.Grimoire) || idle >= untestedTicks && e.Observations == 0 && e.Origin == grimoire.FromDream {
		m.retire(s, slot)
	} else {
		m.rank(s, slot)
	}
}

// AppendOffers appends up to limit of the rules that the Curator has just seen. A rule is offered once,
// when its confidence has reached the threshold and its holder's own outcomes are in its favour.
func (m *Mind) AppendOffers(offers []grimoire.Rule, threshold float64, limit int) []grimoire.Rule {
	least := oddsOf(float32(threshold))
	for _, s := range m.shelves() {
		for left := s.unoffered & visited(m.cursor); left != 0 && limit > 0; left = left.rest() {
			if e := &s.entries[left.first()]; e.odds >= least && e.odds > e.prior {
				s.unoffered &^= 1 << left.first()
				offers, limit = e.appendTo(offers), limit-1
			}
		}
	}
	return offers
}

// Doubt lowers the confidence of the rule that makes a claim, if there is one, to at most the given level.
func (m *Mind) Doubt(claim grimoire.Claim, confidence float64, _ sim.Tick) {
	if e := m.find(claim); e != nil && confidence < 1 {
		e.odds = max(min(e.odds, oddsOf(float32(confidence))), leastOdds)
		m.Unsettle()
	}
}

// Confirm spares a rule the next round of demurrage. It adds no evidence.
func (m *Mind) Confirm(claim grimoire.Claim, now sim.Tick) {
	if e := m.find(claim); e != nil {
		e.confirmedAt = int32(now)
	}
}
