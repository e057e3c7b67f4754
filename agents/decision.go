package agents

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// decision is the result of a deliberation: a verdict, and the grounds for it.
type decision struct {
	forecast grimoire.Forecast
	verdict
	tier    tier
	outlook outlook
	// cites is the rule that a spot trade would rest on.
	cites grimoire.Claim
}

// verdict is, with the levels forecast, the part of a decision that shows in conduct.
type verdict struct {
	// guards has a bit for each dimension whose guard applies.
	guards uint16
	stances
}

func (d *decision) agrees(levels market.Reading, v verdict) bool {
	return d.forecast.Levels == levels && d.verdict == v
}

func (v *verdict) guarded(guard grimoire.Dimension) bool { return v.guards>>guard&1 != 0 }

// decide weighs the rules retrieved, and reports whether any leant the forecast of direction.
func (s *seat) decide(d *decision, recalls []grimoire.Recall) (leant bool) {
	f := &d.forecast
	*f = s.guess
	d.guards = s.store.Advise(f, recalls, s.Trading.GuardConfidence)
	d.outlook.pool = s.poolOutlooks.of(f.Levels) * s.optimism
	lean := s.lean(d, recalls)
	d.stances = s.weighUp(&d.outlook, &s.style)
	if lean == 0 {
		return false
	}
	// An hour's drift of z standard deviations adds about 0.15z to the chance of
	// the outer tercile of a ten-minute return.
	f.Levels = f.Levels.With(market.Momentum, market.High-2*market.Level(math.Float64bits(lean)>>63))
	f.Chances[market.Momentum] = float32(1.0/3 + 0.15*math.Abs(lean)/float64(len(recalls)))
	return true
}

// rootTicks scales a standard deviation from one tick to each horizon.
var rootTicks = [2]float64{math.Sqrt(float64(grimoire.Short.Ticks())), math.Sqrt(float64(grimoire.Long.Ticks()))}

// lean sums what the rules of direction expect. Every one counts in that, but only the actionable ones shape the outlook.
func (s *seat) lean(d *decision, recalls []grimoire.Recall) (lean float64) {
	var expected, trust float64
	d.cites, d.outlook.spot, d.outlook.horizon = grimoire.Claim{}, 0, grimoire.Short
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
			d.outlook.horizon |= rule.Horizon
		}
	}
	if trust > 0 {
		d.outlook.spot = expected * float64(s.frame.Sigma) * s.optimism / trust
	}
	return lean
}
