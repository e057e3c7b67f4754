//go:build !amd64

package ledger

import "github.com/bardo-sim/bardo/market"

func (q *Quartet) pass(pool *market.Pool, frame *market.Frame) (alarms uint) {
	return q.plainPass(pool, frame)
}
