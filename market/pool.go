package market

import "math"

// Pool identifies the pool that a tape describes.
type Pool struct {
	// Chain and Address are empty where they are unknown.
	Chain   string `json:"chain"`
	Address string `json:"address"`
	// Pair names the tokens, as in "AERO in WETH", if they are not ETH and a dollar.
	Pair string `json:"pair,omitempty"`
	// Fee is the share of a swap's input that the pool keeps: 0.0005 for 0.05%.
	// Providers get all of that but a row's ProtocolFee.
	Fee float64 `json:"fee"`
	// TickSpacing is the step between the ticks at which a range may end, or 0 for Uniswap's at this fee.
	TickSpacing int `json:"tickSpacing,omitempty"`
}

// SwapCost returns what it costs in USD, beyond quantity × price, to buy a
// quantity of ETH or to sell a negative one. The swap stays within the given
// liquidity, along Uniswap v3's curve. Both costs are infinite for a purchase
// that the liquidity cannot supply.
func (p Pool) SwapCost(quantity, price, liquidity float64) (fee, impact float64) {
	notional := float64(math.Abs(quantity) * price)
	if notional == 0 {
		return 0, 0
	}
	// depth is the USD that the pool would hold at this price over a full range.
	depth := float64(liquidity * math.Sqrt(price))
	if quantity > 0 {
		if notional >= depth {
			return math.Inf(1), math.Inf(1)
		}
		impact = notional * notional / (depth - notional)
		return (notional + impact) * p.Fee / (1 - p.Fee), impact
	}
	fee = float64(notional * p.Fee)
	input := notional - fee
	return fee, input * input / (depth + input)
}

// SwapGasUnits is the gas of one swap through Uniswap's router.
const SwapGasUnits = 120_000
