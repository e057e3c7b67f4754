package market

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// The gas of opening a position, and of closing one and collecting its fees.
const (
	MintGasUnits = 400_000
	BurnGasUnits = 229_000
)

// Range is a concentrated-liquidity position, as in Uniswap v3. Below its lower
// price it is all ETH, and above its upper price all USD.
type Range struct {
	// Lower and Upper are in USD per ETH.
	Lower, Upper float64
	// Liquidity is in √(ETH·USD), like a tape's.
	Liquidity float64
}

// RangeAround returns a position worth the given USD, from price/(1+width) to
// price×(1+width), with its ends moved outward to ticks that the pool allows.
func (p Pool) RangeAround(price, width, usd float64) Range {
	// A pool's prices are 10¹² × 1.0001ⁿ, whichever of its tokens comes first.
	const rawToUSD = 1e12
	step := float64(portable.Log(1.0001) * p.tickSpacing())
	snap := func(edge float64, round func(float64) float64) float64 {
		return rawToUSD * portable.Exp(round(portable.Log(edge/rawToUSD)/step)*step)
	}
	r := Range{Lower: snap(price/(1+width), math.Floor), Upper: snap(price*(1+width), math.Ceil), Liquidity: 1}
	r.Liquidity = usd / r.Value(price)
	return r
}

// tickSpacing is the pool's own, or else 1 for the 0.01% pool, and 10, 60 and
// 200 for the 0.05%, 0.3% and 1% pools.
func (p Pool) tickSpacing() float64 {
	if p.TickSpacing != 0 {
		return float64(p.TickSpacing)
	}
	if p.Fee <= 0.0001 {
		return 1
	}
	return math.Round(p.Fee * 20_000)
}

// Amounts returns what the position holds at a price.
func (r Range) Amounts(price float64) (eth, usd float64) {
	root := math.Sqrt(portable.Clamp(price, r.Lower, r.Upper))
	return float64(r.Liquidity * (1/root - 1/math.Sqrt(r.Upper))), float64(r.Liquidity * (root - math.Sqrt(r.Lower)))
}

// Value is what the position is worth at a price, without its fees.
func (r Range) Value(price float64) float64 {
	eth, usd := r.Amounts(price)
	return float64(eth*price) + usd
}

// RangeFees is what a position earns in USD during one tick, which began at the
// price before. It shares what the protocol leaves of the fees with the pool's
// liquidity, on the part of the tick's span of prices that lay in its range.
func (p Pool) RangeFees(r Range, before float64, f *Frame) float64 {
	// A row without liquidity had its volume before the price left the last range.
	if f.Liquidity == 0 {
		return 0
	}
	fees := float64(float64(f.VolumeUSD)*p.Fee*f.providersShare()) * r.Liquidity / (r.Liquidity + float64(f.Liquidity))
	low, high := min(before, float64(f.Low)), max(before, float64(f.High))
	switch {
	case low >= r.Lower && high <= r.Upper:
		return fees
	case high <= r.Lower || low >= r.Upper:
		return 0
	}
	// The USD that moves a price is in proportion to the change in its root.
	return fees * (math.Sqrt(min(high, r.Upper)) - math.Sqrt(max(low, r.Lower))) / (math.Sqrt(high) - math.Sqrt(low))
}
