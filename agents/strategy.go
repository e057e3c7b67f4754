package agents

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// strategy is a template: the playbook that a Golem is born with.
type strategy struct {
	playbook []grimoire.Rule
}

// StrategyNames lists the strategy templates, the default first.
func StrategyNames() []string { return []string{"adaptive", "momentum", "mean-reversion"} }

// templateEstimate is the return that a template expects, in standard deviations an hour.
const templateEstimate = 0.25

func strategyNamed(name string) (strategy, error) {
	expect := func(probe market.Probe, level, direction market.Level) grimoire.Rule {
		return grimoire.Rule{
			Claim:    grimoire.Claim{When: market.Reading(0).With(probe, level), Dimension: grimoire.Direction, Level: direction, Horizon: grimoire.Long},
			Estimate: templateEstimate, Confidence: grimoire.PlaybookConfidence, Kind: grimoire.Heuristic, Origin: grimoire.FromTemplate,
		}
	}
	momentum := []grimoire.Rule{expect(market.Trend, market.High, market.High), expect(market.Trend, market.Low, market.Low)}
	reversion := []grimoire.Rule{expect(market.Stretch, market.Low, market.High), expect(market.Stretch, market.High, market.Low)}
	switch name {
	case "adaptive":
		return strategy{playbook: append(momentum, reversion...)}, nil
	case "momentum":
		return strategy{playbook: momentum}, nil
	case "mean-reversion":
		return strategy{playbook: reversion}, nil
	}
	return strategy{}, fmt.Errorf("there is no strategy %q; choose one of %s", name, strings.Join(StrategyNames(), ", "))
}
