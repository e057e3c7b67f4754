package market

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// The lengths of time that the whole model shares.
const (
	TickMs       = 40_000
	TicksPerHour = 90
	TicksPerDay  = 24 * TicksPerHour
	// WarmUpTicks precede every run, so that its first thresholds have a past.
	WarmUpTicks = TicksPerDay
	// ForecastTicks is how far ahead a forecast looks, and the span of the fast probes.
	ForecastTicks    = 15
	ForecastsPerHour = TicksPerHour / ForecastTicks
)

// Micros is an amount of money in millionths of a USDC.
type Micros int64

// ToMicros rounds an amount of USDC. Amounts beyond a trillion either way are
// cut to that, because CPUs disagree about converting a float that does not fit.
func ToMicros(usdc float64) Micros {
	// A sum with this has no bits left for a fraction, so it rounds any amount below 2⁵¹.
	const whole = 0x1.8p52
	if usdc*usdc < 1e18 {
		return Micros(float64(usdc*1e6) + whole - whole)
	}
	return Micros(math.RoundToEven(portable.Clamp(usdc, -1e12, 1e12) * 1e6))
}

// USDC returns the amount in whole USDC.
func (m Micros) USDC() float64 { return float64(m) / 1e6 }

// Days returns the number of ticks nearest to the given number of days.
func Days(days float64) sim.Tick { return sim.Tick(math.Round(days * TicksPerDay)) }
