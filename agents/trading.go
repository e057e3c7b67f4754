package agents

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// venue is where a seat's money is at work. It has one position at a time, and never sells short.
type venue uint8

const (
	inCash venue = iota
	inSpot
	inPool
)

// holding is why and since when a seat has its position.
type holding struct {
	entryPrice float64
	// until is when the reason for holding runs out, unless a signal renews it.
	until       sim.Tick
	exploratory bool
	trade       trade
}

func (s *seat) venue() venue {
	_, providing := s.account.Providing()
	return inCash + venue(portable.OneIf(s.account.Invested())+portable.OneIf(providing))
}

// act puts the decision to the strategy, and turns it into an order if the cage allows.
func (s *seat) act(reading market.Reading) {
	d := &s.decision
	if s.strategy.hasDiscretion {
		s.consult(d, reading, &s.discretion)
	}
	at, wanted := s.venue(), d.prefers()
	if at != inCash && d.toward(at) == market.High {
		s.holding.until = max(s.holding.until, s.now+s.patience(at, d.outlook.horizon, &s.style))
	}
	if !s.mayTrade() {
		return
	}
	if !s.conduct.opens || d.guarded(grimoire.ExitGuard) || d.guarded(grimoire.GasGuard) {
		s.tend()
		return
	}
	switch {
	case at == inSpot && wanted == inPool && s.now < s.holding.until && !s.holding.exploratory:
		// A spot trade runs its course, even if this deliberation did not recall its rule.
		s.tend()
	case wanted != inCash && (wanted != at || s.holding.exploratory || s.outOfRange()):
		s.open(wanted, reading, false)
	case at != inCash:
		s.tend()
	case d.spot == market.Middle && s.exploring.Float64() < s.conduct.exploration:
		s.open(s.strategy.exploresIn(), reading, true)
	}
}

// open orders a position in place of whatever is held. From one range to another, that is a rebalance.
func (s *seat) open(to venue, reading market.Reading, exploratory bool) {
	d := &s.decision
	o := order{to: to, usdc: s.fullSize(), reading: reading, exploratory: exploratory, holdFor: s.patience(to, d.outlook.horizon, &s.style)}
	if d.guarded(grimoire.SizeGuard) {
		o.usdc /= 2
	}
	if to == inPool {
		o.width = s.width(&s.style)
		if d.guarded(grimoire.RangeGuard) {
			o.width *= 2
		}
	}
	switch {
	case exploratory:
		o.usdc, o.holdFor = o.usdc*s.Trading.ExplorationSize, market.TicksPerHour
	case to == inPool:
		o.target = d.outlook.pool / o.width
	default:
		o.target, o.cites = d.outlook.spot, d.cites
	}
	if o.usdc >= minTradeUsdc {
		s.place(o)
	}
}

// overweight is how far a rising price may carry a position past its limit before it is sold.
const overweight = 1.2

// tend closes a position that has lost its reason.
func (s *seat) tend() {
	at, d := s.venue(), &s.decision
	if at == inCash || !s.mayTrade() {
		return
	}
	// A range holds ETH too, so a fall that is worth selling for ends it.
	if d.toward(at) == market.Low || d.spot == market.Low || d.guarded(grimoire.ExitGuard) ||
		s.now >= s.holding.until || s.conduct.unwinds || s.outOfRange() && d.pool != market.High ||
		float64(s.account.Held()) > overweight*s.Trading.MaxPositionShare*float64(s.account.Equity()) {
		s.liquidate()
	}
}

func (s *seat) outOfRange() bool {
	r, providing := s.account.Providing()
	return providing && (s.frame.Price < r.Lower || s.frame.Price > r.Upper)
}

func (s *seat) mayTrade() bool { return !s.order.pending && s.cage.allows(s.now, s.account.Equity()) }

func (s *seat) fullSize() float64 { return float64(s.conduct.risk * s.cage.limit(s.account.Equity())) }
