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
	Horizon    grimoire.Horizon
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
type Frictions struct{ Spot, Pool, Width float64 }

// Assess revises the frictions.
func (t *Trader) Assess() {
	now, size := t.kit.Frame, max(t.fullSize(), 1e-6)
	depth := float64(now.Liquidity) * math.Sqrt(now.Price)
	swap := t.desk.Terms.Pool.Fee + size/max(depth, 1e-6) + max(t.desk.Slippage, 0)
	t.Frictions = Frictions{
		Spot: swap + now.GasCost(market.SwapGasUnits)/size,
		// Only half of a range is swapped.
		Pool:  float64(swap/2) + now.GasCost(market.SwapGasUnits+(market.MintGasUnits+market.BurnGasUnits)/2)/size,
		Width: t.desk.Terms.RangeWidth(now),
	}
}

// Width is that of a range in a style.
func (t *Trader) Width(st *Style) float64 { return float64(t.Frictions.Width * st.Width) }

// WeighUp enters a venue for more than the round trip, and leaves it to avoid more than the way out.
func (t *Trader) WeighUp(o *Outlook, st *Style) Stances {
	stance := func(expected, oneWay float64) market.Level {
		cost := float64(oneWay * st.Hurdle)
		return Level(expected > cost+cost, expected < -cost)
	}
	spot := stance(o.Spot, t.Frictions.Spot)
	if !t.Venues.Spot {
		spot = min(spot, market.Middle)
	}
	return Stances{spot, stance(o.Pool, float64(t.Frictions.Pool*t.Width(st)))}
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
	}
	return sim.Tick(ticks * st.Patience)
}

// PoolOutlooks are what providing liquidity is expected to pay, by the yield and the volatility forecast.
type PoolOutlooks [market.High + 1][market.High + 1]float64

// Read expects the forecast for an hour, and the day's average for the rest of the horizon.
func (o *PoolOutlooks) Read(past *market.Past, horizonTicks int) {
	const forecastLessons = market.TicksPerHour / market.ForecastTicks
	t, rest := past.Tariff(), float64(horizonTicks/market.ForecastTicks-forecastLessons)
	later := float64(rest * float64(t.Fees[market.Unset]-t.Loss[market.Unset]))
	for yield, fees := range &t.Fees {
		for volatility, loss := range &t.Loss {
			o[yield][volatility] = float64(forecastLessons*float64(fees-loss)) + later
		}
	}
}

// Of returns the outlook under a forecast.
func (o *PoolOutlooks) Of(forecast market.Reading) float64 {
	return o[forecast.Level(market.Yield)][forecast.Level(market.Volatility)]
}
