package agents

import (
	"strconv"

	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Faults disturb the execution of orders, for a Monte Carlo test of robustness.
type Faults struct {
	// Seed and Iteration pick the faults' luck, and move no other draw.
	Seed      uint64 `json:"seed"`
	Iteration int    `json:"-"`
	// SkipProbability is the chance that an order is never filled.
	SkipProbability float64 `json:"skipProbability"`
	// MaxSlippageBps is the most that a swap loses beyond its usual costs.
	MaxSlippageBps float64 `json:"maxSlippageBps"`
	// RandomizeOrder puts an order anywhere among its tick's trades, and not at its first row.
	RandomizeOrder bool `json:"randomizeOrder"`
	// PerturbGas multiplies the cost of gas by a lognormal factor with a mean of 1.
	PerturbGas bool `json:"perturbGas"`
}

// Fault is what befalls one order.
type Fault struct {
	Skipped bool
	// Price is the pool's when the order fills.
	Price float64
	// Slippage is a share of the swap, and Gas multiplies the cost of gas.
	Slippage, Gas float64
}

// gasSpread is the standard deviation of the logarithm of the factor on gas.
const gasSpread = 0.5

// Draw decides the fate of an order that is due at the present tick. It takes
// the same draws whichever faults are on, so that each can be studied alone.
func (f *Faults) Draw(stream *sim.Stream, now *market.Past) Fault {
	frame := now.Ago(0)
	skip, slip, place, gas := stream.Float64(), stream.Float64(), stream.Float64(), stream.Normal(gasSpread)
	fault := Fault{Skipped: skip < f.SkipProbability, Price: frame.FirstPrice, Slippage: slip * f.MaxSlippageBps / 1e4, Gas: 1}
	if f.RandomizeOrder {
		// Golems do not move each other's prices, so order matters only against the
		// market's own trades, which took the price through this range.
		before := now.Ago(1).Price
		fault.Price = portable.Toward(min(before, float64(frame.Low)), max(before, float64(frame.High)), place)
	}
	if f.PerturbGas {
		fault.Gas = portable.Exp(gas - gasSpread*gasSpread/2)
	}
	return fault
}

func (f *Faults) stream(key sim.Key) sim.Stream {
	if f == nil {
		return sim.Stream{}
	}
	return key.For("faults " + strconv.FormatUint(f.Seed, 10) + " " + strconv.Itoa(f.Iteration))
}

// fault is what befalls the order that is about to fill.
func (s *seat) fault() Fault {
	if s.faults == nil {
		return Fault{Price: s.frame.FirstPrice, Gas: 1}
	}
	return s.faults.Draw(&s.mishaps, &s.past)
}
