package pulse

import "github.com/bardo-sim/bardo/internal/base/portable"

// Lanes is the number of seats in a Quartet.
const Lanes = 4

// Lag is the ticks from a forecast to its outcome.
const Lag = 15

// Quartet is four seats, a field at a time.
type Quartet struct {
	// observed and accuracySum belong to the seat, and no birth resets them.
	accuracy, observed, accuracySum                     [Lanes]float64
	fitness, leastFitness, mostFitness                  [Lanes]float64
	luck, base, fromAge, growth, frailty, ceiling, rate [Lanes]float64
	// ageing is −1 while a lane's clocks run, and otherwise 0.
	age, ageing, warmUpTicks, until [Lanes]int64

	// forecasts are those of the last few ticks, and forecast the one in force.
	forecasts [Lag + 1][Lanes]uint32
	forecast  [Lanes]uint32
	// No row may straddle two lines of the cache, in this Quartet or the next.
	_ [16]byte
}

// Scoring is how every forecast of a run is scored.
type Scoring struct {
	// Alpha is the weight of each in fitness.
	Alpha float64
	// ByMisses is the accuracy for each combination of wrong dimensions.
	ByMisses [1 << dimensions]float64
}

// A forecast has two bits for each dimension.
const dimensions = 5

// misses gives a bit for each dimension in which two forecasts differ, by their exclusive or.
var misses = func() (table [1 << (2 * dimensions)]uint8) {
	for differ := range table {
		for d := range dimensions {
			table[differ] |= uint8(min(differ>>(2*d)&3, 1)) << d
		}
	}
	return table
}()

// Accuracy scores a forecast from 0 to 1.
func (s *Scoring) Accuracy(forecast, outcome uint32) float64 {
	return s.ByMisses[misses[(forecast^outcome)%uint32(len(misses))]%uint8(len(s.ByMisses))]
}

// Beat is Life's Score and Grow in each lane. It scores nothing if s is nil. It returns
// a bit for each lane that is not calm, whatever its profit.
func (q *Quartet) Beat(s *Scoring, tick uint, outcome uint32) (restless uint) {
	return beat(q, s, tick, outcome)
}

func plainBeat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint) {
	due := &q.forecasts[(tick-Lag)%(Lag+1)]
	q.forecasts[tick%(Lag+1)] = q.forecast
	for i := range Lanes {
		fitness := q.fitness[i]
		if s != nil {
			accuracy := s.Accuracy(due[i], outcome)
			q.accuracy[i], q.observed[i], q.accuracySum[i] = accuracy, portable.Toward(q.observed[i], accuracy, s.Alpha), q.accuracySum[i]+accuracy
			if q.age[i] >= q.warmUpTicks[i] {
				fitness = portable.Toward(fitness, accuracy, s.Alpha)
			}
		}
		age, fromAge := q.age[i]-q.ageing[i], float64(q.fromAge[i]*q.growth[i])
		rate := hazardRate(q.base[i]+fromAge, q.frailty[i], fitness, q.ceiling[i])
		luck := q.luck[i] - rate
		q.fitness[i], q.age[i], q.fromAge[i], q.rate[i], q.luck[i] = fitness, age, fromAge, rate, luck
		if calm := fitness > q.leastFitness[i] && fitness < q.mostFitness[i] && age < q.until[i] && luck >= 0; !calm && q.ageing[i] != 0 {
			restless |= 1 << i
		}
	}
	return restless
}
