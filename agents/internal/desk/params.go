package desk

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// Params size and limit positions.
type Params struct {
	ExplorationSize     float64 `json:"explorationSize" min:"0" max:"1" source:"assumed" doc:"Size of an exploratory trade, as a share of a full one"`
	GuardConfidence     float64 `json:"guardConfidence" min:"0" max:"1" source:"assumed" doc:"Version 1 only: confidence from which a guard acts"`
	RangeSigmas         float64 `json:"rangeSigmas" min:"0.01" max:"100" source:"assumed" doc:"Reach of a liquidity range on each side, in daily standard deviations"`
	PoolHorizonTicks    int     `json:"poolHorizonTicks" min:"90" max:"1e6" source:"assumed" doc:"Time over which providing liquidity must be expected to pay"`
	MaxImpact           float64 `json:"maxImpact" min:"0.000001" max:"0.1" source:"assumed" doc:"Price impact at which a swap is cut short"`
	MaxPositionShare    float64 `json:"maxPositionShare" min:"0" max:"0.8" source:"spec" doc:"PolicyCage: largest share of equity in a position"`
	MaxTradeUsdc        float64 `json:"maxTradeUsdc" min:"0" max:"1e9" source:"spec" doc:"PolicyCage: largest purchase"`
	RebalanceEveryTicks int     `json:"rebalanceEveryTicks" min:"0" max:"1e6" source:"spec" doc:"PolicyCage: least time between trades"`
	MaxDailyDrawdown    float64 `json:"maxDailyDrawdown" min:"0.0001" max:"1" source:"spec" doc:"PolicyCage: fall within 24 hours that closes positions and halts trading"`

	FullSizeEdge  float64 `json:"fullSizeEdge" min:"0" max:"100" source:"assumed" doc:"Expected profit, in standard deviations of its outcome, from which a trade has full size; 0 makes every trade full"`
	LeastSize     float64 `json:"leastSize" min:"0" max:"1" source:"assumed" doc:"Share of a full position below which it is not worth buying, or buying more"`
	PatienceTicks int     `json:"patienceTicks" min:"0" max:"1e6" source:"assumed" doc:"Least time that ETH is kept after its last signal, unless a loss is expected"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		ExplorationSize: 0.3, GuardConfidence: 0.5, RangeSigmas: 1.5, PoolHorizonTicks: 4320, MaxImpact: 0.01,
		MaxPositionShare: 0.25, MaxTradeUsdc: 10_000, RebalanceEveryTicks: 90, MaxDailyDrawdown: 0.13,
		FullSizeEdge: 0.25, LeastSize: 0.5, PatienceTicks: 360,
	}
}

// The narrowest and the widest that a standard range may be.
const leastWidth, mostWidth = 0.002, 1

// RangeWidth is how far a standard range reaches on each side, as a share of the price.
func (p *Params) RangeWidth(now *market.Frame) float64 {
	return portable.Clamp(p.RangeSigmas*float64(now.Sigma)*math.Sqrt(market.TicksPerDay), leastWidth, mostWidth)
}

// Terms are those on which every seat of a run trades.
type Terms struct {
	Params
	Pool market.Pool
	// Faults is nil unless orders are to be disturbed.
	Faults *Faults
}
