package rules

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Scorer weighs the dimensions of a forecast. One that the tape does not observe
// has no weight, and the others are rescaled.
type Scorer struct {
	Weights [market.ForecastProbes]float64
	// byMisses is the accuracy by the bits in which a forecast and its outcome differ.
	byMisses [1 << (2 * market.ForecastProbes)]float64
}

// NewScorer returns the scorer of a market.
func NewScorer(m *market.Market) *Scorer {
	s := &Scorer{Weights: [...]float64{market.Momentum: 0.35, market.Volatility: 0.25, market.Yield: 0.20, market.Gas: 0.10, market.Liquidity: 0.10}}
	total := 0.0
	for p := range s.Weights {
		if !m.Observes(market.Probe(p)) {
			s.Weights[p] = 0
		}
		total += s.Weights[p]
	}
	for p := range s.Weights {
		s.Weights[p] /= total
	}
	for differ := range s.byMisses {
		accuracy := 0.0
		for p, weight := range s.Weights {
			if market.Reading(differ).Level(market.Probe(p)) == market.Unset {
				accuracy += weight
			}
		}
		s.byMisses[differ] = min(accuracy, 1)
	}
	return s
}

// Accuracy scores a forecast from 0 to 1.
func (s *Scorer) Accuracy(forecast, outcome market.Reading) float64 {
	return s.byMisses[(forecast^outcome)%market.Reading(len(s.byMisses))]
}

// Scored reports whether the forecasts that fall due at a tick count.
func Scored(tick sim.Tick, frame *market.Frame) bool {
	return tick > market.ForecastTicks && frame.Informed(market.ForecastTicks)
}

// Pick turns a uniform draw into a dimension, in proportion to the weights.
func (s *Scorer) Pick(draw float64) grimoire.Dimension {
	var passed uint64
	for _, weight := range &s.Weights {
		draw -= weight
		passed += portable.OneIf(draw >= 0)
	}
	return grimoire.Dimension(passed % market.ForecastProbes)
}
