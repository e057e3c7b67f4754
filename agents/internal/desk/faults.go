package desk

import (
	"strconv"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Faults are as agents.Faults describes them.
type Faults struct {
	Seed                            uint64
	Iteration                       int
	SkipProbability, MaxSlippageBps float64
	RandomizeOrder, PerturbGas      bool
}

// fault is what befalls one order.
type fault struct {
	skipped bool
	// Price is the pool's when the order fills.
	Price float64
	// slippage is a share of the swap, and gas multiplies the cost of gas.
	slippage, gas float64
}

// gasSpread is the standard deviation of the logarithm of the factor on gas.
const gasSpread = 0.5

// draw decides the fate of an order that is due at the present tick. It takes
// the same draws whichever faults are on, so that each can be studied alone.
func (f *Faults) draw(stream *sim.Stream, now *market.Past) fault {
	frame := now.Ago(0)
	fate := fault{Price: frame.FirstPrice, gas: 1}
	if f == nil {
		return fate
	}
	skip, slip, place, gas := stream.Float64(), stream.Float64(), stream.Float64(), stream.Normal(gasSpread)
	fate.skipped, fate.slippage = skip < f.SkipProbability, slip*f.MaxSlippageBps/1e4
	if f.RandomizeOrder {
		// Golems trade alone or at one price, so order matters only against the
		// market's own trades, which took the price through this range.
		before := now.Ago(1).Price
		fate.Price = portable.Toward(min(before, float64(frame.Low)), max(before, float64(frame.High)), place)
	}
	if f.PerturbGas {
		fate.gas = portable.Exp(gas - gasSpread*gasSpread/2)
	}
	return fate
}

// Mishaps is the stream from which a seat draws its faults, which may be nil.
func Mishaps(f *Faults, key sim.Key) sim.Stream {
	if f == nil {
		return sim.Stream{}
	}
	return key.For("faults " + strconv.FormatUint(f.Seed, 10) + " " + strconv.Itoa(f.Iteration))
}
