// Package clearing is a pool that a whole population shares. The orders of one tick
// are a batch: buys and sells net out, the rest moves along the pool's curve, and all get one price.
// The population's ranges deepen the pool, and share its fees with the tape's providers.
//
// The rules are these:
//
//   - An order against the crowd has a negative impact. Each pays its fee and gas in full, even if it nets out.
//   - If the net order would move the price by more than model.trading.maxImpact, every order of the
//     tick is cut by the same share. A range whose swap was cut is not minted.
//   - Arbitrage brings the price back to the tape's by the next row. Its own fees are not counted.
//   - A range adds to the liquidity from the tick after its mint to the tick before its burn.
//   - At each price, the fees of the tape's volume and of the population's swaps are divided among all the liquidity there.
//   - A range is paid every hour, at its burn and at the end of the run. In between, equity counts
//     the fees that it would have had alone.
//   - Each arm has a pool of its own, on the same tape.
//
// A Golem learns of the crowd in two ways. What its swaps cost beyond their cost alone enters its estimate of
// slippage, which covers about its last 20 swaps and adds to the round trip that a trade must beat. And it expects the
// share of the tape's fees that its ranges had over about their last day. A user's mind finds the first in
// RoundTripCost, and the second in its equity. Replicants and dreams reckon a range's fees from the tape.
//
// Every sum here is of whole numbers, so the order of a batch changes nothing.
package clearing

import (
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Order is what one seat brings to a tick.
type Order struct {
	// Quantity is the ETH to buy; a sale is negative.
	Quantity float64
	// Burns is a range that is taken out first, unless it has no liquidity.
	Burns market.Range
}

// Batch is the terms on which a tick's orders are filled.
type Batch struct {
	pool market.Pool
	// Price is the tape's, and Liquidity the tape's and the population's together.
	Price, Liquidity float64
	// Filled is the share of each order that is filled.
	Filled float64
	// Premium is the share by which the one price lies above the tape's. Net sales make it negative.
	Premium float64
	// net is the USDC, at the tape's price, that is bought from the curve.
	net float64
}

// strike finds the terms. The net order is cut to what would move the price by maxImpact.
func strike(pool market.Pool, maxImpact, price, liquidity float64, orders []Order) Batch {
	var wanted market.Micros
	for i := range orders {
		wanted += market.ToMicros(orders[i].Quantity * price)
	}
	b := Batch{pool: pool, Price: price, Liquidity: liquidity, Filled: 1, net: wanted.USDC()}
	if most := maxImpact * liquidity * math.Sqrt(price); math.Abs(b.net) > most {
		b.Filled, b.net = most/math.Abs(b.net), math.Copysign(most, b.net)
	}
	if b.net != 0 {
		_, impact := pool.SwapCost(b.net/price, price, liquidity)
		b.Premium = impact / b.net
	}
	return b
}

// Cost is what a filled quantity pays beyond the tape's price. One that goes against the
// crowd has a negative impact. Both are rounded up, so that the pool is never short.
func (b *Batch) Cost(quantity float64) (fee, impact market.Micros) {
	notional := float64(quantity * b.Price)
	premium := float64(notional * b.Premium)
	// The fee is on what is paid in: ETH for a sale, and for a purchase USDC, of which the fee is a part.
	input := -notional
	if quantity > 0 {
		input = (notional + premium) / (1 - b.pool.Fee)
	}
	return roundUp(input * b.pool.Fee), roundUp(premium)
}

func roundUp(usdc float64) market.Micros { return market.ToMicros(math.Ceil(usdc*1e6) / 1e6) }

// Net is the batch as the one swap that reaches the curve.
func (b *Batch) Net() record.Swap {
	quantity := b.net / b.Price
	fee, impact := b.Cost(quantity)
	return record.Swap{
		Quantity: quantity, Price: b.Price, Liquidity: b.Liquidity,
		NotionalMicros: int64(market.ToMicros(b.net)), FeeMicros: int64(fee), ImpactMicros: int64(impact),
	}
}
