package agents

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// decision is the result of a deliberation: a verdict, and the grounds for it.
type decision struct {
	verdict
	outlook outlook
	// cites is the rule that a spot trade would rest on.
	cites grimoire.Claim
	// chances are those that the Golem gives its forecast, by dimension.
	chances [market.ForecastProbes]float32
	tier    tier
}

// verdict is the part of a decision that shows in conduct.
type verdict struct {
	forecast market.Reading
	// guards has a bit for each dimension whose guard applies.
	guards uint16
	stances
}

func (v *verdict) guarded(guard grimoire.Dimension) bool { return v.guards>>guard&1 != 0 }

// decide weighs the rules retrieved, and counts the dimensions in which the forecast followed one.
func (s *seat) decide(d *decision, recalls []grimoire.Recall) (followed int) {
	d.chances = s.likeliestChances
	forecast, store := s.likeliest, &s.store
	for dimension := grimoire.Volatility; dimension <= grimoire.Liquidity; dimension++ {
		// A rule counts only if it does better than always naming the commonest level.
		rule, bar := store.Recalled(&recalls[0], dimension), d.chances[dimension]
		if len(recalls) > 1 {
			rule = s.elect(recalls, dimension, bar)
		}
		// Shares of hits are in the order of their bits, and no processor could predict a branch on them.
		chance, least := math.Float32bits(rule.Estimate), math.Float32bits(bar)
		follows := (least - chance) >> 31
		forecast ^= (forecast ^ market.Reading(rule.Level)<<(2*dimension)) & market.Reading(3*follows<<(2*dimension))
		d.chances[dimension], followed = math.Float32frombits(max(chance, least)), followed+int(follows)
	}
	d.forecast, d.guards = forecast, store.Obeyed(&recalls[0], s.Trading.GuardConfidence)
	if s.decideDirection(d, recalls) {
		followed++
	}
	if s.strategy.provides {
		d.outlook.pool = s.poolOutlook(d.forecast) * s.optimism
	}
	d.stances = s.weighUp(&d.outlook, &s.style)
	return followed
}

// elect returns the best of three rules, unless the other two agree on another
// level and outweigh it, by their confidence and by how far they beat the bar.
func (s *seat) elect(recalls []grimoire.Recall, dimension grimoire.Dimension, bar float32) *grimoire.Rule {
	first, second, third := s.store.Recalled(&recalls[0], dimension), s.store.Recalled(&recalls[1], dimension), s.store.Recalled(&recalls[2], dimension)
	weight := func(rule *grimoire.Rule) float32 { return float32(rule.Confidence * max(rule.Estimate-bar, 0)) }
	if second.Level != first.Level && second.Level == third.Level && weight(second)+weight(third) > weight(first) {
		return second
	}
	return first
}

// rootTicks scales a standard deviation from one tick to each horizon.
var rootTicks = [2]float64{math.Sqrt(float64(grimoire.Short.Ticks())), math.Sqrt(float64(grimoire.Long.Ticks()))}

// decideDirection lets every rule lean the forecast, but only the actionable
// ones shape the outlook. It reports whether any leant.
func (s *seat) decideDirection(d *decision, recalls []grimoire.Recall) bool {
	var lean, expected, trust float64
	for i := range recalls {
		rule := s.store.Recalled(&recalls[i], grimoire.Direction)
		if rule.Estimate <= 0 {
			continue
		}
		weighted := float64(rule.Sign() * float64(rule.Estimate*rule.Confidence))
		lean += weighted
		if rule.Actionable() {
			if trust == 0 {
				d.cites = rule.Claim
			}
			expected += float64(weighted * rootTicks[rule.Horizon&1])
			trust += float64(rule.Confidence)
			d.outlook.horizon = max(d.outlook.horizon, rule.Horizon)
		}
	}
	if trust > 0 {
		d.outlook.spot = expected * float64(s.frame.Sigma) * s.optimism / trust
	}
	if lean == 0 {
		return false
	}
	level := market.High - 2*market.Level(math.Float64bits(lean)>>63)
	// An hour's drift of z standard deviations adds about 0.15z to the chance of
	// the outer tercile of a ten-minute return.
	d.forecast, d.chances[grimoire.Direction] = d.forecast.With(market.Momentum, level), float32(1.0/3+0.15*math.Abs(lean)/float64(len(recalls)))
	return true
}
