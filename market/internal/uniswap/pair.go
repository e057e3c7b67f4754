// Package uniswap translates between a Uniswap v3 pool's integers and a tape's
// units. Slipstream pools use the same integers and the same Swap event.
package uniswap

import "math"

// Pair says how to read a pool's two tokens. A tape calls the token that it
// prices ETH and the other one USD, whatever they are.
type Pair struct {
	// USDFirst is true where USD is token0, as on Ethereum. On Base ETH is.
	USDFirst                 bool
	ETHDecimals, USDDecimals int
}

// WETHUSDC is that pair, in either order.
func WETHUSDC(usdFirst bool) Pair { return Pair{USDFirst: usdFirst, ETHDecimals: 18, USDDecimals: 6} }

// Price converts a sqrtPriceX96 to USD per ETH.
func (p Pair) Price(sqrtPriceX96 float64) float64 {
	root := sqrtPriceX96 / (1 << 96)
	if p.USDFirst {
		return p.unitsRatio() / float64(root*root)
	}
	return float64(float64(root*root) * p.unitsRatio())
}

// SqrtPriceX96 is the inverse of Price.
func (p Pair) SqrtPriceX96(price float64) float64 {
	if p.USDFirst {
		return math.Sqrt(p.unitsRatio()/price) * (1 << 96)
	}
	return math.Sqrt(price/p.unitsRatio()) * (1 << 96)
}

// Whole converts amounts of token0 and token1, in their smallest units, to ETH and USD.
func (p Pair) Whole(amount0, amount1 float64) (eth, usd float64) {
	if p.USDFirst {
		amount0, amount1 = amount1, amount0
	}
	return amount0 / math.Pow10(p.ETHDecimals), amount1 / math.Pow10(p.USDDecimals)
}

// LiquidityUnit is the pool's figure for a liquidity of one √(ETH·USD).
func (p Pair) LiquidityUnit() float64 { return math.Sqrt(math.Pow10(p.ETHDecimals + p.USDDecimals)) }

func (p Pair) unitsRatio() float64 { return math.Pow10(p.ETHDecimals - p.USDDecimals) }
