package trader

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Outlook is what a Golem expects of each venue, before the costs of getting in and out.
type Outlook struct {
	// Spot is a return. Pool is one too, once divided by a range's width.
	Spot, Pool float64
	// Deviation is that of the spot return, over the time that it was priced for.
	Deviation float64
	Horizon   grimoire.Horizon
}

// Style is how a Golem turns an outlook into trades. Each field is a multiplier,
// which starts at 1. Replicants try out other styles.
type Style struct {
	// Hurdle is on the costs that a trade must beat, Patience on how long a
	// position outlasts its signal, and Width on a range's.
	Hurdle, Patience, Width float64
}

// Stances say, for each venue, High to be in it and Low to be out. Middle is the
// no-trade band, in which the outlook would not pay for trading.
type Stances struct{ Spot, Pool market.Level }

// Toward returns the stance on a venue.
func (st Stances) Toward(v desk.Venue) market.Level {
	if v == desk.InPool {
		return st.Pool
	}
	return st.Spot
}

// Prefers puts spot first, since its signals are the briefer.
func (st Stances) Prefers() desk.Venue {
	switch {
	case st.Spot == market.High:
		return desk.InSpot
	case st.Spot == market.Middle && st.Pool == market.High:
		return desk.InPool
	}
	return desk.InCash
}

// Frictions are the costs of one way into or out of each venue, as shares of a
// full position, and the standard width of a range.
type Frictions struct {
	Spot, Pool, Width float64
	// poolDeviation is that of a range's return over the time that it is priced for. Half of it is ETH.
	poolDeviation float64
}

// Assess revises the frictions.
func (t *Trader) Assess() {
	now, size := t.kit.Frame, max(t.FullSize(), 1e-6)
	depth := float64(now.Liquidity) * math.Sqrt(now.Price)
	swap := t.desk.Terms.Pool.Fee + size/max(depth, 1e-6) + max(t.desk.Slippage, 0)
	t.Frictions = Frictions{
		Spot: swap + now.GasCost(market.SwapGasUnits)/size,
		// Only half of a range is swapped.
		Pool:  float64(swap/2) + now.GasCost(market.SwapGasUnits+(market.MintGasUnits+market.BurnGasUnits)/2)/size,
		Width: t.desk.Terms.RangeWidth(now), poolDeviation: float64(now.Sigma) * math.Sqrt(float64(t.desk.Terms.PoolHorizonTicks)) / 2,
	}
}

// Width is that of a range in a style.
func (t *Trader) Width(st *Style) float64 { return float64(t.Frictions.Width * st.Width) }

// WeighUp enters a venue where enough of a position is wanted, and leaves it to avoid a loss that is worth selling for.
func (t *Trader) WeighUp(o *Outlook, st *Style) Stances {
	pool, spotOut, poolOut := t.poolOutlook(o), float64(t.Frictions.Spot*st.Hurdle), float64(float64(t.Frictions.Pool*t.Width(st))*st.Hurdle)
	return Stances{
		Level(t.Venues.Spot && o.Spot > spotOut && t.wantsEnough(desk.InSpot, o, st), o.Spot < -spotOut),
		Level(pool > poolOut && t.wantsEnough(desk.InPool, o, st), pool < -poolOut),
	}
}

func (t *Trader) wantsEnough(v desk.Venue, o *Outlook, st *Style) bool {
	share := t.share(v, o, st)
	return share > 0 && share >= t.desk.Terms.LeastSize
}

// poolOutlook takes off the share of the fees that the Golem has been losing to a crowd.
// The fees are the outlook and the loss to arbitrage, which is the variance of a range's return.
func (t *Trader) poolOutlook(o *Outlook) float64 {
	loss := float64(t.Frictions.poolDeviation * t.Frictions.poolDeviation)
	return o.Pool - float64(t.desk.FeesLost()*(o.Pool+loss))
}

// share is how much of a full position an outlook is worth: none unless it beats the
// round trip, and from there in proportion to what is left over its standard deviation.
func (t *Trader) share(v desk.Venue, o *Outlook, st *Style) float64 {
	expected, oneWay, deviation := o.Spot, t.Frictions.Spot, o.Deviation
	if v == desk.InPool {
		expected, oneWay, deviation = t.poolOutlook(o), float64(t.Frictions.Pool*t.Width(st)), t.Frictions.poolDeviation*t.Width(st)
	}
	cost := float64(oneWay * st.Hurdle)
	edge, full := expected-(cost+cost), float64(t.desk.Terms.FullSizeEdge*deviation)
	switch {
	case !(edge > 0):
		return 0
	case edge >= full:
		return 1
	}
	return edge / full
}

// Level is High or Low if one of the two holds, and otherwise Middle.
func Level(high, low bool) market.Level {
	return market.Middle + market.Level(portable.OneIf(high)) - market.Level(portable.OneIf(low))
}

// Patience is how long a position is kept after its last signal.
func (t *Trader) Patience(v desk.Venue, h grimoire.Horizon, st *Style) sim.Tick {
	ticks := float64(h.Ticks())
	if v == desk.InPool {
		ticks = float64(t.desk.Terms.PoolHorizonTicks)
	} else if !t.Decision.Overruled {
		ticks = max(ticks, float64(t.desk.Terms.PatienceTicks))
	}
	return sim.Tick(ticks * st.Patience)
}
