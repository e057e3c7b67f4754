// Package sim is a deterministic discrete-event kernel: integer time, an event
// queue, keyed random streams, and partitions that run in parallel between
// barriers. It knows nothing of markets or agents.
package sim

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Tick is a moment of simulated time.
type Tick int64

// Priority orders the events of one tick, lowest first.
type Priority uint8

// Priorities is the number of priorities: they run from 0 to Priorities−1.
const Priorities = 4

// Queue holds events of type E, and gives them back in order of tick, then
// priority, then insertion. Once it has reached its largest size it no longer
// allocates.
//
// It is a timing wheel with one list for each priority of each near tick. Events
// beyond the wheel wait in a heap, and move in as their time approaches.
type Queue[E any] struct {
	now Tick
	// waiting has a slot for each tick of the wheel, with a bit for each priority that holds an event.
	waiting []uint8
	// lists go by priority and then slot, so an unused priority takes no cache.
	lists []list
	nodes []node[E]
	free  uint32
	near  int
	// due is what is left of the list that is being handled. It is off the wheel, so
	// that one test shows whether to go on with it. Whatever could come before it puts it back.
	due         list
	duePriority Priority
	far         overflow[E]
}

// A list and its nodes refer to nodes by index, where 0 means none.
type list struct{ head, tail uint32 }

type node[E any] struct {
	event E
	next  uint32
}

// NewQueue returns an empty queue at tick 0. Scheduling an event less than
// horizon ticks ahead takes constant time, and a later one logarithmic time. The
// wheel takes 33 to 66 bytes for each tick of the horizon.
func NewQueue[E any](horizon Tick) *Queue[E] {
	slots := 1 << bits.Len64(uint64(max(horizon, 16)-1))
	return &Queue[E]{
		waiting: make([]uint8, slots),
		lists:   make([]list, slots*Priorities),
		nodes:   make([]node[E], 1, 64),
	}
}

// Now is the tick that the queue has reached.
func (q *Queue[E]) Now() Tick { return q.now }

// Len is the number of events pending.
func (q *Queue[E]) Len() int { return q.near + len(q.far.entries) }

// Schedule adds an event. It panics if the tick is past or the priority does not exist.
func (q *Queue[E]) Schedule(at Tick, priority Priority, event E) {
	n, waiting := q.free, q.waiting
	// The unsigned comparison lets the compiler drop the check on waiting's index.
	if at <= q.now && (at < q.now || q.due.head != 0) || uint64(at-q.now) >= uint64(len(waiting)) || priority >= Priorities || n == 0 {
		q.scheduleSlowly(at, priority, event)
		return
	}
	slot := int(at) & (len(waiting) - 1)
	waiting[slot] |= 1 << priority
	l, nodes := &q.lists[int(priority)*len(waiting)+slot], q.nodes
	fresh := &nodes[n]
	q.free, fresh.event, fresh.next = fresh.next, event, 0
	// An empty list's tail is node 0, which takes the write and spares a branch.
	head, tail := l.head, l.tail
	nodes[tail].next = n
	if head == 0 {
		head = n
	}
	*l = list{head, n}
	q.near++
}

// scheduleSlowly takes the rare cases, so that Schedule need save no registers.
func (q *Queue[E]) scheduleSlowly(at Tick, priority Priority, event E) {
	switch {
	case at < q.now || priority >= Priorities:
		panic(fmt.Sprintf("sim: cannot schedule for tick %d at priority %d during tick %d", at, priority, q.now))
	case at-q.now >= Tick(len(q.waiting)):
		q.far.push(at, priority, event)
		return
	case q.free == 0:
		q.free = uint32(len(q.nodes))
		q.nodes = append(q.nodes, node[E]{})
	default:
		q.putBack()
	}
	q.Schedule(at, priority, event)
}

// Peek returns the tick of the next event, if there is one.
func (q *Queue[E]) Peek() (Tick, bool) {
	if q.due.head != 0 {
		return q.now, true
	}
	if q.near == 0 {
		if len(q.far.entries) == 0 {
			return 0, false
		}
		return q.far.entries[0].at, true
	}
	// Eight slots are read at a time, leaving out at first those before now.
	last := len(q.waiting) - 1
	start := int(q.now) & last
	group := start &^ 7
	found := binary.LittleEndian.Uint64(q.waiting[group:]) &^ (1<<(start&7*8) - 1)
	for found == 0 {
		group = (group + 8) & last
		found = binary.LittleEndian.Uint64(q.waiting[group:])
	}
	return q.now + Tick((group+bits.TrailingZeros64(found)/8-start)&last), true
}

// Step removes the next event, if there is one, and moves time to its tick.
func (q *Queue[E]) Step() (event E, ok bool) {
	at, ok := q.Peek()
	if !ok {
		return event, false
	}
	q.putBack()
	q.advance(at)
	q.take()
	event = q.pop()
	// A Run that is under way must look at the time again.
	q.putBack()
	return event, true
}

// Run hands every event up to and including tick until to handle, which may
// schedule more. Time then stands at until, unless it had already passed it.
func (q *Queue[E]) Run(until Tick, handle func(E)) {
	q.putBack()
	for q.now <= until {
		if q.waiting[q.slot(q.now)] == 0 {
			if q.now == until {
				return
			}
			// A busy queue, or a caller that moves one tick at a time, need not search the wheel.
			if next := q.now + 1; q.waiting[q.slot(next)] != 0 && len(q.far.entries) == 0 {
				q.now = next
			} else {
				q.skip(until)
				continue
			}
		}
		for q.take(); q.due.head != 0; {
			handle(q.pop())
		}
	}
}

// skip moves time to the next event, or to until if that is sooner.
func (q *Queue[E]) skip(until Tick) {
	if until-q.now > 1 {
		if at, ok := q.Peek(); ok {
			until = min(at, until)
		}
	}
	q.advance(until)
}

func (q *Queue[E]) slot(at Tick) int { return int(at) & (len(q.waiting) - 1) }

// take makes due the current tick's list of the lowest priority that is waiting.
func (q *Queue[E]) take() {
	slot := q.slot(q.now)
	priority := bits.TrailingZeros8(q.waiting[slot])
	q.waiting[slot] &= q.waiting[slot] - 1
	l := &q.lists[priority*len(q.waiting)+slot]
	q.due, q.duePriority, *l = *l, Priority(priority), list{}
}

// putBack undoes take, for the events that are left.
func (q *Queue[E]) putBack() {
	if q.due.head != 0 {
		slot := q.slot(q.now)
		q.waiting[slot] |= 1 << q.duePriority
		q.lists[int(q.duePriority)*len(q.waiting)+slot], q.due = q.due, list{}
	}
}

// pop removes the first event that is due. Keep it small enough to inline.
func (q *Queue[E]) pop() (event E) {
	head := q.due.head
	n := &q.nodes[head]
	// The node lets go of its event, for the collector's sake.
	event, n.event = n.event, event
	q.due.head, n.next, q.free = n.next, q.free, head
	q.near--
	return event
}

// advance moves time on. Far events enter the wheel at the first moment that
// their tick does, so they stay ahead of any scheduled for it later.
func (q *Queue[E]) advance(to Tick) {
	q.now = to
	for len(q.far.entries) > 0 && q.far.entries[0].at-to < Tick(len(q.waiting)) {
		entry := q.far.pop()
		q.Schedule(entry.at, entry.priority, entry.event)
	}
}
