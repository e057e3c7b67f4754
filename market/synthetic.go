package market

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// syntheticStartMs is 2025-01-01T00:00:00Z.
const syntheticStartMs = 1_735_689_600_000

// Tape generates a day of warm-up and then the given number of ticks, a row for
// each unless the feed stalls.
func (g Generator) Tape(seed uint64, repetition int, ticks sim.Tick) *Tape {
	tape := g.emptyTape(seed, repetition)
	tape.Rows = make([]Row, 0, WarmUpTicks+ticks)
	s := synthesis{g, sim.Key{Seed: seed, Repetition: repetition}, ticks}
	for row := range s.rows {
		tape.Rows = append(tape.Rows, *row)
	}
	return tape
}

// Market is New of a Tape with that much more warm-up. It folds each row as it
// is made, and so takes under half the memory.
func (g Generator) Market(seed uint64, repetition, extraWarmUpDays int, ticks sim.Tick) *Market {
	tape := g.emptyTape(seed, repetition)
	tape.ExtraWarmUpDays = extraWarmUpDays
	s := synthesis{g, sim.Key{Seed: seed, Repetition: repetition}, tape.warmUp() - WarmUpTicks + ticks}
	return foldMarket(tape, s.rows, syntheticStartMs, ticks, nil, g.Edge != 0)
}

func (g Generator) emptyTape(seed uint64, repetition int) *Tape {
	return &Tape{
		Origin: OriginSynthetic,
		Source: fmt.Sprintf("synthetic, seed %d, repetition %d", seed, repetition),
		Pool:   Pool{Chain: "base", Fee: g.PoolFee}, BarMs: TickMs, Observed: AllColumns,
	}
}

// synthesis is one tape of a generator's, with so many ticks after the first day.
type synthesis struct {
	Generator
	key   sim.Key
	ticks sim.Tick
}

// rows yields each in memory that a later one will take.
func (s *synthesis) rows(yield func(*Row) bool) {
	w, shocks := s.newWeather(s.key), s.newShocks(s.key.For("market shocks"))
	// Every probe is observed, so this cannot fail.
	edge, _ := s.newPlanter(s.key.For("market edge"), AllColumns)
	price, sensor := s.StartPrice, newSensor(s.StartPrice)
	var block [blockTicks]Row
	for first, end := 0, int(WarmUpTicks+s.ticks); first < end; first += blockTicks {
		w.draw()
		kept := 0
		for i := range min(blockTicks, end-first) {
			drift := (float64(s.Trend*w.trend[i]) + edge.drift) * w.sigma[i] / math.Sqrt(TicksPerHour)
			change := portable.Clamp(drift+w.innovation[i], -0.5, 0.5)
			change = float64((1+change)*shocks.next()) - 1
			price = portable.Clamp(price*(1+change), 1e-6, 1e9)

			row, tick := &block[kept], first+i+1
			row.TimeMs, row.Close, row.Low, row.High = syntheticStartMs+int64(tick)*TickMs, price, price, price
			row.BaseFeeWei, row.Liquidity, row.L1FeeWei, row.Sandwich = w.baseFee[i], w.depth[i], AssumedRow().L1FeeWei, 0
			shocks.strike(row)
			row.VolumeUSD = w.volume(row, float64(change*change)+w.churn[i]) * w.burst[i]
			if s.Edge != 0 {
				reading, _ := sensor.sense(row)
				row.Edge = edge.observe(reading)
			}
			// The last row always stays, so that the tape has its full length.
			if !shocks.withholds() || tick == end {
				kept++
			}
		}
		for i := range kept {
			if !yield(&block[i]) {
				return
			}
		}
	}
}
