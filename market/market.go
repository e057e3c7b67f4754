package market

import (
	"fmt"
	"math"
	"sort"

	"github.com/bardo-sim/bardo/sim"
)

// Market is one window of a tape, folded into ticks. Tick 0 ends the warm-up,
// and a run lasts from tick 1 to Ticks. Nothing changes a Market, so any number
// of runs can share one.
type Market struct {
	pool     Pool
	observed Columns
	zeroMs   int64
	warmUp   sim.Tick
	frames   []Frame
	norms    []norms
	// edges has one for each frame, or is nil where nothing is planted.
	edges []Edge
}

// New folds one of the tape's Windows, numbered from 0. The tape must be valid.
func New(tape *Tape, window int, ticks sim.Tick) (*Market, error) {
	return newMarket(tape, window, ticks, nil)
}

func newMarket(tape *Tape, window int, ticks sim.Tick, plant *planter) (*Market, error) {
	if window < 0 || window >= tape.Windows(ticks) {
		return nil, fmt.Errorf("the tape holds %d windows of %g days after a day of warm-up, and window %d is not among them",
			tape.Windows(ticks), float64(ticks)/TicksPerDay, window)
	}
	startMs := tape.StartMs() + int64(window)*int64(ticks)*TickMs
	m := &Market{
		pool:     tape.Pool,
		observed: tape.Observed,
		zeroMs:   startMs + int64(tape.warmUp())*TickMs,
		warmUp:   tape.warmUp(),
		frames:   make([]Frame, tape.warmUp()+ticks+1),
	}
	if plant != nil || tape.Rows[0].Edge.Up != 0 {
		m.edges = make([]Edge, len(m.frames))
	}
	fold(tape, startMs, len(m.frames), func(i int) *Frame { return &m.frames[i] }, plant, m.edges)
	m.reviseNorms()
	return m, nil
}

// fold fills so many frames, one after another, and as many edges unless that is nil. The planter may be nil too.
func fold(tape *Tape, startMs int64, frames int, frameAt func(i int) *Frame, plant *planter, edges []Edge) {
	rows := tape.Rows
	next := sort.Search(len(rows), func(i int) bool { return rows[i].TimeMs > startMs })
	tick := rows[max(next-1, 0)]
	sensor, tagger := newSensor(tick.Close), newTagger()
	var age uint16
	// scale is what a planter has multiplied the price by so far.
	scale := 1.0
	for i := range frames {
		age = min(age, math.MaxUint16-1) + 1
		tick.VolumeUSD, tick.Low, tick.High = 0, tick.Close, tick.Close
		firstPrice := tick.Close
		for ; next < len(rows) && rows[next].TimeMs <= startMs+int64(i)*TickMs; next++ {
			row := rows[next]
			if plant != nil {
				row.Close, row.Low, row.High = float64(row.Close*scale), float64(row.Low*scale), float64(row.High*scale)
				if tape.Observed.show(Liquidity) {
					row.Liquidity /= math.Sqrt(scale)
				}
			}
			if age != 0 {
				age, firstPrice = 0, row.Close
			} else {
				row.VolumeUSD += tick.VolumeUSD
				row.Low, row.High = min(row.Low, tick.Low), max(row.High, tick.High)
			}
			tick = row
		}
		frame := frameAt(i)
		// Frame 0 only opens the warm-up. The sensor starts with the first whole tick.
		if i > 0 {
			reading, surprise := sensor.sense(&tick)
			frame.Reading, frame.Surprise = reading, float32(surprise)
			if i%TicksPerHour == 0 {
				tagger.revise(sensor)
			}
		}
		frame.Price, frame.FirstPrice, frame.Age = tick.Close, firstPrice, age
		frame.Low, frame.High = float32(tick.Low), float32(tick.High)
		frame.VolumeUSD, frame.Liquidity = float32(tick.VolumeUSD), float32(tick.Liquidity)
		ethPrice := tape.ethPrice(&tick)
		frame.GasPriceUSD = float32(tick.BaseFeeWei * ethPrice * 1e-18)
		frame.L1FeeUSD = float32(tick.L1FeeWei * ethPrice * 1e-18)
		frame.Sandwich, frame.ProtocolFee = float32(tick.Sandwich), float32(tick.ProtocolFee)
		frame.Sigma, frame.Regime = float32(sensor.sigma()), tagger.regime
		if plant != nil && i > 0 {
			tick.Edge = plant.observe(frame.Reading)
			scale *= 1 + plant.drift*sensor.sigma()/math.Sqrt(TicksPerHour)
		}
		if edges != nil {
			edges[i] = tick.Edge
		}
	}
}

func (m *Market) reviseNorms() {
	m.norms = make([]norms, (len(m.frames)-1)/ForecastTicks+1)
	var tariff tariffKeeper
	var probes [ForecastProbes]succession
	for i := 1; i < len(m.norms); i++ {
		n, end := &m.norms[i], i*ForecastTicks
		now := &m.frames[end]
		for p := range probes {
			if now.Informed(ForecastTicks) {
				probes[p].count(now.Reading.Level(Probe(p)))
			}
			n.baseRates[p], n.sequels[p] = probes[p].overall.shares, probes[p].next().shares
		}
		n.tariff = tariff.revise(m.frames[end-ForecastTicks:end+1], m.pool.Fee)
	}
}

// Ticks is the length of a run.
func (m *Market) Ticks() sim.Tick { return sim.Tick(len(m.frames)-1) - m.warmUp }

// TimeMs is when a tick ends, in milliseconds since 1970.
func (m *Market) TimeMs(tick sim.Tick) int64 { return m.zeroMs + int64(tick)*TickMs }

// Pool is the pool that the market describes.
func (m *Market) Pool() Pool { return m.pool }

// Observes reports whether the tape measured what a probe reads.
func (m *Market) Observes(p Probe) bool { return m.observed.show(p) }

func (c Columns) show(p Probe) bool {
	switch p {
	case Yield:
		return c&ColumnVolume != 0
	case Gas:
		return c&ColumnBaseFee != 0
	case Liquidity:
		return c&ColumnLiquidity != 0
	}
	return true
}

// At returns what can be known at the end of a tick.
func (m *Market) At(tick sim.Tick) (past Past) {
	m.Reveal(&past, tick)
	return past
}

// Reveal is At for a loop over ticks, which it spares a copy.
func (m *Market) Reveal(past *Past, tick sim.Tick) {
	frames := uint(tick+m.warmUp) + 1
	rates := (frames-1)/ForecastTicks + 1
	past.frames, past.norms, past.tick = m.frames[:frames:frames], m.norms[:rates:rates], tick
}
