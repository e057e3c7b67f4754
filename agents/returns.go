package agents

import (
	"math"

	"github.com/bardo-sim/bardo/market"
)

// returns follows a series of daily equity. It keeps its own sums, with plain
// loops, so that its figures are the same on every machine.
type returns struct {
	daily                   []float64
	last, peak              market.Micros
	mean, squares, downside float64
	maxDrawdown             float64
}

func newReturns(opening market.Micros, days int) returns {
	return returns{daily: make([]float64, 0, days), last: opening, peak: opening}
}

// add ends a day on which equity changed by gain, and now stands at equity. The
// two are given apart so that a gross gain can be set against net equity.
func (r *returns) add(gain, equity market.Micros) {
	change := 0.0
	if r.last > 0 {
		change = float64(gain) / float64(r.last)
	}
	r.daily = append(r.daily, change)
	surplus := change - r.mean
	r.mean += surplus / float64(len(r.daily))
	r.squares += float64(surplus * (change - r.mean))
	r.downside += float64(min(change, 0) * change)
	r.last, r.peak = equity, max(r.peak, equity)
	r.maxDrawdown = max(r.maxDrawdown, 1-float64(equity)/float64(r.peak))
}

func (r *returns) sharpe() *float64 { return r.annualised(r.squares / float64(len(r.daily)-1)) }

func (r *returns) sortino() *float64 { return r.annualised(r.downside / float64(len(r.daily))) }

func (r *returns) annualised(variance float64) *float64 {
	if len(r.daily) < 2 || variance <= 0 {
		return nil
	}
	return new(r.mean / math.Sqrt(variance) * math.Sqrt(365))
}
