package agents

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/base/pulse"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// scorer weighs the dimensions of a forecast. One that the tape does not observe
// has no weight, and the others are rescaled.
type scorer struct {
	weights [market.ForecastProbes]float64
	pulse.Scoring
}

func newScorer(m *market.Market, alpha float64) scorer {
	s := scorer{weights: [...]float64{0.35, 0.25, 0.20, 0.10, 0.10}, Scoring: pulse.Scoring{Alpha: alpha}}
	total := 0.0
	for p := range s.weights {
		if !m.Observes(market.Probe(p)) {
			s.weights[p] = 0
		}
		total += s.weights[p]
	}
	for p := range s.weights {
		s.weights[p] /= total
	}
	for combination := range s.ByMisses {
		accuracy := 0.0
		for p, weight := range s.weights {
			if combination>>p&1 == 0 {
				accuracy += weight
			}
		}
		s.ByMisses[combination] = min(accuracy, 1)
	}
	return s
}

func (s *scorer) accuracy(forecast, outcome market.Reading) float64 {
	return s.Accuracy(uint32(forecast), uint32(outcome))
}

// scoredAt reports whether the forecasts that fall due at a tick count.
func scoredAt(tick sim.Tick, frame *market.Frame) bool {
	return tick > market.ForecastTicks && frame.Informed(market.ForecastTicks)
}

// pick turns a uniform draw into a dimension, in proportion to the weights.
func (s *scorer) pick(draw float64) grimoire.Dimension {
	var passed uint64
	for _, weight := range &s.weights {
		draw -= weight
		passed += portable.OneIf(draw >= 0)
	}
	return grimoire.Dimension(passed % market.ForecastProbes)
}
