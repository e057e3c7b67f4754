package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
)

// Promoted hears from the Grimoire that a rule has earned its place in the playbook.
func (s *seat) Promoted(rule *grimoire.Rule) {
	s.life.Promoted(rule, s.observer.Trusted(rule))
	s.affect.Feel(daimon.RuleConfirmed())
	s.wits.Unsettle()
	s.member.Announce(rule)
	s.traits.Attention.Heed(rule.When, 1)
	s.mirror.PaidOff = s.mirror.PaidOff || rule.Origin == grimoire.FromEpisodes
	if rule.Origin == grimoire.FromDream {
		s.sleep.Settled(rule)
		if imagination.Source(rule.Dream.Source) == imagination.LanguageModel {
			s.clade.consulted.RulesPromoted++
		}
	}
	if s.kit.Tracing {
		s.kit.Note("promotion", "%v (from %v, after %d outcomes)", rule.Claim, rule.Origin, rule.Observations)
	}
}

// Retired hears from the Grimoire that a rule has gone.
func (s *seat) Retired(rule *grimoire.Rule) {
	s.life.Retired(rule)
	switch {
	case rule.Proven:
		s.affect.Feel(daimon.RuleContradicted())
		s.traits.Attention.Heed(rule.When, -1)
		s.wits.Unsettle()
		if s.kit.Tracing {
			s.kit.Note("retirement", "%v", rule.Claim)
		}
	case rule.Origin == grimoire.FromDream:
		s.sleep.Settled(rule)
	}
}
