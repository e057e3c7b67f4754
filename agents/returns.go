package agents

import (
	"math"

	"github.com/bardo-sim/bardo/market"
)

const daysPerYear, hoursPerYear = 365, 365 * 24

// moments describes a series of returns. It keeps its own sums, with plain
// arithmetic, so that its figures are the same on every machine.
type moments struct{ n, mean, squares, downside float64 }

func (m *moments) add(change float64) {
	m.n++
	surplus := change - m.mean
	m.mean += surplus / m.n
	m.squares += float64(surplus * (change - m.mean))
	m.downside += float64(min(change, 0) * change)
}

func (m *moments) sharpe(periodsPerYear float64) (ratio float64, known bool) {
	return m.annualised(m.squares/(m.n-1), periodsPerYear)
}

func (m *moments) sortino(periodsPerYear float64) (ratio float64, known bool) {
	return m.annualised(m.downside/m.n, periodsPerYear)
}

func (m *moments) annualised(variance, periodsPerYear float64) (ratio float64, known bool) {
	if m.n < 2 || variance <= 0 {
		return 0, false
	}
	return m.mean / math.Sqrt(variance) * math.Sqrt(periodsPerYear), true
}

// optional is a figure as a record holds it.
func optional[T int64 | float64 | bool](figure T, known bool) *T {
	if !known {
		return nil
	}
	return new(figure)
}

// relative is a gain as a share of the equity before it, and 0 where there was none.
func relative(gain, before market.Micros) float64 {
	if before <= 0 {
		return 0
	}
	return float64(gain) / float64(before)
}

// returns follows a series of daily equity.
type returns struct {
	moments
	daily       []float64
	last, peak  market.Micros
	maxDrawdown float64
}

func newReturns(opening market.Micros, days int) returns {
	return returns{daily: make([]float64, 0, days), last: opening, peak: opening}
}

// add ends a day on which equity changed by gain, and now stands at equity. The
// two are given apart so that a gross gain can be set against net equity.
func (r *returns) add(gain, equity market.Micros) {
	change := relative(gain, r.last)
	r.daily = append(r.daily, change)
	r.moments.add(change)
	r.last, r.peak = equity, max(r.peak, equity)
	r.maxDrawdown = max(r.maxDrawdown, 1-float64(equity)/float64(r.peak))
}

func (r *returns) sharpe() *float64 { return optional(r.moments.sharpe(daysPerYear)) }

func (r *returns) sortino() *float64 { return optional(r.moments.sortino(daysPerYear)) }
