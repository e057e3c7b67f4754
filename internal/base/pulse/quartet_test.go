package pulse

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

func TestAForecastMissesByItsDimensions(t *testing.T) {
	var s Scoring
	for combination := range s.ByMisses {
		s.ByMisses[combination] = float64(combination)
	}
	assert.Zero(t, s.Accuracy(0b11_10_01_11_10, 0b01_11_10_01_11_10), "a sixth probe is no part of a forecast")
	assert.EqualValues(t, 0b10011, s.Accuracy(0b01_10_01_10_01, 0b11_10_01_11_10))
}

// Both twins must give each lane the very bits that a Life alone has.
func TestAQuartetIsFourLives(t *testing.T) {
	for _, beat := range []func(*Quartet, *Scoring, uint, uint32) uint{(*Quartet).Beat, plainBeat} {
		random, scoring := rand.New(rand.NewPCG(1, 1)), Scoring{Alpha: 0.05}
		for i := range scoring.ByMisses {
			scoring.ByMisses[i] = random.Float64()
		}
		var (
			q     Quartet
			seats [Lanes]struct {
				Life
				lane          Lane
				stopped       bool
				forecasts     []uint32
				observed, sum float64
			}
			restlessTicks int
		)
		for i := range seats {
			seats[i].lane, seats[i].observed, seats[i].forecasts = q.Lane(i, 0.5), 0.5, make([]uint32, Lag+1)
		}
		const ticks = 5000
		for tick := uint(1); tick <= ticks; tick++ {
			for i := range seats {
				s := &seats[i]
				s.forecasts = append(s.forecasts[1:], s.forecasts[Lag])
				if tick == 1 || random.IntN(300) == 0 {
					s.Life, s.stopped, s.forecasts[Lag] = Life{
						Fitness: 0.5, Alpha: scoring.Alpha, WarmUpTicks: random.IntN(50),
						Hazard: Hazard{Luck: random.ExpFloat64(), Base: 1e-3, FromAge: 1e-4, Growth: 1.02, Frailty: 2, Ceiling: 0.01},
						Calm:   Calm{-1, 1, 0.42, 0.58, random.IntN(600)},
					}, false, random.Uint32()
					s.lane.Start(&s.Life, s.forecasts[Lag])
				}
			}
			outcome, scored := random.Uint32(), &scoring
			if random.IntN(10) == 0 {
				scored = nil
			}
			restless := beat(&q, scored, tick, outcome)
			for i := range seats {
				s := &seats[i]
				if scored != nil {
					accuracy := scoring.Accuracy(s.forecasts[0], outcome)
					s.Score(accuracy)
					s.observed, s.sum = portable.Toward(s.observed, accuracy, scoring.Alpha), s.sum+accuracy
					require.True(t, accuracy == s.lane.Accuracy())
				}
				if !s.stopped {
					s.Grow()
					reported := s.Life
					s.lane.Report(&reported)
					require.True(t, reported == s.Life, "lane %d at tick %d", i, tick)
				}
				observed, sum := s.lane.Observed()
				require.True(t, observed == s.observed && sum == s.sum && s.lane.Fitness() == s.Fitness, "lane %d at tick %d", i, tick)
				require.Equal(t, !s.stopped && !s.IsCalm(), restless>>i&1 != 0, "lane %d at tick %d", i, tick)
				restlessTicks += int(restless >> i & 1)

				if s.stopped = s.stopped || random.IntN(1000) == 0; s.stopped {
					s.lane.Stop()
				} else if random.IntN(5) == 0 {
					s.forecasts[Lag] = random.Uint32()
					s.lane.Forecast(tick, s.forecasts[Lag])
				}
			}
		}
		assert.InDelta(t, 0.5, float64(restlessTicks)/(Lanes*ticks), 0.4, "the lanes should be calm at some ticks, and restless at others")
	}
}

func TestALaneAtItsBoundIsRestless(t *testing.T) {
	var q Quartet
	for i, calm := range [Lanes]Calm{{0, 0, 0.5, 1, 9}, {0, 0, 0, 0.5, 9}, {0, 0, 0, 1, 1}, {0, 0, 0, 1, 2}} {
		q.Lane(i, 0).Start(&Life{Fitness: 0.5, Calm: calm}, 0)
	}
	assert.EqualValues(t, 0b0111, q.Beat(nil, 1, 0))
}
