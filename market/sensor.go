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
	keptPrices  = 1024
)

// flows are what the probes add up over ForecastTicks.
type flows struct{ squaredReturn, yield, baseFee float64 }

func (a flows) plus(b flows) flows {
	return flows{a.squaredReturn + b.squaredReturn, a.yield + b.yield, a.baseFee + b.baseFee}
}

// sensor reads the market probes one tick after another, so it cannot see ahead.
type sensor struct {
	ticks  uint
	prices [keptPrices]float64
	// recent is a ring, and is summed from its start, where the latest rows lie. lap is the sum of those.
	recent [ForecastTicks]flows
	lap    flows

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
	s.prices[s.ticks%keptPrices] = tick.Close
	change := s.returnOver(1)
	squared := float64(change * change)
	surprise = math.Sqrt(squared / atLeast(s.fastVariance, minVariance))
	s.fastVariance = s.average(s.fastVariance, squared, TicksPerHour)
	s.slowVariance = s.average(s.slowVariance, squared, 4*TicksPerHour)
	s.averagePrice = s.average(s.averagePrice, tick.Close, 3*TicksPerHour)

	place := s.ticks % ForecastTicks
	if place == 0 {
		s.lap = flows{}
	}
	latest := flows{squared, volumeOverLiquidity(tick.VolumeUSD, tick.Liquidity), tick.BaseFeeWei}
	sum := s.lap.plus(latest)
	s.recent[place], s.lap = latest, sum
	for _, older := range s.recent[place+1:] {
		sum = sum.plus(older)
	}
	reading = s.read(Momentum, s.returnOver(ForecastTicks)) |
		s.read(Volatility, sum.squaredReturn) |
		s.read(Yield, sum.yield) |
		s.read(Gas, sum.baseFee) |
		s.read(Liquidity, tick.Liquidity) |
		s.read(Trend, s.returnOver(TicksPerHour)) |
		s.read(Drift, s.returnOver(driftTicks)) |
		s.read(Stretch, tick.Close/s.averagePrice-1) |
		s.read(Turbulence, s.slowVariance)
	if place == 0 {
		s.sample()
	}
	return reading, surprise
}

func (s *sensor) read(p Probe, value float64) Reading {
	s.values[p] = value
	return Reading(s.bands[p].level(value)) << (2 * p)
}

// sample revises the thresholds. The searches come first, so that they overlap.
func (s *sensor) sample() {
	var moves [MarketProbes]move
	for p := range moves {
		moves[p] = s.history[p].find(s.values[p])
	}
	for p := range moves {
		s.history[p].put(moves[p])
		s.bands[p] = s.history[p].band(1, 3)
	}
}

// volumeOverLiquidity is 0 for an empty pool, in which a position earns nothing.
func volumeOverLiquidity(volumeUSD, liquidity float64) float64 {
	if liquidity == 0 {
		return 0
	}
	return volumeUSD / atLeast(liquidity, 1)
}

func (s *sensor) returnOver(ticks uint) float64 {
	return s.prices[s.ticks%keptPrices]/s.prices[(s.ticks-ticks)%keptPrices] - 1
}

// average is a plain mean until span ticks have passed, and exponential after.
func (s *sensor) average(mean, x float64, span uint) float64 {
	share := 1 / float64(span)
	if s.ticks < span {
		share = 1 / float64(s.ticks)
	}
	return portable.Toward(mean, x, share)
}

// sigma is the standard deviation of one tick's return.
func (s *sensor) sigma() float64 { return math.Sqrt(atLeast(s.slowVariance, minVariance)) }

// atLeast is max, without the time that it spends on signed zeros.
func atLeast(x, floor float64) float64 {
	if x < floor {
		return floor
	}
	return x
}
