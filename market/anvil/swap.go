package anvil

import (
	"context"
	"math"

	"github.com/bardo-sim/bardo/market"
)

// swap pays in what the simulation paid, and compares what comes out. Gas and
// what a sandwich took are no part of either.
func (c *Checker) swap(ctx context.Context, a Action, result *Result) error {
	fill := a.Event.Swap
	s, err := c.stage.set(ctx, a, a.state(fill.Price, fill.Liquidity))
	if err != nil {
		return err
	}
	result.Block, result.ProtocolFee, result.SimulatedGas = s.block, s.protocolFee, market.SwapGasUnits
	if err := s.breakIn(ctx, fill.Price); err != nil {
		return err
	}
	paid, buying := market.Micros(fill.NotionalMicros+fill.FeeMicros+fill.ImpactMicros).USDC(), fill.Quantity > 0
	tokenIn := 0
	if buying != s.pair.USDFirst {
		tokenIn = 1
	}
	trade, err := s.Swap(ctx, tokenIn, s.units(-fill.Quantity, paid)[tokenIn])
	if err != nil {
		return err
	}
	result.ExecutedGas = trade.Gas
	switch eth, usd := s.pair.Whole(-trade.Amount0, -trade.Amount1); {
	case a.Event.Kind == "clearing":
		// The one price is before the fee, which each order pays for itself.
		price := market.Micros(fill.NotionalMicros+fill.ImpactMicros).USDC() / fill.Quantity
		result.compare("price", price, (-usd-market.Micros(fill.FeeMicros).USDC())/eth, math.Abs(fill.Quantity), amountToleranceBp)
	case buying:
		result.compare("output", fill.Quantity, eth, fill.Price, amountToleranceBp)
	default:
		result.compare("output", -paid, usd, 1, amountToleranceBp)
	}
	return nil
}
