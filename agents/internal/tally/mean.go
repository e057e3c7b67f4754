package tally

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Mean is a running mean, or the ratio of two running totals.
type Mean struct{ Sum, N float64 }

// Add takes in one value.
func (m *Mean) Add(x float64) { m.Sum, m.N = m.Sum+float64(x), m.N+1 }

// Count takes in one case, which is 1 if true and 0 if not.
func (m *Mean) Count(happened bool) { m.Add(float64(int64(portable.OneIf(happened)))) }

// Merge takes in all of another mean's values.
func (m *Mean) Merge(other Mean) { m.Sum, m.N = m.Sum+other.Sum, m.N+other.N }

// Since is the mean of the values taken in after an earlier copy was made.
func (m Mean) Since(earlier Mean) Mean { return Mean{m.Sum - earlier.Sum, m.N - earlier.N} }

// Value is nil until there is something to average.
func (m Mean) Value() *float64 { return Optional(m.Sum/m.N, m.N != 0) }

// Ratio is nil when there is nothing to divide by.
func Ratio(count, of int64) *float64 { return Mean{float64(count), float64(of)}.Value() }

// Optional is a figure as a record holds it.
func Optional[T int64 | float64 | bool](figure T, known bool) *T {
	if !known {
		return nil
	}
	return new(figure)
}

// The periods by which Sharpe ratios are annualised.
const (
	DaysPerYear  = 365
	HoursPerYear = 24 * DaysPerYear
)

// Days turns ticks into days.
func Days(ticks sim.Tick) float64 { return float64(ticks) / market.TicksPerDay }

// Relative is a gain as a share of the equity before it, and 0 where there was none.
func Relative(gain, before market.Micros) float64 {
	if before <= 0 {
		return 0
	}
	return float64(gain) / float64(before)
}

// Moments describes a series of returns. It keeps its own sums, with plain
// arithmetic, so that its figures are the same on every machine.
type Moments struct{ N, mean, squares, downside float64 }

// Add takes in one return.
func (m *Moments) Add(change float64) {
	m.N++
	surplus := change - m.mean
	m.mean += surplus / m.N
	m.squares += float64(surplus * (change - m.mean))
	m.downside += float64(min(change, 0) * change)
}

// Sharpe is annualised. It needs two returns that differ.
func (m *Moments) Sharpe(periodsPerYear float64) (ratio float64, known bool) {
	return m.annualised(m.squares/(m.N-1), periodsPerYear)
}

// Sortino is annualised. It needs two returns, and a loss.
func (m *Moments) Sortino(periodsPerYear float64) (ratio float64, known bool) {
	return m.annualised(m.downside/m.N, periodsPerYear)
}

func (m *Moments) annualised(variance, periodsPerYear float64) (ratio float64, known bool) {
	if m.N < 2 || variance <= 0 {
		return 0, false
	}
	return m.mean / math.Sqrt(variance) * math.Sqrt(periodsPerYear), true
}
