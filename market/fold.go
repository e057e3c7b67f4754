package market

import (
	"iter"
	"math"
	"sort"
)

// folder gathers rows into ticks, and fills so many frames from them, one after another.
type folder struct {
	// tape gives the terms, and need have no rows.
	tape    *Tape
	startMs int64
	frames  int
	frameAt func(i int) *Frame
	// Either of these may be nil. edges gets one for each frame.
	plant *planter
	edges []Edge

	sensor *sensor
	tagger tagger
	// tick is the rows of the frame under way, as one. Until one comes it has the levels of the last.
	tick       Row
	filled     int
	firstPrice float64
	age        uint16
	// scale is what the planter has multiplied the price by so far.
	scale float64
}

// rowsFrom yields the rows after a time, behind the latest one before them if there is one.
func (t *Tape) rowsFrom(startMs int64) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		next := sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].TimeMs > startMs })
		for i := max(next-1, 0); i < len(t.Rows); i++ {
			if !yield(&t.Rows[i]) {
				return
			}
		}
	}
}

// fold needs at least one row. The first gives frame 0 its levels, even if it comes later.
func (f *folder) fold(rows iter.Seq[*Row]) {
	for row := range rows {
		if f.sensor == nil {
			f.tick, f.sensor, f.tagger, f.scale = *row, newSensor(row.Close), newTagger(), 1
			f.open()
		}
		for row.TimeMs > f.startMs+int64(f.filled)*TickMs {
			if f.filled >= f.frames {
				return
			}
			f.close()
		}
		if f.filled > 0 {
			f.take(row)
		}
	}
	for f.filled < f.frames {
		f.close()
	}
}

func (f *folder) open() {
	f.age, f.firstPrice = min(f.age, math.MaxUint16-1)+1, f.tick.Close
	f.tick.VolumeUSD, f.tick.Low, f.tick.High = 0, f.tick.Close, f.tick.Close
}

func (f *folder) take(row *Row) {
	tick := &f.tick
	volume, low, high := tick.VolumeUSD, tick.Low, tick.High
	*tick = *row
	if f.plant != nil {
		tick.Close, tick.Low, tick.High = float64(row.Close*f.scale), float64(row.Low*f.scale), float64(row.High*f.scale)
		if f.tape.Observed.show(Liquidity) {
			tick.Liquidity /= math.Sqrt(f.scale)
		}
	}
	if f.age != 0 {
		f.age, f.firstPrice = 0, tick.Close
	} else {
		tick.VolumeUSD += volume
		tick.Low, tick.High = min(tick.Low, low), max(tick.High, high)
	}
}

// close fills the frame under way, and opens the next.
func (f *folder) close() {
	i, tick := f.filled, &f.tick
	frame := f.frameAt(i)
	// Frame 0 only opens the warm-up. The sensor starts with the first whole tick.
	if i > 0 {
		reading, surprise := f.sensor.sense(tick)
		frame.Reading, frame.Surprise = reading, float32(surprise)
		if i%TicksPerHour == 0 {
			f.tagger.revise(f.sensor)
		}
	}
	frame.Price, frame.FirstPrice, frame.Age = tick.Close, f.firstPrice, f.age
	frame.Low, frame.High = float32(tick.Low), float32(tick.High)
	frame.VolumeUSD, frame.Liquidity = float32(tick.VolumeUSD), float32(tick.Liquidity)
	ethPrice := f.tape.ethPrice(tick)
	frame.GasPriceUSD = float32(tick.BaseFeeWei * ethPrice * 1e-18)
	frame.L1FeeUSD = float32(tick.L1FeeWei * ethPrice * 1e-18)
	frame.Sandwich, frame.ProtocolFee = float32(tick.Sandwich), float32(tick.ProtocolFee)
	frame.Sigma, frame.Regime = float32(f.sensor.sigma()), f.tagger.regime
	if f.plant != nil && i > 0 {
		tick.Edge = f.plant.observe(frame.Reading)
		f.scale *= 1 + f.plant.drift*f.sensor.sigma()/math.Sqrt(TicksPerHour)
	}
	if f.edges != nil {
		f.edges[i] = tick.Edge
	}
	f.filled++
	f.open()
}
