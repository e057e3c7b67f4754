package market

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

const (
	driftTicks = 6 * TicksPerHour
	// samplesPerDay is how often the thresholds take in a new sample.
	samplesPerDay = TicksPerDay / ForecastTicks
	// minVariance keeps a price that never moves from dividing by zero.
	minVariance = 1e-18
)

// sensor reads the market probes one tick after another, so it cannot see ahead.
type sensor struct {
	ticks  int
	prices [1024]float64
	recent [ForecastTicks]struct{ squaredReturn, yield, baseFee float64 }

	averagePrice, fastVariance, slowVariance float64

	values  [MarketProbes]float64
	history [MarketProbes]trailing
	bands   [MarketProbes]band
}

func newSensor(firstPrice float64) *sensor {
	s := &sensor{averagePrice: firstPrice}
	for i := range s.prices {
		s.prices[i] = firstPrice
	}
	for p := range s.history {
		s.history[p] = newTrailing(samplesPerDay)
	}
	return s
}

// sense takes in one tick, as a row, and returns the probes and the size of the
// tick's return in standard deviations of the hour before it.
func (s *sensor) sense(tick *Row) (reading Reading, surprise float64) {
	s.ticks++
	s.prices[s.ticks%len(s.prices)] = tick.Close
	change := s.returnOver(1)
	squared := float64(change * change)
	surprise = math.Sqrt(squared / max(s.fastVariance, minVariance))
	s.fastVariance = s.average(s.fastVariance, squared, TicksPerHour)
	s.slowVariance = s.average(s.slowVariance, squared, 4*TicksPerHour)
	s.averagePrice = s.average(s.averagePrice, tick.Close, 3*TicksPerHour)

	latest := &s.recent[s.ticks%ForecastTicks]
	latest.squaredReturn, latest.baseFee = squared, tick.BaseFeeWei
	latest.yield = volumeOverLiquidity(tick.VolumeUSD, tick.Liquidity)
	var variance, yield, baseFee float64
	for i := range s.recent {
		variance += s.recent[i].squaredReturn
		yield += s.recent[i].yield
		baseFee += s.recent[i].baseFee
	}
	s.values = [MarketProbes]float64{
		Momentum:   s.returnOver(ForecastTicks),
		Volatility: variance,
		Yield:      yield,
		Gas:        baseFee,
		Liquidity:  tick.Liquidity,
		Trend:      s.returnOver(TicksPerHour),
		Drift:      s.returnOver(driftTicks),
		Stretch:    tick.Close/s.averagePrice - 1,
		Turbulence: s.slowVariance,
	}
	for p := range s.values {
		reading |= Reading(s.bands[p].level(s.values[p])) << (2 * p)
	}
	if s.ticks%ForecastTicks == 0 {
		for p := range s.values {
			s.history[p].add(s.values[p])
			s.bands[p] = s.history[p].band(1, 3)
		}
	}
	return reading, surprise
}

// volumeOverLiquidity is 0 for an empty pool, in which a position earns nothing.
func volumeOverLiquidity(volumeUSD, liquidity float64) float64 {
	if liquidity == 0 {
		return 0
	}
	return volumeUSD / max(liquidity, 1)
}

func (s *sensor) returnOver(ticks int) float64 {
	return s.prices[s.ticks%len(s.prices)]/s.prices[(s.ticks+len(s.prices)-ticks)%len(s.prices)] - 1
}

// average is a plain mean until span ticks have passed, and exponential after.
func (s *sensor) average(mean, x float64, span int) float64 {
	return portable.Toward(mean, x, 1/float64(min(s.ticks, span)))
}

// sigma is the standard deviation of one tick's return.
func (s *sensor) sigma() float64 { return math.Sqrt(max(s.slowVariance, minVariance)) }
