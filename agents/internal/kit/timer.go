package kit

import "github.com/bardo-sim/bardo/sim"

// Event is something due to happen to a seat.
type Event struct {
	// Owner says whose timer set it, and Stage is that owner's to interpret.
	Owner, Stage uint8
	Seat         uint16
	epoch        uint32
}

// Calendar holds a clade's events.
type Calendar struct {
	events *sim.Queue[Event]
	// NextEvent is no later than the first one pending. Most ticks have none.
	NextEvent sim.Tick
}

// horizon covers the events that recur every few ticks, and keeps each clade's wheel small.
const horizon = 64

func newCalendar() Calendar { return Calendar{events: sim.NewQueue[Event](horizon)} }

// RunEvents hands over the events that are due.
func (s *Scene) RunEvents(handle func(Event)) {
	s.events.Run(s.Now, handle)
	s.NextEvent, _ = s.events.Peek()
}

// Timer wakes one mechanism of a seat.
type Timer struct {
	kit   *Kit
	owner uint8
}

// Timer returns an owner's. The events of owner 0 come before all others of their tick.
func (k *Kit) Timer(owner uint8) Timer { return Timer{k, owner} }

// After sets an event, which is dropped if the Golem dies first.
func (t Timer) After(ticks sim.Tick, stage uint8) {
	k := t.kit
	k.NextEvent = min(k.NextEvent, k.Now+ticks)
	k.events.Schedule(k.Now+ticks, sim.Priority(min(t.owner, 1)), Event{t.owner, stage, uint16(k.Key.Seat), k.epoch})
}

// DropEvents cancels all that the seat's timers have set.
func (k *Kit) DropEvents() { k.epoch++ }

// Awaits reports whether an event of the seat's still stands.
func (k *Kit) Awaits(e Event) bool { return e.epoch == k.epoch }
