package market

import (
	"fmt"

	"github.com/bardo-sim/bardo/sim"
)

// Frame is what is known of the market at the end of one tick.
type Frame struct {
	// Price is the close of the latest row, in USD per ETH.
	Price float64
	// FirstPrice is the close of the tick's first row: the price that an order
	// from an earlier tick gets, if the frame is Fresh.
	FirstPrice float64
	Low, High  float32
	VolumeUSD  float32
	Liquidity  float32
	// ProtocolFee is the share of the pool's fee that providers do not get.
	ProtocolFee float32
	// GasPriceUSD is the price of a unit of gas, and L1FeeUSD the rest of a transaction's cost.
	GasPriceUSD, L1FeeUSD float32
	// Sandwich is the share of a swap that an attacker takes.
	Sandwich float32
	// Sigma is the recent standard deviation of one tick's return.
	Sigma float32
	// Surprise is the size of this tick's return, in standard deviations.
	Surprise float32
	Reading  Reading
	Regime   Regime
	// Age is the number of ticks since the latest row, up to 65,535.
	Age uint16
}

// Fresh reports whether a row arrived during the tick.
func (f *Frame) Fresh() bool { return f.Age == 0 }

// Informed reports whether a row arrived during the last given number of ticks.
// A forecast over a span without one goes unscored.
func (f *Frame) Informed(ticks sim.Tick) bool { return sim.Tick(f.Age) < ticks }

// GasCost is the cost in USD of a transaction that uses the given gas.
func (f *Frame) GasCost(gasUnits float64) float64 {
	return float64(gasUnits*float64(f.GasPriceUSD)) + float64(f.L1FeeUSD)
}

func (f *Frame) providersShare() float64 { return 1 - float64(f.ProtocolFee) }

// BaseRates says how often each forecast probe has read each level, over about a day.
type BaseRates [ForecastProbes][High + 1]float32

// Likeliest is the forecast of an agent that knows only the base rates.
func (b *BaseRates) Likeliest() Reading {
	var forecast Reading
	for p := range b {
		best := Middle
		for level := Low; level <= High; level++ {
			if b[p][level] > b[p][best] {
				best = level
			}
		}
		forecast = forecast.With(Probe(p), best)
	}
	return forecast
}

// Past is a market up to one tick. It is all that an agent is handed, and holds
// no way to reach a later tick.
type Past struct {
	frames []Frame
	norms  []norms
	tick   sim.Tick
}

// norms are the slow figures, revised every ForecastTicks.
type norms struct {
	// sequels are the base rates of each probe after it has read what it reads now.
	baseRates, sequels BaseRates
	tariff             Tariff
}

// Tick is the present.
func (p *Past) Tick() sim.Tick { return p.tick }

// Ago returns the frame of the given number of ticks before the present, which
// may reach back to the start of the warm-up. It panics beyond that, and for the future. The
// frame is shared by every run on the market, and must not be changed.
func (p *Past) Ago(ticks sim.Tick) *Frame {
	i := len(p.frames) - 1 - int(ticks)
	if uint(i) >= uint(len(p.frames)) {
		panic(outOfReach{ticks, p.Reach()})
	}
	return &p.frames[i]
}

// Reach is the furthest that Ago can look back: the warm-up, and the run so far.
func (p *Past) Reach() sim.Tick { return sim.Tick(len(p.frames) - 1) }

type outOfReach struct{ asked, reach sim.Tick }

func (o outOfReach) Error() string {
	return fmt.Sprintf("a look %d ticks back, where the past runs from 0 to %d: that is the warm-up and the run so far. The key extraWarmUpDays lengthens it", o.asked, o.reach)
}

// BaseRates returns the base rates as they stood the given number of ticks ago.
// Like frames they are shared, and must not be changed.
func (p *Past) BaseRates(ago sim.Tick) *BaseRates {
	return &p.norms[(len(p.frames)-1-int(ago))/ForecastTicks].baseRates
}

// Sequels are like BaseRates, but count only what followed when each probe had
// been at the level that it then had, for about as long. They are what persistence alone would predict.
func (p *Past) Sequels(ago sim.Tick) *BaseRates {
	return &p.norms[(len(p.frames)-1-int(ago))/ForecastTicks].sequels
}

// Tariff returns what providing liquidity has lately paid. It is shared too.
func (p *Past) Tariff() *Tariff { return &p.norms[len(p.norms)-1].tariff }
