package market

import (
	"slices"

	"github.com/bardo-sim/bardo/sim"
)

// edge plants a drift that one probe signals. It reads that probe with the same
// sensor as a Market does, so agents see exactly the signal that moves the price.
type edge struct {
	stream      sim.Stream
	sensor      *sensor
	strength    float64
	shiftChance float64
	// signal is twice an index into signalProbes, plus 1 when the sign is reversed.
	signal int
	// drift is for the next tick, in standard deviations an hour.
	drift float64
}

// signalProbes last long enough to trade on, and do not feed back through the price's direction.
var signalProbes = [...]Probe{Gas, Liquidity, Turbulence}

func (g Generator) newEdge(stream sim.Stream) *edge {
	probe, _ := probeNamed(g.EdgeProbe)
	e := &edge{stream: stream, strength: g.Edge, signal: 2 * max(slices.Index(signalProbes[:], probe), 0)}
	if g.Edge != 0 {
		e.sensor = newSensor(g.StartPrice)
	}
	if g.ShiftDays > 0 {
		e.shiftChance = 1 / (g.ShiftDays * TicksPerDay)
	}
	return e
}

func (e *edge) observe(row *Row) {
	if e.sensor == nil {
		return
	}
	const signals = 2 * len(signalProbes)
	if e.stream.Float64() < e.shiftChance {
		e.signal = (e.signal + 1 + e.stream.IntN(signals-1)) % signals
	}
	reading, _ := e.sensor.sense(row)
	side := int(reading.Level(signalProbes[e.signal/2])) - int(Middle)
	e.drift = float64(e.strength * float64(side*(1-2*(e.signal%2))))
}
