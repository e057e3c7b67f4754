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

// Curate charges demurrage, unless that is nil, on the rules that have gained nothing for a
// round. It retires those that this leaves too doubtful, and dreams that have never been tested.
func (m *Mind) Curate(now sim.Tick, demurrage *grimoire.Demurrage) {
	m.cursor++
	for _, s := range m.shelves() {
		for left := s.used & visited(m.cursor); left != 0; left = left.rest() {
			e := &s.entries[left.first()]
			if s == &m.direction {
				e.stay = m.stay(e.Claim)
			}
			idle := now - sim.Tick(e.confirmedAt)
			if idle >= roundTicks && demurrage != nil {
				if kept := demurrage.Kept(&e.Rule); kept < 1 {
					e.odds, m.stale = oddsOf(float32(e.confidence()*kept)), true
				}
			}
			if e.lapsed(m.Grimoire) || idle >= untestedTicks && e.Observations == 0 && e.Origin == grimoire.FromDream {
				m.retire(s, left.first())
			}
		}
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
				offers, limit = append(offers, *e.told()), limit-1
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
