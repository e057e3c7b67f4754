package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
)

// trade is the position now held, with the books as they stood when it was opened.
type trade struct {
	imagination.Trade
	cites             grimoire.Claim
	traded, gas, fees market.Micros
}

// journal holds a Golem's latest closed trades, oldest first.
type journal struct {
	size    int
	entries [16]imagination.Trade
}

func (j *journal) trades() []imagination.Trade { return j.entries[:j.size] }

func (j *journal) add(t *imagination.Trade) {
	if j.size == len(j.entries) {
		j.size = copy(j.entries[:], j.entries[1:])
	}
	j.entries[j.size] = *t
	j.size++
}

func (s *seat) openTrade(o *order, price float64) {
	books := s.account.Statement()
	s.holding = holding{entryPrice: price, until: s.now + o.holdFor, exploratory: o.exploratory, trade: trade{
		Trade: imagination.Trade{OpenedAt: s.now, Reading: o.reading, Width: o.width, Target: o.target, Size: o.usdc},
		cites: o.cites, traded: books.Traded(), gas: books.Spent(ledger.Gas), fees: books.Fees(),
	}}
}

// tradeSoFar is the open trade, as it would stand if it closed now.
func (s *seat) tradeSoFar() imagination.Trade {
	opened, books := &s.holding.trade, s.account.Statement()
	t := opened.Trade
	t.ClosedAt = s.now
	t.Net, t.Gas, t.Fees = (books.Traded() - opened.traded).USDC(), (books.Spent(ledger.Gas) - opened.gas).USDC(), (books.Fees() - opened.fees).USDC()
	return t
}

// closeTrade enters the open trade, if there is one, in all that learns from
// trades. A position left by a predecessor is not the Golem's own to learn from.
func (s *seat) closeTrade() {
	if t := s.tradeSoFar(); t.Size > 0 && t.OpenedAt >= s.life.bornAt {
		s.journal.add(&t)
		s.regrets.add(&t)
		s.mirror.cite(s.holding.trade.cites, t.Net)
		expected := t.Size * float64(s.frame.Sigma) * math.Sqrt(float64(t.ClosedAt-t.OpenedAt))
		s.affect.Feel(daimon.TradeClosed(t.Net / max(expected, 1e-9)))
	}
	s.holding.trade = trade{}
}
