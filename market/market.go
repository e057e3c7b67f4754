package market

import (
	"fmt"
	"iter"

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
	return foldMarket(tape, tape.rowsFrom(startMs), startMs, ticks, plant, plant != nil || tape.Rows[0].Edge.Up != 0), nil
}

// foldMarket takes its terms from the tape, and its rows from the sequence.
func foldMarket(tape *Tape, rows iter.Seq[*Row], startMs int64, ticks sim.Tick, plant *planter, hasEdge bool) *Market {
	m := &Market{
		pool:     tape.Pool,
		observed: tape.Observed,
		zeroMs:   startMs + int64(tape.warmUp())*TickMs,
		warmUp:   tape.warmUp(),
		frames:   make([]Frame, tape.warmUp()+ticks+1),
	}
	if hasEdge {
		m.edges = make([]Edge, len(m.frames))
	}
	f := folder{tape: tape, startMs: startMs, frames: len(m.frames), frameAt: func(i int) *Frame { return &m.frames[i] }, plant: plant, edges: m.edges}
	f.fold(rows)
	m.reviseNorms()
	return m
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
