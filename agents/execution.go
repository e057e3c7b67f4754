package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// order waits for the first row after the tick that placed it. A seat has one at a time.
type order struct {
	pending bool
	// usdc is the amount to buy. Without one, the order sells everything.
	usdc        float64
	reading     market.Reading
	horizon     grimoire.Horizon
	exploratory bool
}

// trade is the story of a position, from the first purchase to the last sale.
type trade struct {
	openedAt sim.Tick
	reading  market.Reading
	// net is what the sales brought in, less what the purchases and all costs took.
	invested, net, gas market.Micros
}

// minTradeUsdc is the smallest purchase worth an order.
const minTradeUsdc = 0.01

func (s *seat) buy(o order) {
	if o.usdc >= minTradeUsdc {
		s.place(o)
	}
}

// liquidate orders the sale of whatever is held. It is how positions end, so
// the cage's wait between trades is for the caller to respect.
func (s *seat) liquidate() {
	if s.account.Quantity() > 0 && !s.order.pending {
		s.place(order{})
	}
}

func (s *seat) place(o order) {
	o.pending = true
	s.order = o
	s.schedule(fillOrder, 1)
}

// fill executes the order at the tick's first row, or waits for a tick that has one.
func (s *seat) fill() {
	if !s.frame.Fresh() {
		s.schedule(fillOrder, 1)
		return
	}
	o, price := s.order, s.frame.FirstPrice
	s.order = order{}
	// A swap stops where its impact would pass the limit, so a drained pool takes nothing.
	absorbed := s.Trading.MaxImpact * float64(s.frame.Liquidity) / math.Sqrt(price)
	if absorbed*price < minTradeUsdc {
		return
	}
	if o.usdc == 0 {
		s.swap(-min(s.account.Quantity(), absorbed), price)
		if s.account.Quantity() == 0 {
			s.closeTrade()
		}
		return
	}
	if s.account.Quantity() == 0 {
		s.position = position{entryPrice: price, trade: trade{openedAt: s.now, reading: o.reading}}
	}
	s.position.until, s.position.exploratory = s.now+o.horizon.Ticks(), o.exploratory
	s.swap(min(min(o.usdc, 0.9*s.account.Cash().USDC())/price, absorbed), price)
}

// swap trades with the pool, and pays for it.
func (s *seat) swap(quantity, price float64) {
	liquidity := float64(s.frame.Liquidity)
	fee, impact := s.pool.SwapCost(quantity, price, liquidity)
	fill := record.Swap{Quantity: quantity, Price: price, Liquidity: liquidity}
	notional := s.account.Exchange(quantity, price)
	fill.NotionalMicros = int64(notional)
	fill.FeeMicros = int64(s.account.Pay(ledger.PoolFee, market.ToMicros(fee)))
	fill.ImpactMicros = int64(s.account.Pay(ledger.Impact, market.ToMicros(impact)))
	fill.GasMicros = int64(s.account.Pay(ledger.Gas, market.ToMicros(s.frame.GasCost(market.SwapGasUnits))))

	trade := &s.position.trade
	trade.invested += max(notional, 0)
	trade.net -= notional + market.Micros(fill.FeeMicros+fill.ImpactMicros+fill.GasMicros)
	trade.gas += market.Micros(fill.GasMicros)
	s.cage.traded(s.now)
	s.tally.trades++
	s.tally.volume += math.Abs(notional.USDC())
	s.tally.mark(s.now, s.key.Seat, int64(notional))
	if s.tracing {
		s.note("swap", "%+.6f ETH at %.2f", quantity, price).Swap = new(fill)
	}
}

func (s *seat) closeTrade() {
	t := &s.position.trade
	s.regrets.add(t)
	expected := t.invested.USDC() * float64(s.frame.Sigma) * math.Sqrt(float64(s.now-t.openedAt))
	s.affect.Feel(daimon.TradeClosed(t.net.USDC() / max(expected, 1e-9)))
}
