package mind

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/sim"
)

// Admit weighs a candidate, and reports whether it entered.
func (m *Mind) Admit(c *grimoire.Candidate, now sim.Tick) bool {
	nearest := m.shelf(rules.SortOf(c.Claim)).nearest(c.Claim)
	return c.Score(nearest) >= m.Grimoire.AdmissionFloor && m.enrolIfNovel(&c.Rule, nearest, now)
}

// Stage takes in a dream's hypothesis, unless it is too like a rule held.
func (m *Mind) Stage(rule grimoire.Rule, now sim.Tick) bool {
	return m.enrolIfNovel(&rule, m.shelf(rules.SortOf(rule.Claim)).nearest(rule.Claim), now)
}

// Adopt takes in a rule without weighing it, unless the mind has its claim already or no room for it.
func (m *Mind) Adopt(rule grimoire.Rule, now sim.Tick) bool {
	return m.find(rule.Claim) == nil && m.enrol(&rule, now)
}

// nearest is the highest cosine to a rule with the same conclusion. A claim has a feature for each condition, and one for that.
func (s *shelf) nearest(claim grimoire.Claim) float64 {
	shared, length := 0, 1
	for left := s.used; left != 0; left = left.rest() {
		if e := &s.entries[left.first()]; e.Dimension == claim.Dimension && e.Level == claim.Level && e.Horizon == claim.Horizon {
			if common, own := 1+e.When.Common(claim.When).Len(), 1+e.When.Len(); common*common*length > shared*shared*own {
				shared, length = common, own
			}
		}
	}
	return float64(shared) / math.Sqrt(float64(length*(1+claim.When.Len())))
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
	if !(prior >= leastOdds) || trivial(rule.Claim) {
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
	e, bit := &s.entries[slot], set(1)<<slot
	*e = entry{Rule: *rule, odds: prior, prior: prior, stay: m.stay(rule.Claim), confirmedAt: int32(now)}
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
		m.long |= bit
	}
	if sort == grimoire.Direction && !e.Proven && opposite(e.When) != e.When {
		m.reversible |= bit
	}
	m.stale = true
	return true
}

func (m *Mind) retire(s *shelf, slot int) {
	m.Watcher.Retired(s.entries[slot].told())
	s.toggle(slot)
	others := ^(set(1) << slot)
	s.open, s.unoffered, m.stale = s.open&others, s.unoffered&others, true
	switch s {
	case &m.direction:
		m.long, m.reversible, m.lingering = m.long&others, m.reversible&others, m.lingering.among(others)
		for i := range m.lately {
			m.lately[i] = m.lately[i].among(others)
		}
	case &m.guards:
		m.guarding.met, m.guarding.began, m.guarding.atOpening = m.guarding.met&others, m.guarding.began&others, m.guarding.atOpening&others
	}
}
