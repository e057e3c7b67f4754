package desk

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
)

// Closed is a finished trade, and the rule that it rested on.
type Closed struct {
	imagination.Trade
	Cites grimoire.Claim
}

// journal holds the open trade, and a Golem's latest closed ones, oldest first.
type journal struct {
	open Closed
	// These are the books as they stood when it was opened.
	traded, gas, fees market.Micros
	size, justClosed  int
	entries           [16]imagination.Trade
	// A fill closes the old trade, and the new one too if nothing could be bought.
	closed [2]Closed
}

// Trades are the latest that the present Golem has closed, oldest first.
func (d *Desk) Trades() []imagination.Trade { return d.journal.entries[:d.journal.size] }

func (d *Desk) openTrade(price float64) {
	j, o, books := &d.journal, &d.order, d.Statement()
	d.Holding = Holding{EntryPrice: price, Share: o.Share, Until: d.kit.Now + o.HoldFor, Exploratory: o.Exploratory}
	j.open = Closed{imagination.Trade{OpenedAt: d.kit.Now, Reading: o.Reading, Width: o.Width, Target: o.Target, Size: o.USDC}, o.Cites}
	j.traded, j.gas, j.fees = books.Traded(), books.Spent(ledger.Gas), books.Fees()
}

// TradeSoFar is the open trade, as it would stand if it closed now.
func (d *Desk) TradeSoFar() imagination.Trade {
	j, books := &d.journal, d.Statement()
	t := j.open.Trade
	t.ClosedAt = d.kit.Now
	t.Net, t.Gas, t.Fees = (books.Traded() - j.traded).USDC(), (books.Spent(ledger.Gas) - j.gas).USDC(), (books.Fees() - j.fees).USDC()
	return t
}

// closeTrade enters the open trade, if there is one. A position left by a predecessor is not the Golem's own to learn from.
func (d *Desk) closeTrade() {
	j := &d.journal
	if t := d.TradeSoFar(); t.Size > 0 && t.OpenedAt >= d.kit.BornAt {
		if j.size == len(j.entries) {
			j.size = copy(j.entries[:], j.entries[1:])
		}
		j.entries[j.size], j.closed[j.justClosed] = t, Closed{t, j.open.Cites}
		j.size, j.justClosed = j.size+1, j.justClosed+1
	}
	j.open, j.traded, j.gas, j.fees = Closed{}, 0, 0, 0
}

// Fills counts the seat's orders that were filled.
func (d *Desk) Fills() int64 { return d.fills }
