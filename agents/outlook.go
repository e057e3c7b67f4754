package agents

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// outlook is what a Golem expects of each venue, before the costs of getting in and out.
type outlook struct {
	// spot is a return. pool is one too, once divided by a range's width.
	spot, pool float64
	horizon    grimoire.Horizon
}

// style is how a Golem turns an outlook into trades. Each field is a multiplier,
// which starts at 1. Replicants try out other styles.
type style struct {
	// hurdle is on the costs that a trade must beat, patience on how long a
	// position outlasts its signal, and width on a range's.
	hurdle, patience, width float64
}

// stances say, for each venue, High to be in it and Low to be out. Middle is the
// no-trade band, in which the outlook would not pay for trading.
type stances struct{ spot, pool market.Level }

func (st stances) toward(v venue) market.Level {
	if v == inPool {
		return st.pool
	}
	return st.spot
}

// prefers puts spot first, since its signals are the briefer.
func (st stances) prefers() venue {
	return preferences[st.spot&3][st.pool&3]
}

var preferences = [market.High + 1][market.High + 1]venue{
	market.Middle: {market.High: inPool},
	market.High:   {inSpot, inSpot, inSpot, inSpot},
}

// frictions are the costs of one way into or out of each venue, as shares of a
// full position, and the standard width of a range. They are revised at each lesson.
type frictions struct{ spot, pool, width float64 }

func (s *seat) assessFrictions() {
	size := max(s.fullSize(), 1e-6)
	depth := float64(s.frame.Liquidity) * math.Sqrt(s.frame.Price)
	swap := s.pool.Fee + size/max(depth, 1e-6) + max(s.slippage, 0)
	s.frictions = frictions{
		spot: swap + s.frame.GasCost(market.SwapGasUnits)/size,
		// Only half of a range is swapped.
		pool:  float64(swap/2) + s.frame.GasCost(market.SwapGasUnits+(market.MintGasUnits+market.BurnGasUnits)/2)/size,
		width: portable.Clamp(s.Trading.RangeSigmas*float64(s.frame.Sigma)*math.Sqrt(market.TicksPerDay), 0.002, 1),
	}
}

func (s *seat) width(st *style) float64 { return float64(s.frictions.width * st.width) }

// weighUp enters a venue for more than the round trip, and leaves it to avoid more than the way out.
func (s *seat) weighUp(o *outlook, st *style) stances {
	stance := func(expected, oneWay float64) market.Level {
		cost := float64(oneWay * st.hurdle)
		return level(expected > cost+cost, expected < -cost)
	}
	spot := stance(o.spot, s.frictions.spot)
	if !s.strategy.tradesSpot {
		spot = min(spot, market.Middle)
	}
	return stances{spot, stance(o.pool, float64(s.frictions.pool*s.width(st)))}
}

// patience is how long a position is kept after its last signal.
func (s *seat) patience(v venue, h grimoire.Horizon, st *style) sim.Tick {
	ticks := float64(h.Ticks())
	if v == inPool {
		ticks = float64(s.Trading.PoolHorizonTicks)
	}
	return sim.Tick(ticks * st.patience)
}

// poolOutlooks are what providing liquidity is expected to pay, by the yield and the volatility forecast.
type poolOutlooks [market.High + 1][market.High + 1]float64

// poolOutlooksAt expects the forecast for an hour, and the day's average for the rest of the horizon.
func (w *world) poolOutlooksAt(past *market.Past) (o poolOutlooks) {
	if !w.strategy.provides {
		return o
	}
	const forecastLessons = market.TicksPerHour / market.ForecastTicks
	t, rest := past.Tariff(), float64(w.Trading.PoolHorizonTicks/market.ForecastTicks-forecastLessons)
	later := float64(rest * float64(t.Fees[market.Unset]-t.Loss[market.Unset]))
	for yield, fees := range &t.Fees {
		for volatility, loss := range &t.Loss {
			o[yield][volatility] = float64(forecastLessons*float64(fees-loss)) + later
		}
	}
	return o
}

func (o *poolOutlooks) of(forecast market.Reading) float64 {
	return o[forecast.Level(market.Yield)][forecast.Level(market.Volatility)]
}
