package market

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// syntheticStartMs is 2025-01-01T00:00:00Z.
	syntheticStartMs = 1_735_689_600_000
	ticksPerYear     = 365 * TicksPerDay
	// flowSpread is the spread of the logarithm of bursts in volume that have no cause in the price.
	flowSpread  = 0.5
	jumpsPerDay = 0.6
)

// Tape generates a day of warm-up and then the given number of ticks, a row for
// each unless the feed stalls.
func (g Generator) Tape(seed uint64, repetition int, ticks sim.Tick) *Tape {
	key := sim.Key{Seed: seed, Repetition: repetition}
	var (
		returns, volumes = key.For("market returns"), key.For("market volume")
		volatility       = g.newFactor(key.For("market volatility"), 0.66, 0.11, 1.5)
		gas              = g.newFactor(key.For("market gas"), 0.25, 0.73, 3)
		liquidity        = g.newFactor(key.For("market liquidity"), 0.45, 0.55, 6)
		flow             = g.newFactor(key.For("market flow"), 0, 1, 0.1)
		trend            = g.newFactor(key.For("market trend"), 1, 0, 1)
		shocks           = g.newShocks(key.For("market shocks"))
	)
	// The divisor makes up for the variance that a lognormal volatility adds.
	medianSigma := g.Volatility / math.Sqrt(ticksPerYear) / portable.Exp(g.VolatilitySpread*g.VolatilitySpread)
	// Every probe is observed, so this cannot fail.
	edge, _ := g.newPlanter(key.For("market edge"), AllColumns)
	price, sensor := g.StartPrice, newSensor(g.StartPrice)
	rows := make([]Row, 0, WarmUpTicks+ticks)
	for i := range cap(rows) {
		// Turbulence raises gas and drives liquidity away.
		stress := volatility.next()
		gasLevel, liquidityLevel, flowLevel := blend(gas.next(), stress, 0.3), blend(liquidity.next(), stress, -0.1), flow.next()
		// Each of these is one long chain of arithmetic. Side by side, a processor works on them at once.
		sigma := float64(medianSigma * portable.Exp(g.VolatilitySpread*stress))
		baseFee := g.BaseFeeGwei * 1e9 * portable.Exp(g.GasSpread*gasLevel)
		depth := g.Liquidity * portable.Exp(g.LiquiditySpread*liquidityLevel)
		burst := portable.Exp(float64(flowSpread*flowLevel) - flowSpread*flowSpread/2)

		drift := (float64(g.Trend*trend.next()) + edge.drift) * sigma / math.Sqrt(TicksPerHour)
		change := portable.Clamp(drift+g.innovation(&returns, sigma), -0.5, 0.5)
		change = float64((1+change)*shocks.next()) - 1
		price = portable.Clamp(price*(1+change), 1e-6, 1e9)

		row := &Row{TimeMs: syntheticStartMs + int64(i+1)*TickMs}
		row.Close, row.Low, row.High = price, price, price
		row.BaseFeeWei, row.Liquidity, row.L1FeeWei = baseFee, depth, AssumedRow().L1FeeWei
		shocks.strike(row)
		row.VolumeUSD = g.volume(&volumes, row, sigma, change) * burst
		if g.Edge != 0 {
			reading, _ := sensor.sense(row)
			row.Edge = edge.observe(reading)
		}
		// The last row always stays, so that the tape has its full length.
		if !shocks.withholds() || i == cap(rows)-1 {
			rows = append(rows, *row)
		}
	}
	return &Tape{
		Origin: OriginSynthetic,
		Source: fmt.Sprintf("synthetic, seed %d, repetition %d", seed, repetition),
		Pool:   Pool{Chain: "base", Fee: g.PoolFee}, BarMs: TickMs, Observed: AllColumns, Rows: rows,
	}
}

// innovation draws a simple return that is symmetric about 0, so a price without
// drift is a martingale.
func (g Generator) innovation(stream *sim.Stream, sigma float64) float64 {
	const jumpChance = jumpsPerDay / TicksPerDay
	variance := 1 - g.JumpShare
	if stream.Float64() < jumpChance {
		variance += g.JumpShare / jumpChance
	}
	return stream.Normal(sigma * math.Sqrt(variance))
}

// volume gives liquidity providers, on average, FeeToLoss times what arbitrage
// takes from them: a quarter of depth × the squared return. Half of it follows
// the tick's own return, and half the prevailing volatility.
func (g Generator) volume(stream *sim.Stream, row *Row, sigma, change float64) float64 {
	variance := float64(change*change) + float64(sigma*sigma*stream.Exponential(1))
	price := row.Close
	if g.Independent {
		price = g.StartPrice
	}
	return g.FeeToLoss * row.Liquidity * math.Sqrt(price) * variance / 8 / g.PoolFee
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

func (f *factor) next() float64 {
	if f.stream.Float64() < f.switchChance {
		f.regime = f.stream.Normal(1)
	}
	f.wander = float64(f.persistence*f.wander) + f.stream.Normal(f.kickSigma)
	return float64(f.regimeSize*f.regime) + float64(f.wanderSize*f.wander) + f.stream.Normal(f.noiseSize)
}
