package anvil

import (
	"cmp"
	"context"
	"math"

	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// offline deploys a pool once, and takes it back to before its first price for each scene.
type offline struct {
	exchange *evm.Exchange
	pair     uniswap.Pair
	restore  func(context.Context) error
	// protocolFee is nil for the market's own.
	protocolFee *float64
}

func newOffline(ctx context.Context, anvil *evm.Anvil, tools *evm.Tools, options Options) (o *offline, err error) {
	pool := options.Pool
	o = &offline{pair: uniswap.WETHUSDC(pool.Chain == "ethereum"), protocolFee: options.ProtocolFee}
	if o.exchange, err = anvil.Deploy(ctx, tools, int64(math.Round(pool.Fee*1e6)), int64(pool.TickSpacing)); err != nil {
		return nil, err
	}
	o.restore, err = anvil.Snapshot(ctx)
	return o, err
}

func (o *offline) set(ctx context.Context, _ Action, state poolState) (s *scene, err error) {
	if err := o.restore(ctx); err != nil {
		return nil, err
	}
	if o.restore, err = o.exchange.Snapshot(ctx); err != nil {
		return nil, err
	}
	share := *cmp.Or(o.protocolFee, &state.protocolFee)
	denominator := uniswap.NearestDenominator(share)
	s = &scene{
		Exchange: o.exchange, pair: o.pair, unused: state.liquidity > 0,
		protocolFee: share, feeScale: (1 - share) / (1 - uniswap.ProtocolShare(denominator, denominator)),
	}
	if err := s.Open(ctx, o.pair.SqrtPriceX96(state.price), state.liquidity*o.pair.LiquidityUnit()); err != nil || denominator == 0 {
		return s, err
	}
	return s, s.SetProtocolFee(ctx, denominator, denominator)
}
