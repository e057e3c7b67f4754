package mind

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/sim"
)

// Admit weighs a candidate, and reports whether it entered.
func (m *Mind) Admit(c *grimoire.Candidate, now sim.Tick) bool {
	nearest := m.nearest(c.Claim)
	return c.Score(nearest) >= m.Grimoire.AdmissionFloor && m.enrolIfNovel(&c.Rule, nearest, now)
}

// Stage takes in a dream's hypothesis, unless it is too like a rule held.
func (m *Mind) Stage(rule grimoire.Rule, now sim.Tick) bool {
	return m.enrolIfNovel(&rule, m.nearest(rule.Claim), now)
}

// Adopt takes in a rule without weighing it, unless the mind has its claim already or no room for it.
func (m *Mind) Adopt(rule grimoire.Rule, now sim.Tick) bool {
	return m.find(rule.Claim) == nil && m.enrol(&rule, now)
}

func (m *Mind) nearest(claim grimoire.Claim) float64 {
	sort := rules.SortOf(claim)
	return m.shelf(sort).nearest(claim, m.of[sort])
}

func (m *Mind) enrolIfNovel(rule *grimoire.Rule, nearest float64, now sim.Tick) bool {
	rule.Novelty = uint8(math.MaxUint8 * (1 - nearest))
	return nearest <= m.Grimoire.DuplicateSimilarity && m.find(rule.Claim) == nil && m.enrol(rule, now)
}

const (
	// guessConfidence is that of a distilled rule, for which Params.PriorOdds stand. A guess of less has less.
	guessConfidence = 0.5
	// mostUnproven is the most confidence that a rule can arrive with.
	mostUnproven = grimoire.PlaybookConfidence - 0.01
)

// priorOf gives the odds that a rule enters with. Another Golem's confidence rests on outcomes,
// and is taken as it comes. A Golem's own guess is one of very many, and most are wrong.
func (p *Params) priorOf(rule *grimoire.Rule, ceiling float32) float32 {
	switch {
	case rule.Origin == grimoire.FromTemplate && rule.Proven:
		return ceiling
	case rule.Origin != grimoire.FromTemplate && !rule.Origin.Own():
		return oddsOf(min(rule.Confidence, mostUnproven))
	}
	odds := p.PriorOdds
	if forecastsLevel(rule.Claim) {
		odds = p.LevelOdds
	}
	odds *= min(float64(rule.Confidence)/guessConfidence, 1)
	for range rule.When.Len() - 1 {
		odds *= p.Parsimony
	}
	return float32(odds)
}

// leastOdds are those of a rule that is not worth a slot.
const leastOdds = 1e-6

// enrol gives a rule a free slot, or that of the rule least likely to be real if it is likelier.
// Its evidence starts afresh: whatever others saw, only the holder's own outcomes can promote it.
func (m *Mind) enrol(rule *grimoire.Rule, now sim.Tick) bool {
	sort := rules.SortOf(rule.Claim)
	s, prior := m.shelf(sort), m.Params.priorOf(rule, m.ceiling)
	if !(prior >= leastOdds) || Trivial(rule.Claim) {
		return false
	}
	slot := (m.of[sort] &^ s.used).first()
	if slot == slots {
		least := prior
		for left := m.of[sort]; left != 0; left = left.rest() {
			if odds := s.entries[left.first()].odds; odds < least {
				slot, least = left.first(), odds
			}
		}
		if slot == slots {
			return false
		}
		m.retire(s, slot)
	}
	e, bit := &s.entries[slot], only(slot)
	*e = entry{Rule: *rule, odds: prior, prior: prior, confirmedAt: int32(now), weighedTo: m.past.attended + 1, conditions: conditionsOf(rule.When)}
	e.Observations, e.Proven = 0, rule.Proven && rule.Origin == grimoire.FromTemplate
	if rule.Origin.Own() || rule.Origin == grimoire.FromTemplate || rule.Origin == grimoire.FromBloodstain {
		if e.Estimate = float32(m.Params.PriorReturn); forecastsLevel(e.Claim) {
			e.Estimate = float32(m.Params.PriorGain)
		}
	}
	s.toggle(slot)
	if rule.Origin != grimoire.FromTemplate && rule.Origin != grimoire.FromOracle {
		s.unoffered |= bit
	}
	if sort == grimoire.Direction && e.Horizon == grimoire.Long {
		m.direction.long |= bit
	}
	if sort == grimoire.Direction && !e.Proven && opposite(e.When) != e.When {
		m.direction.reversible |= bit
	}
	m.rank(s, slot)
	return true
}

// rank gives a rule a say, or takes it away, as its odds call for.
func (m *Mind) rank(s *shelf, slot int) {
	if s.entries[slot].odds >= s.heededFrom != s.heeded.has(slot) {
		m.rerank(s, slot)
	}
}

func (m *Mind) rerank(s *shelf, slot int) {
	if s.heeded, m.stale = s.heeded^only(slot), true; s == &m.direction.shelf {
		m.direction.stays[slot], m.direction.lingering = m.past.stay(s.entries[slot].Claim, m.Params), m.direction.lingering.among(s.heeded)
	}
}

func (m *Mind) retire(s *shelf, slot int) {
	m.Watcher.Retired(s.entries[slot].told())
	s.toggle(slot)
	others := ^only(slot)
	m.stale = m.stale || s.heeded&^others != 0
	s.heeded, s.unoffered = s.heeded&others, s.unoffered&others
	switch s {
	case &m.direction.shelf:
		m.direction.long, m.direction.reversible, m.direction.lingering = m.direction.long&others, m.direction.reversible&others, m.direction.lingering.among(others)
	case &m.guards:
		m.guarding.open &= others
	}
}
