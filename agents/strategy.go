package agents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/grimoire"
)

// strategy is the playbook that a Golem is born with, and the venues that it may use.
type strategy struct {
	tradesSpot, provides bool
	playbook             []grimoire.Rule
}

// StrategyNames lists the strategy templates, the default first.
func StrategyNames() []string { return []string{"adaptive", "momentum", "mean-reversion", "lp"} }

var (
	momentumRules  = []string{"when trend high then price up in 90 ticks", "when trend low then price down in 90 ticks"}
	reversionRules = []string{"when stretch low then price up in 90 ticks", "when stretch high then price down in 90 ticks"}
	providerRules  = []string{
		"when yield high then yield high in 15 ticks", "when yield low then yield low in 15 ticks",
		"when volatility high then volatility high in 15 ticks", "when volatility low then volatility low in 15 ticks",
	}
)

// What a starting rule expects: a return in standard deviations, or a share of hits.
const startingReturn, startingHitRate = 0.25, 0.6

// newStrategy takes the template's venues, and its rules unless a playbook is given.
func newStrategy(template string, playbook []string) (strategy, error) {
	var s strategy
	var rules []string
	switch template {
	case "adaptive":
		s.tradesSpot, s.provides, rules = true, true, slices.Concat(momentumRules, reversionRules, providerRules)
	case "momentum":
		s.tradesSpot, rules = true, momentumRules
	case "mean-reversion":
		s.tradesSpot, rules = true, reversionRules
	case "lp":
		s.provides, rules = true, providerRules
	default:
		return s, fmt.Errorf("there is no strategy %q; choose one of %s", template, strings.Join(StrategyNames(), ", "))
	}
	if playbook != nil {
		rules = playbook
	}
	for _, text := range rules {
		claim, err := grimoire.ParseClaim(text)
		if err != nil {
			return s, err
		}
		rule := grimoire.Rule{Claim: claim, Estimate: startingHitRate, Confidence: grimoire.PlaybookConfidence, Kind: grimoire.Heuristic, Origin: grimoire.FromTemplate}
		if claim.Dimension == grimoire.Direction || claim.Dimension == grimoire.ExitGuard {
			rule.Estimate = startingReturn
		}
		s.playbook = append(s.playbook, rule)
	}
	return s, nil
}

// CheckPlaybook reports a starting rule that cannot be read, or for which a store has no room.
func (p Params) CheckPlaybook(playbook []string) error {
	s, err := newStrategy(StrategyNames()[0], playbook)
	if err != nil {
		return err
	}
	store := new(grimoire.Store)
	store.Reset(&p.Grimoire, 0, nil)
	for _, rule := range s.playbook {
		if !store.Adopt(rule, 0) && store.Find(rule.Claim) == nil {
			return fmt.Errorf("rule %q: there are more %v rules than their quota under model.grimoire allows", rule.Claim, rule.Dimension)
		}
	}
	return nil
}

func (s *strategy) exploresIn() venue {
	if s.tradesSpot {
		return inSpot
	}
	return inPool
}
