package agents

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// position is why and since when a seat holds ETH. Golems never sell short.
type position struct {
	entryPrice float64
	// until is when the reason for holding runs out, unless a signal renews it.
	until       sim.Tick
	exploratory bool
	trade       trade
}

// act turns a decision into a forecast and, if the cage allows, an order.
func (s *seat) act(d decision, reading market.Reading) {
	s.decision, s.forecast = d, d.forecast
	holding := s.account.Held() > 0
	if holding && d.stance == market.High {
		s.position.until = max(s.position.until, s.now+d.horizon.Ticks())
	}
	if s.tend() || !s.mayTrade() || !s.conduct.manner().opens || d.guarded(grimoire.ExitGuard) || d.guarded(grimoire.GasGuard) {
		return
	}
	size := s.fullSize()
	if d.guarded(grimoire.SizeGuard) {
		size = float64(size / 2)
	}
	switch {
	case d.stance == market.High && (!holding || s.position.exploratory):
		s.buy(order{usdc: size - s.account.Held().USDC(), reading: reading, horizon: d.horizon})
	case !holding && d.stance == market.Middle && s.exploring.Float64() < s.conduct.exploration:
		s.buy(order{usdc: size * s.Trading.ExplorationSize, reading: reading, horizon: grimoire.Long, exploratory: true})
	}
}

// overweight is how far a rising price may carry a position past its limit before it is sold.
const overweight = 1.2

// tend sells a position that has lost its reason, and reports whether it did.
func (s *seat) tend() bool {
	if s.account.Held() == 0 || !s.mayTrade() {
		return false
	}
	over := s.decision.stance == market.Low || s.decision.guarded(grimoire.ExitGuard) || s.now >= s.position.until ||
		s.conduct.manner().unwinds ||
		float64(s.account.Held()) > overweight*s.Trading.MaxPositionShare*float64(s.account.Equity())
	if over {
		s.liquidate()
	}
	return over
}

func (s *seat) mayTrade() bool { return !s.order.pending && s.cage.allows(s.now, s.account.Equity()) }

func (s *seat) fullSize() float64 { return float64(s.conduct.risk * s.cage.limit(s.account.Equity())) }

// oneWayCost is what a full-sized swap would cost now, as a share of its size.
func (s *seat) oneWayCost() float64 {
	size := max(s.fullSize(), 1e-6)
	depth := float64(s.frame.Liquidity) * math.Sqrt(s.frame.Price)
	return s.pool.Fee + size/max(depth, 1e-6) + s.frame.GasCost(market.SwapGasUnits)/size
}
