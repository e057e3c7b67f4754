package agents

import (
	"strconv"

	"github.com/bardo-sim/bardo/internal/base/portable"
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

// fault is what befalls one order.
type fault struct {
	skipped bool
	// price is the pool's when the order fills.
	price float64
	// slippage is a share of the swap, and gas multiplies the cost of gas.
	slippage, gas float64
}

// gasSpread is the standard deviation of the logarithm of the factor on gas.
const gasSpread = 0.5

// draw decides the fate of an order that is due at the present tick. It takes
// the same draws whichever faults are on, so that each can be studied alone.
func (f *Faults) draw(stream *sim.Stream, now *market.Past) fault {
	frame := now.Ago(0)
	fate := fault{price: frame.FirstPrice, gas: 1}
	if f == nil {
		return fate
	}
	skip, slip, place, gas := stream.Float64(), stream.Float64(), stream.Float64(), stream.Normal(gasSpread)
	fate.skipped, fate.slippage = skip < f.SkipProbability, slip*f.MaxSlippageBps/1e4
	if f.RandomizeOrder {
		// Golems do not move each other's prices, so order matters only against the
		// market's own trades, which took the price through this range.
		before := now.Ago(1).Price
		fate.price = portable.Toward(min(before, float64(frame.Low)), max(before, float64(frame.High)), place)
	}
	if f.PerturbGas {
		fate.gas = portable.Exp(gas - gasSpread*gasSpread/2)
	}
	return fate
}

func (f *Faults) stream(key sim.Key) sim.Stream {
	if f == nil {
		return sim.Stream{}
	}
	return key.For("faults " + strconv.FormatUint(f.Seed, 10) + " " + strconv.Itoa(f.Iteration))
}
