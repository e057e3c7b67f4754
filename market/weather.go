package market

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

const (
	ticksPerYear = 365 * TicksPerDay
	// flowSpread is the spread of the logarithm of bursts in volume that have no cause in the price.
	flowSpread  = 0.5
	jumpsPerDay = 0.6
	blockTicks  = len(column{})
)

// column is one series over a block of ticks.
type column = portable.Block

// weather is all of a synthetic market that does not depend on its price. It is drawn
// a column at a time, since a processor works on many turns of a short loop at once.
type weather struct {
	Generator
	returns, volumes                          sim.Stream
	volatility, gas, liquidity, flow, leaning *factor
	medianSigma                               float64

	sigma, baseFee, depth, burst, trend column
	// innovation is a return that is symmetric about 0, so a price without drift is a martingale.
	innovation column
	// churn is a squared return that follows the prevailing volatility, and moves no price.
	churn column
}

func (g Generator) newWeather(key sim.Key) *weather {
	return &weather{
		Generator: g,
		returns:   key.For("market returns"), volumes: key.For("market volume"),
		volatility: g.newFactor(key.For("market volatility"), 0.66, 0.11, 1.5),
		gas:        g.newFactor(key.For("market gas"), 0.25, 0.73, 3),
		liquidity:  g.newFactor(key.For("market liquidity"), 0.45, 0.55, 6),
		flow:       g.newFactor(key.For("market flow"), 0, 1, 0.1),
		leaning:    g.newFactor(key.For("market trend"), 1, 0, 1),
		// The divisor makes up for the variance that a lognormal volatility adds.
		medianSigma: g.Volatility / math.Sqrt(ticksPerYear) / portable.Exp(g.VolatilitySpread*g.VolatilitySpread),
	}
}

// draw fills the columns with the next block.
func (w *weather) draw() {
	w.volatility.fill(&w.sigma)
	w.gas.fill(&w.baseFee)
	w.liquidity.fill(&w.depth)
	w.flow.fill(&w.burst)
	if w.Trend != 0 {
		w.leaning.fill(&w.trend)
	}
	for i := range blockTicks {
		// Turbulence raises gas and drives liquidity away.
		stress := w.sigma[i]
		w.sigma[i] = float64(w.VolatilitySpread * stress)
		w.baseFee[i] = float64(w.GasSpread * blend(w.baseFee[i], stress, 0.3))
		w.depth[i] = float64(w.LiquiditySpread * blend(w.depth[i], stress, -0.1))
		w.burst[i] = float64(flowSpread*w.burst[i]) - flowSpread*flowSpread/2
		// Less the logarithm of this is exponential.
		w.churn[i] = 1 - portable.UniformOf(w.volumes.Uint64())
	}
	for _, c := range [...]*column{&w.sigma, &w.baseFee, &w.depth, &w.burst} {
		c.Exp()
	}
	w.churn.Log()

	const jumpChance = jumpsPerDay / TicksPerDay
	calm, jump := math.Sqrt(1-w.JumpShare), math.Sqrt(1-w.JumpShare+w.JumpShare/jumpChance)
	for i := range blockTicks {
		sigma, size := float64(w.medianSigma*w.sigma[i]), calm
		if portable.UniformOf(w.returns.Uint64()) < jumpChance {
			size = jump
		}
		w.sigma[i], w.innovation[i], w.churn[i] = sigma, w.returns.Normal(sigma*size), float64(sigma*sigma*-w.churn[i])
		w.baseFee[i], w.depth[i] = w.BaseFeeGwei*1e9*w.baseFee[i], w.Liquidity*w.depth[i]
	}
}

// volume gives liquidity providers, on average, FeeToLoss times what arbitrage
// takes from them: a quarter of depth × the squared return. Half of it follows
// the tick's own return, and half the prevailing volatility; variance is the sum of the two.
func (w *weather) volume(row *Row, variance float64) float64 {
	price := row.Close
	if w.Independent {
		price = w.StartPrice
	}
	return w.FeeToLoss * row.Liquidity * math.Sqrt(price) * variance / 8 / w.PoolFee
}

// blend mixes two independent standard normal variables into a third that has
// the given correlation with the second.
func blend(own, shared, correlation float64) float64 {
	return float64(own*math.Sqrt(1-float64(correlation*correlation))) + float64(shared*correlation)
}

// factor is a series of mean 0 and variance 1 in three parts: a regime that
// holds until it switches, a drift that reverts within hours, and white noise.
type factor struct {
	stream                               sim.Stream
	regime, wander                       float64
	regimeSize, wanderSize, noiseSize    float64
	switchChance, persistence, kickSigma float64
}

// newFactor takes the shares of variance in the regime and in the wander.
func (g Generator) newFactor(stream sim.Stream, regimeShare, wanderShare, wanderHours float64) *factor {
	if g.Independent {
		regimeShare, wanderShare = 0, 0
	}
	f := &factor{
		stream:     stream,
		regimeSize: math.Sqrt(regimeShare), wanderSize: math.Sqrt(wanderShare),
		noiseSize:    math.Sqrt(max(1-regimeShare-wanderShare, 0)),
		switchChance: 1 / (g.RegimeHours * TicksPerHour),
		persistence:  1 - 1/(wanderHours*TicksPerHour),
	}
	f.kickSigma = math.Sqrt(1 - float64(f.persistence*f.persistence))
	f.regime, f.wander = f.stream.Normal(1), f.stream.Normal(1)
	return f
}

func (f *factor) fill(c *column) {
	for i := range c {
		// Nearly every tick takes just three draws. One that needs more starts again.
		before := f.stream
		switches := portable.UniformOf(f.stream.Uint64()) < f.switchChance
		kick, kickSettled := portable.NormalOf(f.stream.Uint64())
		noise, noiseSettled := portable.NormalOf(f.stream.Uint64())
		if switches || !kickSettled || !noiseSettled {
			if f.stream = before; f.stream.Float64() < f.switchChance {
				f.regime = f.stream.Normal(1)
			}
			kick, noise = f.stream.Normal(1), f.stream.Normal(1)
		}
		f.wander = float64(f.persistence*f.wander) + float64(f.kickSigma*kick)
		c[i] = float64(f.regimeSize*f.regime) + float64(f.wanderSize*f.wander) + float64(f.noiseSize*noise)
	}
}
