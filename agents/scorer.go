package agents

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// scorer weighs the dimensions of a forecast. One that the tape does not observe
// has no weight, and the others are rescaled.
type scorer struct {
	weights [market.ForecastProbes]float64
	// byMisses is the accuracy for each combination of wrong dimensions.
	byMisses [1 << market.ForecastProbes]float64
}

func newScorer(m *market.Market) scorer {
	s := scorer{weights: [...]float64{0.35, 0.25, 0.20, 0.10, 0.10}}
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
	for combination := range s.byMisses {
		var wrong market.Reading
		accuracy := 0.0
		for p, weight := range s.weights {
			if combination>>p&1 != 0 {
				wrong = wrong.With(market.Probe(p), market.Low)
			} else {
				accuracy += weight
			}
		}
		s.byMisses[misses(wrong, 0)] = min(accuracy, 1)
	}
	return s
}

// misses packs into five bits the forecast probes on which two readings differ.
func misses(a, b market.Reading) uint32 {
	differ := uint32(a ^ b)
	differ = (differ | differ>>1) & 0b01_01_01_01_01
	return (differ | differ>>5) & 31
}

func (s *scorer) accuracy(forecast, outcome market.Reading) float64 {
	return s.byMisses[misses(forecast, outcome)]
}

// pick turns a uniform draw into a dimension, in proportion to the weights.
func (s *scorer) pick(draw float64) grimoire.Dimension {
	for p, weight := range s.weights {
		if draw -= weight; draw < 0 {
			return grimoire.Dimension(p)
		}
	}
	return grimoire.Direction
}
