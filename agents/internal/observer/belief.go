package observer

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// odds is a chance, rounded to a 64th so that its logarithms can be looked up.
// Index 1 is for the level forecast, and 0 for each of the other two, which share the rest.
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

// held is a forecast with its chances as places in oddsTable.
type held struct {
	forecast market.Reading
	odds     [market.ForecastProbes]uint8
}

// beliefEvery is how many lessons pass between two beliefs that are scored. It shares no factor with an hour, so each part of one is sampled alike.
const beliefEvery = 7

// Sampling reports whether the seat's belief is wanted at a lesson: for one that will be scored, or for the next.
func (s *Seat) Sampling(now *Moment) bool {
	if s.v1 != nil || now.lesson%beliefEvery < 2 {
		return true
	}
	s.belief.forecast = 0
	return false
}

// Believe takes in the seat's belief at a lesson. It scores the last one on what
// has happened since, and measures how far the new one has moved from it.
// Dimensions count by their weights.
func (s *Seat) Believe(now *Moment, belief *grimoire.Forecast, outcome market.Reading, weights *[market.ForecastProbes]float64) {
	var divergence, score float64
	// Each has a 1 at the low bit of the probes that are alike.
	came, stayed := alike(s.belief.forecast, outcome), alike(s.belief.forecast, belief.Levels)
	for p, chance := range &belief.Chances {
		place := uint8(min(uint32(chance*64), 63))
		was, is := &oddsTable[s.belief.odds[p]%64], &oddsTable[place%64]
		score += float64(weights[p] * was.bits[came&1])
		// Of the three levels, one is forecast now, and one more was if the forecast changed.
		kept := stayed & 1
		s.belief.odds[p], came, stayed = place, came>>2, stayed>>2
		bits := float64(is.chance[1]*(is.bits[1]-was.bits[kept])) + float64(is.chance[0]*(is.bits[0]+is.bits[0]-was.bits[0]-was.bits[kept^1]))
		divergence += float64(weights[p] * bits)
	}
	if s.belief.forecast != 0 {
		s.findings.InformationGain.Add(divergence * 1000 / market.ForecastTicks)
		if now.informed {
			s.findings.LogScore.Add(score)
		}
	}
	s.belief.forecast = belief.Levels
}

func alike(a, b market.Reading) market.Reading { return ^(a ^ b | (a^b)>>1) }

// surprisal holds a level's part in the entropy, by the number of lessons that read it.
var surprisal = func() (table [lessonsPerDay + 1]float64) {
	for lessons := 1; lessons < len(table); lessons++ {
		share := float64(lessons) / lessonsPerDay
		table[lessons] = share * portable.Log(share) * math.Log2E
	}
	return table
}()

// addEntropy adds the information in a day's readings, as if the probes were independent.
func addEntropy(bits float64, probes []probeBits) float64 {
	for p := range probes {
		for level := market.Low; level <= market.High; level++ {
			bits -= surprisal[probes[p][level].count()]
		}
	}
	return bits
}
