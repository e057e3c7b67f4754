// Breakout is the whole bardo command line, with one more strategy:
//
//	go run ./examples/breakout thesis --set strategyTemplate=breakout
package main

import (
	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/cli"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func main() { cli.Main(cli.WithStrategy("breakout", breakout{hours: 12})) }

// breakout buys when the price passes its high of the last hours, and sells when
// it falls below their middle. Otherwise it does as the Golem's own rules advise,
// so that what the Golem learns, inherits and forgets still matters.
type breakout struct{ hours sim.Tick }

func (breakout) Charter() agents.Charter { return agents.Charter{Spot: true} }

func (b breakout) Decide(s *agents.Situation) agents.Intent {
	price := s.Past.Ago(0).Price
	low, high := price, 0.0
	for hour := sim.Tick(1); hour <= b.hours; hour++ {
		then := s.Past.Ago(hour * market.TicksPerHour).Price
		low, high = min(low, then), max(high, then)
	}
	// The first note says whether a breakout is being ridden.
	switch riding := &s.Notes[0]; {
	case price > high*(1+s.RoundTripCost):
		*riding = 1
	case *riding == 0:
		return s.Advice
	case price < (low+high)/2:
		*riding = 0
		return agents.Intent{Spot: market.Low}
	}
	return agents.Intent{Spot: market.High, Horizon: grimoire.Long}
}
