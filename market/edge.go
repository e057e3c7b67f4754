package market

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// Edge is the truth about a planted drift at the end of one tick. It is for
// measuring agents against. A Past, which is all that they have, does not hold it.
type Edge struct {
	// Drift is that of the next tick, in standard deviations an hour.
	Drift float32
	// Up is the condition under which the price rises. It falls when those probes are at their other extremes.
	// It is empty where nothing is planted.
	Up Reading
}

// Down is the condition under which the price falls.
func (e Edge) Down() Reading { return e.Up ^ e.Up.setProbes()<<1 }

// EdgeAt returns what is planted at a tick.
func (m *Market) EdgeAt(tick sim.Tick) Edge {
	if m.edges == nil {
		return Edge{}
	}
	return m.edges[tick+m.warmUp]
}

// planter plants a drift that one or two probes signal. It is shown the readings
// that agents get, so they see exactly the signal that moves the price.
type planter struct {
	stream                sim.Stream
	strength, shiftChance float64
	// signals are the conditions that the drift may follow, each beside its reverse.
	signals []Reading
	signal  int
	// drift is Edge.Drift in full precision.
	drift float64
}

// signalProbes last long enough to trade on, and do not feed back through the price's direction.
var signalProbes = [...]Probe{Gas, Liquidity, Turbulence}

// newPlanter uses only the probes that a tape observes, and begins with the first of them if EdgeProbe names another.
func (g Generator) newPlanter(stream sim.Stream, observed Columns) (*planter, error) {
	p := &planter{stream: stream, strength: g.Edge}
	if g.ShiftDays > 0 {
		p.shiftChance = 1 / (g.ShiftDays * TicksPerDay)
	}
	var first Reading
	for name := range strings.SplitSeq(g.EdgeProbe, "+") {
		first = first.With(Probe(max(slices.Index(probeNames[:], name), 0)), High)
	}
	for i, probe := range signalProbes {
		other := probe
		if first.Len() == 2 {
			other = signalProbes[(i+1)%len(signalProbes)]
		}
		if up := Reading(0).With(probe, High).With(other, High); observed.show(probe) && observed.show(other) {
			p.signals = append(p.signals, up, Edge{Up: up}.Down())
		}
	}
	if len(p.signals) == 0 {
		return nil, fmt.Errorf("an edge on %s needs a tape that observes gas or liquidity; on this one, only turbulence can signal an edge", g.EdgeProbe)
	}
	p.signal = max(slices.Index(p.signals, first), 0)
	return p, nil
}

func (p *planter) observe(reading Reading) Edge {
	if p.stream.Float64() < p.shiftChance {
		p.signal = (p.signal + 1 + p.stream.IntN(len(p.signals)-1)) % len(p.signals)
	}
	e := Edge{Up: p.signals[p.signal]}
	p.drift = float64(p.strength * float64(int(portable.OneIf(reading.Meets(e.Up)))-int(portable.OneIf(reading.Meets(e.Down())))))
	e.Drift = float32(p.drift)
	return e
}

// Signal is the condition under which Plant would at first have a tape's price rise.
func (g Generator) Signal(tape *Tape) (Reading, error) {
	p, err := g.newPlanter(sim.Stream{}, tape.Observed)
	if err != nil {
		return 0, err
	}
	return p.signals[p.signal], nil
}

// Plant is New, with the generator's Edge added to the tape's own returns. The seed and the index
// decide when the signal moves. Volume and the pool's depth keep their worth in USD.
func (g Generator) Plant(tape *Tape, window int, ticks sim.Tick, seed uint64, index int) (*Market, error) {
	p, err := g.newPlanter(sim.Key{Seed: seed, Repetition: index}.For("market edge"), tape.Observed)
	if err != nil {
		return nil, err
	}
	return newMarket(tape, window, ticks, p)
}
