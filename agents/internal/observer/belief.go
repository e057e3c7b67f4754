package observer

import (
	"math"

	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
)

// Belief is a forecast, with the chance given to its level in each dimension.
// The other two levels share the rest equally.
type Belief struct {
	Forecast market.Reading
	Chances  [market.ForecastProbes]float32
}

// odds is a chance, rounded to a 64th so that its logarithms can be looked up.
// Index 1 is for the level forecast, and 0 for each of the others.
type odds struct{ chance, bits [2]float64 }

var oddsTable = func() (table [64]odds) {
	for i := range table {
		hit := float64((float64(i) + 0.5) / 64)
		table[i].chance = [2]float64{(1 - hit) / 2, hit}
		for j, chance := range table[i].chance {
			table[i].bits[j] = portable.Log(chance) * math.Log2E
		}
	}
	return table
}()

func (b *Belief) odds(p market.Probe) *odds {
	return &oddsTable[min(max(int32(b.Chances[p]*64), 0), 63)]
}

func same(a, b market.Level) (one int) {
	if a == b {
		one = 1
	}
	return one
}

// Believe takes in the seat's belief at a lesson. It scores the last one on what
// has happened since, and measures how far the new one has moved from it.
// Dimensions count by their weights.
func (s *Seat) Believe(day *Day, belief *Belief, outcome market.Reading, weights *[market.ForecastProbes]float64) {
	var divergence, score float64
	for p := range market.Probe(market.ForecastProbes) {
		was, is := s.belief.odds(p), belief.odds(p)
		score += float64(weights[p] * was.bits[same(s.belief.Forecast.Level(p), outcome.Level(p))])
		// Of the three levels, one is forecast now, and one more was if the forecast changed.
		kept := same(s.belief.Forecast.Level(p), belief.Forecast.Level(p))
		bits := float64(is.chance[1]*(is.bits[1]-was.bits[kept])) + float64(is.chance[0]*(is.bits[0]+is.bits[0]-was.bits[0]-was.bits[1-kept]))
		divergence += float64(weights[p] * bits)
	}
	if s.belief.Forecast != 0 {
		s.findings.InformationGain.Add(divergence * 1000 / market.ForecastTicks)
		if day.informed {
			s.findings.LogScore.Add(score)
		}
	}
	s.belief = *belief
}

// entropy is the information in the day's readings, as if the probes were independent.
func (s *Seat) entropy(day *Day) (bits float64) {
	for p := range market.Probe(market.Probes) {
		for _, lessons := range s.readings(day, p)[market.Low:] {
			if share := float64(lessons.count()) / lessonsPerDay; share > 0 {
				bits -= float64(share * portable.Log(share) * math.Log2E)
			}
		}
	}
	return bits
}
