package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// phage is a short-lived audit of one rule that the Golem acts on. Evidence
// outweighs a long good record only slowly; a phage looks at the last 11 hours
// alone. It knows no more than the Golem's episodes, and is wrong as often as they mislead.
type phage struct {
	stream sim.Stream
	// suspect is the rule to test next, if one has been singled out.
	suspect, target grimoire.Claim
}

const (
	phageTicks = 50
	// phageCases is the fewest episodes on which a phage will conclude.
	phageCases = 3
)

func (s *seat) schedulePhage() {
	if s.on.Phages {
		s.schedule(releasePhage, max(market.Days(1/s.Phages.PerDay), phageTicks))
	}
}

// releasePhage picks a rule, if the Golem has the vitality to spare.
func (s *seat) releasePhage() {
	p := &s.phage
	if s.conduct.phase <= clocks.Stable {
		p.target, p.suspect = p.suspect, grimoire.Claim{}
		if p.target.When == 0 || s.store.Find(p.target) == nil {
			p.target = s.pickTrusted(s.scorer.pick(p.stream.Float64()))
		}
		if p.target.When != 0 {
			s.account.Pay(ledger.Phage, s.prices.phage)
			s.schedule(concludePhage, phageTicks)
		}
	}
	s.schedulePhage()
}

// pickTrusted draws one of the rules of a dimension that the Golem acts on, if there are any.
func (s *seat) pickTrusted(d grimoire.Dimension) (picked grimoire.Claim) {
	seen := 0
	for rule := range s.store.Shelf(d) {
		if rule.Actionable() {
			if seen++; s.phage.stream.IntN(seen) == 0 {
				picked = rule.Claim
			}
		}
	}
	return picked
}

// concludePhage confirms the rule, or cuts its confidence and makes it the next suspect.
func (s *seat) concludePhage() {
	target := s.phage.target
	rule := s.store.Find(target)
	cases, lift := s.episodes.Replay(target)
	tested := rule != nil && cases >= phageCases
	finding := "inconclusive"
	if tested && lift > 0 {
		finding = "confirmed"
		s.store.Confirm(target, s.now)
	} else if tested {
		finding, s.phage.suspect = "falsified", target
		s.store.Doubt(target, float64(rule.Confidence)-s.Phages.Penalty, s.now)
		s.cache.flush()
	}
	s.tally.counts[phages]++
	s.tally.rates[phageConfirmations].Count(tested && lift > 0)
	s.tally.rates[phageKills].Count(tested && lift <= 0)
	if s.tracing {
		s.note("phage", "%s: %v (a lift of %+.2f in %d cases)", finding, target, lift, cases)
	}
}
