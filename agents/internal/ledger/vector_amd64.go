package ledger

import (
	"github.com/bardo-sim/bardo/internal/base/portable/vector"
	"github.com/bardo-sim/bardo/market"
)

var vectors = &vector.Enabled //nolint:unused // The assembly reads it.

// These have the assembler learn the layouts.
//
//nolint:unused
type (
	frame market.Frame
	pool  market.Pool
)

// pass leaves to its plain twin a tick on which the pool is empty, the price
// crossed the end of a range, or an account's holdings are worth a billion.
//
//go:noescape
func pass(q *Quartet, p *market.Pool, f *market.Frame) (alarms uint)
