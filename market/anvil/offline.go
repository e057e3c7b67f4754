package anvil

import (
	"context"
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// offline deploys a pool once, and takes it back to before its first price for each scene.
type offline struct {
	exchange *evm.Exchange
	pair     uniswap.Pair
	restore  func(context.Context) error
}

func newOffline(ctx context.Context, anvil *evm.Anvil, tools *evm.Tools, pool market.Pool) (o *offline, err error) {
	o = &offline{pair: uniswap.WETHUSDC(pool.Chain == "ethereum")}
	if o.exchange, err = anvil.Deploy(ctx, tools, int64(math.Round(pool.Fee*1e6))); err != nil {
		return nil, err
	}
	o.restore, err = anvil.Snapshot(ctx)
	return o, err
}

func (o *offline) set(ctx context.Context, _ Action, price, liquidity float64) (s *scene, err error) {
	if err := o.restore(ctx); err != nil {
		return nil, err
	}
	if o.restore, err = o.exchange.Snapshot(ctx); err != nil {
		return nil, err
	}
	s = &scene{Exchange: o.exchange, pair: o.pair, unused: liquidity > 0}
	return s, s.Open(ctx, o.pair.SqrtPriceX96(price), liquidity*o.pair.LiquidityUnit())
}
