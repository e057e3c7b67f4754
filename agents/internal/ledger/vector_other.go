//go:build !amd64

package ledger

import "github.com/bardo-sim/bardo/market"

func pass(q *Quartet, pool *market.Pool, frame *market.Frame) (alarms uint) {
	return plainPass(q, pool, frame)
}
