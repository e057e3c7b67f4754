package anvil

import (
	"context"
	"math"

	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// scene is a pool that is ready for an action, with the way from a tape's units to its own.
type scene struct {
	*evm.Exchange
	pair uniswap.Pair
	// block is 0 for a pool that was deployed for the action.
	block uint64
	// unused is true for such a pool if it has liquidity: nothing has traded on it yet.
	unused bool
	// feeScale takes what a position earns here to what it would at protocolFee, which the contracts may not allow.
	protocolFee, feeScale float64
}

// units orders ETH and USD as the pool does, in their smallest units.
func (s *scene) units(eth, usd float64) [2]float64 {
	eth, usd = eth*math.Pow10(s.pair.ETHDecimals), usd*math.Pow10(s.pair.USDDecimals)
	if s.pair.USDFirst {
		return [2]float64{usd, eth}
	}
	return [2]float64{eth, usd}
}

// mint opens a position between the allowed ticks nearest to two prices. The USD
// is topped up by a rounding, so that the ETH, which is finer, sets the size.
func (s *scene) mint(ctx context.Context, lower, upper, eth, usd float64) (evm.Change, error) {
	tick := func(price float64) int64 {
		exact := 2 * math.Log(s.pair.SqrtPriceX96(price)/(1<<96)) / math.Log1p(0.0001)
		return int64(math.Round(exact/float64(s.Pool.TickSpacing))) * s.Pool.TickSpacing
	}
	a, b := tick(lower), tick(upper)
	const topUpUSD = 1.5e-6
	return s.Mint(ctx, min(a, b), max(a, b), s.units(eth, usd+topUpUSD))
}

// sweep trades the pool from its price to another and back, and returns the volume in USD.
func (s *scene) sweep(ctx context.Context, price, turn float64) (volume float64, err error) {
	for _, target := range [...]float64{turn, price} {
		trade, err := s.SwapTo(ctx, s.pair.SqrtPriceX96(target))
		if err != nil {
			return 0, err
		}
		_, usd := s.pair.Whole(trade.Amount0, trade.Amount1)
		volume += math.Abs(usd)
	}
	return volume, nil
}

// narrowestSweep is a hundredth of one of Uniswap's ticks.
const narrowestSweep = 1e-6

// breakIn trades on a new pool and leaves its price as it was. The first trade
// each way fills empty storage, and would cost gas that none on a real pool does.
func (s *scene) breakIn(ctx context.Context, price float64) (err error) {
	if s.unused {
		_, err = s.sweep(ctx, price, price*(1+narrowestSweep))
	}
	return err
}
