package imagination

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// create spends one act in one of Boden's modes. Bisociation and blending are
// combinations too, and take turns with the plain sort.
func (m *Mind) create(mode creativeMode) {
	p := m.params
	if mode == transform {
		if m.act(p.Transformational) {
			m.transform()
		}
		return
	}
	if len(m.memory.Playbook) == 0 {
		return
	}
	if mode == explore {
		if m.act(p.Exploratory) {
			m.explore(m.pickRule())
		}
		return
	}
	switch turn := m.turns.combination.next(3); {
	case turn == 0 && m.act(p.Combinational):
		m.combine(m.pickRule(), m.pickRule())
	case turn == 1 && m.act(p.Bisociation):
		m.bisociate(m.pickRule())
	case turn == 2 && m.act(p.Blending):
		m.blend(m.pickRule())
	}
}

// pickRule draws a rule to start from, half the time among those that move money.
// The colder the dream, the more often it takes the more trusted of two.
func (m *Mind) pickRule() *grimoire.Rule {
	draw := func() *grimoire.Rule {
		if len(m.trading) > 0 && m.stream.Uint64()&1 == 0 {
			return &m.memory.Playbook[m.trading[m.stream.IntN(len(m.trading))]]
		}
		return &m.memory.Playbook[m.stream.IntN(len(m.memory.Playbook))]
	}
	rule := draw()
	if m.stream.Float64() >= m.temperature {
		if other := draw(); other.Confidence > rule.Confidence {
			return other
		}
	}
	return rule
}

func (m *Mind) derive(source Source, claim grimoire.Claim, format string, parent *grimoire.Rule) {
	m.propose(source, claim, m.memory.now(), reason{format: format, parent: parent.Claim})
}

// crossed is a's conditions with one of b's, making room for it if need be.
func (m *Mind) crossed(a, b market.Reading) market.Reading {
	taken := m.pickProbe(b)
	if a.Level(taken) == market.Unset && a.Len() == grimoire.MaxConditions {
		a = a.With(m.pickProbe(a), market.Unset)
	}
	return a.With(taken, b.Level(taken))
}

// combine joins the conditions of two rules, under the conclusion of one: an
// entry, an exit, a size or a forecast.
func (m *Mind) combine(a, b *grimoire.Rule) {
	claim := b.Claim
	claim.When = m.crossed(a.When, b.When)
	m.derive(combinational, claim, "joins the conditions of another rule to %[2]q", b)
}

// bisociate finds a rule of the opposite regime, one that needs some probe at the
// other extreme, and carries the first rule's conclusion over into it.
func (m *Mind) bisociate(a *grimoire.Rule) {
	playbook := m.memory.Playbook
	start := m.stream.IntN(len(playbook))
	for i := range playbook {
		// Low is 01 and High is 11, so opposites share the low bit and differ in the high.
		b := &playbook[(start+i)%len(playbook)]
		if a.When&b.When&((a.When^b.When)>>1)&market.EveryProbe == 0 {
			continue
		}
		claim := a.Claim
		claim.When = overlay(m.crossed(b.When, a.When), b.When)
		if claim.When.Len() > grimoire.MaxConditions {
			claim.When = b.When
		}
		m.derive(bisociation, claim, "carries %[2]q into the opposite regime", a)
		return
	}
}

// blend carries a rule between spot trading and providing liquidity. Both time
// their entries against the price's movement, so each has a use for what the other knows.
func (m *Mind) blend(rule *grimoire.Rule) {
	switch d := rule.Dimension; {
	case d == grimoire.Direction || d == grimoire.ExitGuard:
		m.derive(blending, grimoire.Guard(grimoire.RangeGuard, rule.When), "the move that %[2]q expects would carry the price out of a range", rule)
	case d == grimoire.RangeGuard || d == grimoire.Volatility && rule.Level == market.High:
		m.derive(blending, grimoire.Guard(grimoire.SizeGuard, rule.When), "what threatens a range in %[2]q threatens a spot position too", rule)
	default:
		m.derive(blending, m.likelierDirection(rule.When), "the flow behind %[2]q may push the price as well", rule)
	}
}

// likelierDirection is the claim about the next hour that the episodes favour.
func (m *Mind) likelierDirection(when market.Reading) grimoire.Claim {
	claim := grimoire.Claim{When: when, Dimension: grimoire.Direction, Level: market.High, Horizon: grimoire.Long}
	if _, lift := m.memory.Episodes.Replay(claim); lift < 0 {
		claim.Level = market.Low
	}
	return claim
}

// explore moves one condition a level at a time, while the rule still pays on
// the episodes, and proposes what it finds at the boundary.
func (m *Mind) explore(rule *grimoire.Rule) {
	probe, claim := m.pickProbe(rule.When), rule.Claim
	step := 1
	if level := claim.When.Level(probe); level == market.High || level == market.Middle && m.stream.Uint64()&1 == 0 {
		step = -1
	}
	for level := int(claim.When.Level(probe)) + step; level >= int(market.Low) && level <= int(market.High); level += step {
		moved := claim
		moved.When = moved.When.With(probe, market.Level(level))
		if _, lift := m.memory.Episodes.Replay(moved); lift <= 0 {
			if claim == rule.Claim {
				m.derive(exploratory, m.beyond(moved), "%[2]q stops paying here", rule)
				return
			}
			break
		}
		claim = moved
	}
	m.derive(exploratory, claim, "%[2]q still pays as far as this", rule)
}

// beyond is what to believe where a claim has stopped paying.
func (m *Mind) beyond(failed grimoire.Claim) grimoire.Claim {
	if failed.Dimension == grimoire.Direction && failed.Level == market.High {
		return grimoire.Guard(grimoire.ExitGuard, failed.When)
	}
	return m.inverse(failed)
}

// inverse denies a claim. The denial of a guard is that its conditions are an opportunity.
func (m *Mind) inverse(claim grimoire.Claim) grimoire.Claim {
	switch {
	case claim.Dimension.IsGuard():
		return grimoire.Claim{When: claim.When, Dimension: grimoire.Direction, Level: market.High, Horizon: grimoire.Long}
	case claim.Level == market.Middle:
		claim.Level = market.Low + 2*market.Level(m.stream.Uint64()&1)
	default:
		claim.Level = market.Low + market.High - claim.Level
	}
	return claim
}

// transform changes the space of ideas: it denies a rule of the playbook, or
// trades on a probe that no trading rule uses.
func (m *Mind) transform() {
	const everyMarketProbe = market.Reading(1<<(2*market.MarketProbes) - 1)
	unused := everyMarketProbe
	for _, i := range m.trading {
		when := m.memory.Playbook[i].When
		unused = overlay(unused, when) &^ when
	}
	if len(m.memory.Playbook) > 0 && (unused == 0 || m.turns.transformation.next(2) == 0) {
		rule := m.pickRule()
		m.derive(transformational, m.inverse(rule.Claim), "supposes that %[2]q is wrong", rule)
		return
	}
	probe := m.pickProbe(unused)
	claim := m.likelierDirection(only(probe, market.Low+2*market.Level(m.stream.Uint64()&1)))
	m.propose(transformational, claim, m.memory.now(), reason{format: "no trading rule looks at %[1]s", subject: probe.String()})
}
