package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
)

// returns follows a series of daily equity.
type returns struct {
	moments     tally.Moments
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
	change := tally.Relative(gain, r.last)
	r.daily = append(r.daily, change)
	r.moments.Add(change)
	r.last, r.peak = equity, max(r.peak, equity)
	r.maxDrawdown = max(r.maxDrawdown, 1-float64(equity)/float64(r.peak))
}

func (r *returns) sharpe() *float64 { return tally.Optional(r.moments.Sharpe(tally.DaysPerYear)) }

func (r *returns) sortino() *float64 { return tally.Optional(r.moments.Sortino(tally.DaysPerYear)) }
