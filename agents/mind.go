package agents

import (
	"context"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Mind is a learner of your own, which takes the place of all of one Golem's thinking. It may
// keep any state. The minds of one run are called one at a time, but other runs go on meanwhile.
//
// It may also have these methods:
//
//	Testament() any                                    // at a death, for the heir's Birth
//	Measures(report func(name string, value float64)) // at a death, or the end of the run
//	Prepare(*View)                                     // at a lesson, before any mind of its clade decides
//
// A run's measures are means over its lives, weighted by their lengths, and a thesis or a
// comparison tests them in pairs. An order that the PolicyCage does not allow is dropped, so
// choose it again. A panic fails the run, and three failures before any run has finished stop the experiment.
type Mind interface {
	// Decide is called at each lesson, which is every market.ForecastTicks. It must not keep the View.
	Decide(*View) Choice
}

type (
	testator interface{ Testament() any }
	measurer interface {
		Measures(report func(name string, value float64))
	}
	preparer interface{ Prepare(*View) }
)

// Species makes a Mind for each Golem. It needs model version 2 or later.
type Species struct {
	New func(Birth) Mind
	// Params are handed to each Birth. A configuration may give them other values.
	Params map[string]float64
}

// Birth is what a Mind starts with.
type Birth struct {
	// Generation is 0 for a seat's first Golem.
	Generation int
	// Random is this Golem's alone, as is this copy of Params.
	Random *sim.Stream
	Params map[string]float64
	// Testament is the latest that the seat's Golems left, or nil. A sudden
	// death leaves none, and neither does any without the memory services.
	Testament any
	// Context is done when the run is over. Fail ends the run with an error, within six simulated hours.
	Context context.Context
	Fail    func(error)
}

// View is all that a Mind may know at a lesson.
type View struct {
	// Past is the market up to this tick. Other runs share it, so it must not be changed.
	Past *market.Past
	// Size and Width are those of the Choice that the position rests on, and are 0 in cash.
	Size, Width float64
	// HeldUsdc is the position's worth. Lower and Upper are the ends of a range, or 0.
	HeldUsdc, Lower, Upper float64
	// EquityUsdc is the seat's, and ProfitUsdc its change since this Golem's birth.
	EquityUsdc, ProfitUsdc float64
	// LimitUsdc is the largest position that the PolicyCage allows, and RoundTripCost the share of it that buying and selling would cost.
	LimitUsdc, RoundTripCost float64
	// Vitality falls from 1 toward 0 as the clocks run down, and is 1 where none runs.
	Vitality float64
	Age      sim.Tick
	// MayTrade is false while the PolicyCage would ignore an order.
	MayTrade bool
}

// Choice is the position that a Mind wants. The zero value is cash.
// Choosing what is held already orders nothing, unless the price has left its range.
type Choice struct {
	// Size is a share of View.LimitUsdc. More than 1 counts as 1.
	Size float64
	// Width is 0 for ETH. Up to 1, it provides liquidity from price/(1+Width) to price×(1+Width).
	Width float64
	// Keep leaves the position as it is, whatever Size and Width say.
	Keep bool
	// Resign ends the life, as an epistemic death with the detail "resigned". An immortal
	// only has the moment recorded, as wouldHaveDiedAtTick, and goes on.
	Resign bool
	// Forecast is what the first market.ForecastProbes will read at the next lesson, which the
	// epistemic clock scores. One that is left unset is expected to stay as it is.
	Forecast market.Reading
}
