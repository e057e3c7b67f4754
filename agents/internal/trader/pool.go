package trader

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// PoolOutlooks are what providing liquidity is expected to pay, by the yield and the volatility forecast.
type PoolOutlooks [market.High + 1][market.High + 1]float64

// Read expects the forecast for an hour, and the given fees less loss in each lesson for the rest of the horizon.
func (o *PoolOutlooks) Read(t *market.Tariff, usual float64, horizonTicks int) {
	later := float64(float64(horizonTicks/market.ForecastTicks-market.ForecastsPerHour) * usual)
	for yield, fees := range &t.Fees {
		for volatility, loss := range &t.Loss {
			o[yield][volatility] = float64(market.ForecastsPerHour*float64(fees-loss)) + later
		}
	}
}

// Of returns the outlook under a forecast.
func (o *PoolOutlooks) Of(forecast market.Reading) float64 {
	return o[forecast.Level(market.Yield)][forecast.Level(market.Volatility)]
}

// Margin follows what providers have kept of their fees, after their loss to arbitrage.
type Margin struct{ lessons, net, loss, squares float64 }

const (
	// The margin is over a week of lessons, and needs six hours of them.
	marginLessons, leastLessons = 7 * market.TicksPerDay / market.ForecastTicks, 36
	// marginSpread is the share of the loss by which the margin is expected to differ from 0, before anything is seen.
	marginSpread = 0.3
)

// Expect takes in a lesson, and revises the outlooks. The week's margin is shrunk toward nothing by its
// standard error. Fees and loss both follow the variance of returns, so the last day's are scaled to the present one.
func (m *Margin) Expect(o *PoolOutlooks, past *market.Past, horizonTicks int) {
	t, sigma := past.Tariff(), float64(past.Ago(0).Sigma)
	net, loss := float64(t.LatestNet), float64(t.Loss[market.Unset])
	m.lessons = min(m.lessons+1, marginLessons)
	m.net, m.loss = portable.Toward(m.net, net, 1/m.lessons), portable.Toward(m.loss, loss, 1/m.lessons)
	m.squares = portable.Toward(m.squares, (net-m.net)*(net-m.net), 1/m.lessons)
	if *o = (PoolOutlooks{}); m.lessons < leastLessons || loss == 0 {
		return
	}
	spread := float64(marginSpread * marginSpread * m.loss * m.loss)
	o.Read(t, loss*m.net/m.loss*spread/(spread+m.squares/m.lessons), horizonTicks)
	for yield := range o {
		for volatility := range o[yield] {
			o[yield][volatility] *= sigma * sigma * market.ForecastTicks / 4 / loss
		}
	}
}
