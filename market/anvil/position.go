package anvil

import (
	"context"

	"github.com/bardo-sim/bardo/market"
)

// position offers the simulated amounts to the position manager, which takes them
// in the pool's own proportion. Both amounts and the liquidity match only if
// the simulation had all three right. For a burn, the position is then closed.
func (c *Checker) position(ctx context.Context, a Action, result *Result) error {
	r := a.Event.Range
	s, err := c.stage.set(ctx, a, a.state(r.Price, r.PoolLiquidity))
	if err != nil {
		return err
	}
	burning, usd := a.Event.Kind == "burn", market.Micros(r.UsdcMicros).USDC()
	if result.Block, result.ProtocolFee, result.SimulatedGas = s.block, s.protocolFee, market.MintGasUnits; burning {
		result.SimulatedGas = market.BurnGasUnits
	}
	change, err := s.mint(ctx, r.Lower, r.Upper, r.Quantity, usd)
	if err == nil && burning {
		if err = s.breakIn(ctx, r.Price); err == nil {
			change, err = s.Burn(ctx, change)
		}
	}
	if err != nil {
		return err
	}
	result.ExecutedGas = change.Gas
	executedETH, executedUSD := s.pair.Whole(change.Amounts[0], change.Amounts[1])
	result.compare("eth", r.Quantity, executedETH, r.Price, amountToleranceBp)
	result.compare("usd", usd, executedUSD, 1, amountToleranceBp)
	result.compare("liquidity", r.Liquidity, change.Liquidity/s.pair.LiquidityUnit(), (r.Quantity*r.Price+usd)/r.Liquidity, amountToleranceBp)
	// A fork holds one block, and the fees were earned over many. Those of a shared pool depend on every other Golem's range.
	if burning && s.block == 0 && !r.Shared {
		return c.fees(ctx, a, result)
	}
	return nil
}
