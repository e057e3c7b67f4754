package ledger

import (
	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
)

func (q *Quartet) pass(pool *market.Pool, f *market.Frame) (alarms uint) {
	if portable.Vectors && f.Liquidity != 0 {
		if alarms, done := vectorPass(q, (*frame)(f), pool.Fee); done {
			return alarms
		}
	}
	return q.plainPass(pool, f)
}

// frame has the assembler learn the layout of a frame.
type frame market.Frame

// vectorPass changes nothing, and is not done, if the price crossed the end of a
// range or the holdings of an account are worth a billion.
//
//go:noescape
func vectorPass(q *Quartet, f *frame, poolFee float64) (alarms uint, done bool)
