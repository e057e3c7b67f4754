package ingest

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/internal/portable"
)

const (
	// logTickStep is ln 1.0001 by its series, which the compiler sums exactly.
	logTickStep = 1e-4 - 1e-8/2 + 1e-12/3 - 1e-16/4 + 1e-20/5

	// WETH has 18 decimals and USDC 6.
	unitsPerUSDC      = 1e6
	unitsRatio        = 1e18 / unitsPerUSDC
	unitsPerLiquidity = 1e12

	// A tick that prices ETH outside these bounds in USD is another pair's:
	// WBTC/WETH would read as about 5, and DAI/USDC as 1.
	minPrice, maxPrice = 100, 100_000
)

var errOtherPair = fmt.Errorf("is not a WETH/USDC pool's, as it prices ETH outside %d to %d USD; import that pair's files, or delete the row if it alone is wrong", minPrice, maxPrice)

// priceAt returns USD per ETH. A tick prices token0 in token1, in their
// smallest units.
func priceAt(tick float64, token0 token) float64 {
	if token0 == usdc {
		tick = -tick
	}
	return float64(unitsRatio * portable.Exp(float64(tick*logTickStep)))
}

// token0At tells a WETH/USDC pool's order from any of its ticks. The smallest
// unit of USDC is worth far more than a wei, so the tick is far from 0.
func token0At(tick float64) token {
	if math.Signbit(tick) {
		return weth
	}
	return usdc
}
