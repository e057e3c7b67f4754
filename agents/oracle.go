package agents

import "github.com/bardo-sim/bardo/grimoire"

// consultOracle shares with the clade what the Golem has come to trust, and
// weighs what its siblings have shared.
func (s *seat) consultOracle() {
	if !s.on.CryptOracle {
		return
	}
	s.store.Offer(s.conduct.shareFrom, s.conduct.shareLimit, func(rule *grimoire.Rule) {
		s.oracle.post(rule, s.key.Seat)
		s.tally.shared++
	})
	s.read(&s.oracle, &s.oracleRead, grimoire.FromOracle)
}

// meetClade lets a newborn ask the Oracle for its siblings' playbooks.
func (s *seat) meetClade() {
	if !s.on.CryptOracle {
		return
	}
	for _, sibling := range s.seats {
		if sibling == s || !sibling.alive {
			continue
		}
		for rule := range sibling.store.All {
			if rule.InPlaybook() && rule.Origin != grimoire.FromTemplate {
				s.borrow(rule, grimoire.FromOracle)
			}
		}
	}
}
