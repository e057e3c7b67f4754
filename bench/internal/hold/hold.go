// Package hold is the classic test of an event queue: a fixed number of events
// are pending, and each one that is handled schedules another.
//
// The kernel and its peers all drive one Model, so they do the same work apart
// from the queue.
package hold

import "github.com/bardo-sim/bardo/sim"

const (
	// MaxDelay is the furthest that an event is scheduled ahead.
	MaxDelay = 2160
	// WarmUpTicks lets the events spread out, and a queue reach its full size.
	WarmUpTicks = 20 * MaxDelay
)

// Model is the state that the handlers share.
type Model struct {
	// Pending is how many events wait in the queue.
	Pending int
	// Handled counts events, and Checksum depends on their order.
	Handled  int64
	Checksum uint64
	delays   sim.Stream
}

// NewModel returns the model at its start.
func NewModel(pending int) *Model {
	return &Model{Pending: pending, delays: sim.Key{Purpose: "hold"}.Stream()}
}

// Delay draws from 1 to MaxDelay ticks.
func (m *Model) Delay() sim.Tick { return sim.Tick(1 + m.delays.IntN(MaxDelay)) }

// Note records that an event was handled.
func (m *Model) Note(id uint32) {
	m.Handled++
	m.Checksum = m.Checksum*31 + uint64(id)
}

// Engine is a queue that has been filled with a model's events. A call handles
// every event up to and including a tick.
type Engine func(until sim.Tick)

// Kernel puts the model on sim.Queue.
func Kernel(m *Model) Engine {
	queue := sim.NewQueue[uint32](MaxDelay + 1)
	for id := range uint32(m.Pending) {
		queue.Schedule(m.Delay(), 0, id)
	}
	handle := func(id uint32) {
		m.Note(id)
		queue.Schedule(queue.Now()+m.Delay(), 0, id)
	}
	return func(until sim.Tick) { queue.Run(until, handle) }
}

// Course is a model on an engine, and how far it has got.
type Course struct {
	*Model
	engine Engine
	now    sim.Tick
}

// Start fills an engine with a new model's events.
func Start(pending int, fill func(*Model) Engine) *Course {
	m := NewModel(pending)
	return &Course{Model: m, engine: fill(m)}
}

// Warm reports whether the ticks of warm-up have passed.
func (c *Course) Warm() bool { return c.now >= WarmUpTicks }

// Stride handles about 20,000 events: enough to hide what the caller does between
// strides, and few enough for the slowest engine to stop on time.
func (c *Course) Stride() {
	c.now += sim.Tick(max(1, 10_000*MaxDelay/c.Pending))
	c.engine(c.now)
}
