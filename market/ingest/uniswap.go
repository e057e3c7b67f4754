package ingest

import (
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

const (
	// logTickStep is ln 1.0001 by its series, which the compiler sums exactly.
	logTickStep = 1e-4 - 1e-8/2 + 1e-12/3 - 1e-16/4 + 1e-20/5
	// q96 is the sqrtPriceX96 of tick 0.
	q96 = 1 << 96

	// A pool that prices ETH outside these bounds in USD is another pair's:
	// WBTC/WETH would read as about 5, and DAI/USDC as 1.
	minPrice, maxPrice = 100, 100_000
)

var errNoPrice = errors.New("holds no price; correct it, or delete the row")

var errOtherPair = fmt.Errorf("is not a WETH/USDC pool's, as it prices ETH outside %d to %d USD; give token0 and token1 with their decimals, as in --pool usd18/eth18, or delete the row if it alone is wrong", minPrice, maxPrice)

func sqrtPriceAt(tick float64) float64 { return q96 * portable.Exp(float64(tick*(logTickStep/2))) }

// priceAt returns USD per ETH. A tick prices token0 in token1, in their
// smallest units.
func priceAt(tick float64, pair uniswap.Pair) float64 {
	// Mirroring the tick, and not the price, gives both orders the same bits.
	if pair.USDFirst {
		tick, pair.USDFirst = -tick, false
	}
	return pair.Price(sqrtPriceAt(tick))
}
