package agents

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Strategy is a way of trading. The Golem that follows it still learns, pays,
// obeys its guards and the PolicyCage, and dies as any other does.
//
// One value serves every Golem, on several goroutines at once, so it must keep
// nothing of its own: a result may depend only on what a Situation holds.
type Strategy interface {
	// Charter is asked for before a run.
	Charter() Charter
	// Decide is called at each lesson and each deliberation.
	// It must not keep the Situation.
	Decide(*Situation) Intent
}

// Charter is what a Golem starts with.
type Charter struct {
	// Spot and Liquidity are the venues that it may use.
	Spot, Liquidity bool
	// Playbook holds rules that grimoire.ParseClaim reads. They count as trusted until evidence retires them.
	Playbook []string
}

// Situation is all that a Strategy may know.
type Situation struct {
	// Past is the market up to this tick. Other runs share it, so it must not be changed.
	Past *market.Past
	// Reading is the probes now, and Forecast what the Golem expects of them in ten minutes.
	Reading, Forecast market.Reading
	// Advice is what the Golem's own rules would do. ExpectedReturn is what they
	// expect of ETH, and RoundTripCost the share of a position that buying and selling costs.
	Advice                        Intent
	ExpectedReturn, RoundTripCost float64
	// Random and Notes are this Golem's alone. Notes are zero at its birth, and keep what is written there.
	Random *sim.Stream
	Notes  *[16]float64
}

// Intent says, for each venue, market.High to be in it and market.Low to be out.
// Any other level leaves things as they are. Spot comes first if both are High.
type Intent struct {
	Spot, Liquidity market.Level
	// Horizon is how long a spot position lasts after the last call for it.
	Horizon grimoire.Horizon
}

// strategy is a Charter as a run uses it.
type strategy struct {
	venues trader.Venues
	// hasDiscretion is false of a Template, which need not be asked since it always takes the advice.
	hasDiscretion bool
	playbook      []grimoire.Rule
}

// What a starting rule expects: a return in standard deviations, or a share of hits.
const startingReturn, startingHitRate = 0.25, 0.6

// newStrategy takes the charter's venues, and its rules unless a playbook is given.
func newStrategy(of Strategy, playbook []string) (strategy, error) {
	if of == nil {
		return strategy{}, fmt.Errorf("there is no strategy; choose one of %v", Templates())
	}
	charter := of.Charter()
	_, template := of.(Template)
	s := strategy{venues: trader.Venues{Spot: charter.Spot, Pool: charter.Liquidity}, hasDiscretion: !template}
	if s.venues == (trader.Venues{}) {
		return s, fmt.Errorf("the strategy %s allows no venue", nameOf(of))
	}
	// A template's own rules are only priors. Those that a user gives are trusted.
	trusted := playbook != nil || !template
	if playbook == nil {
		playbook = charter.Playbook
	}
	for _, text := range playbook {
		claim, err := grimoire.ParseClaim(text)
		if err != nil {
			return s, err
		}
		rule := grimoire.Rule{Claim: claim, Estimate: startingHitRate, Confidence: grimoire.PlaybookConfidence, Kind: grimoire.Heuristic, Origin: grimoire.FromTemplate, Proven: trusted}
		if claim.Dimension == grimoire.Direction || claim.Dimension == grimoire.ExitGuard {
			rule.Estimate = startingReturn
		}
		s.playbook = append(s.playbook, rule)
	}
	return s, nil
}

func nameOf(s Strategy) string {
	if template, ok := s.(Template); ok {
		return string(template)
	}
	return fmt.Sprintf("%T", s)
}

// CheckPlaybook reports a starting rule that cannot be read, or for which a store
// has no room. A nil playbook stands for the strategy's own.
func (p Params) CheckPlaybook(of Strategy, playbook []string) error {
	s, err := newStrategy(of, playbook)
	if err != nil {
		return err
	}
	var held [rules.Flat + 1][]grimoire.Claim
	for _, rule := range s.playbook {
		sort := rules.SortOf(rule.Claim)
		// A template's belief that nothing will change can be done without.
		if !slices.Contains(held[sort], rule.Claim) && (playbook != nil || !mind.Trivial(rule.Claim)) {
			held[sort] = append(held[sort], rule.Claim)
		}
		quota := p.Grimoire.ForecastQuota
		if sort == grimoire.Direction {
			quota = p.Grimoire.DirectionQuota
		} else if rule.Dimension.IsGuard() {
			quota = p.Grimoire.GuardQuota
		}
		if len(held[sort]) > quota {
			return fmt.Errorf("rule %q: there are more %v rules than their quota under model.grimoire allows", rule.Claim, rule.Dimension)
		}
	}
	return nil
}

// discretion is what a Golem keeps for its Strategy.
type discretion struct {
	random sim.Stream
	notes  [16]float64
}

// consult lets the strategy have the last word on a decision.
func (s *seat) consult(d *trader.Decision, reading market.Reading, own *discretion) {
	advice := Intent{d.Spot, d.Pool, d.Outlook.Horizon}
	// Field by field, since a whole struct would be built elsewhere and then copied.
	now := &s.clade.situation
	now.Reading, now.Forecast, now.Advice, now.ExpectedReturn, now.RoundTripCost = reading, d.Forecast.Levels, advice, d.Outlook.Spot, 2*s.trader.Frictions.Spot
	now.Past, now.Random, now.Notes = &s.kit.Past, &own.random, &own.notes
	intent := s.world.plugins.strategy.Decide(now)
	if intent == advice {
		return
	}
	allowed := func(level market.Level, mayEnter bool) market.Level {
		if level == market.Low || level == market.High && mayEnter {
			return level
		}
		return market.Middle
	}
	if intent.Spot != advice.Spot {
		// The Golem's rules are neither credited nor blamed for a trade that they did not call for.
		d.Cites, d.Outlook.Spot = grimoire.Claim{}, 0
	}
	d.Stances = trader.Stances{Spot: allowed(intent.Spot, s.trader.Venues.Spot), Pool: allowed(intent.Liquidity, s.trader.Venues.Pool)}
	d.Overruled = true
	d.Outlook.Horizon = min(intent.Horizon, grimoire.Long)
}
