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
	far   overflow[E]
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
	n := q.free
	if at < q.now || at-q.now >= Tick(len(q.waiting)) || priority >= Priorities || n == 0 {
		q.scheduleSlowly(at, priority, event)
		return
	}
	nodes, slot := q.nodes, int(at)&(len(q.waiting)-1)
	l := &q.lists[int(priority)*len(q.waiting)+slot]
	q.waiting[slot] |= 1 << priority
	q.free = nodes[n].next
	nodes[n] = node[E]{event: event}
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
	default:
		q.free = uint32(len(q.nodes))
		q.nodes = append(q.nodes, node[E]{})
		q.Schedule(at, priority, event)
	}
}

// Peek returns the tick of the next event, if there is one.
func (q *Queue[E]) Peek() (Tick, bool) {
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
	q.advance(at)
	waiting := &q.waiting[int(at)&(len(q.waiting)-1)]
	return q.pop(q.firstList(*waiting), waiting), true
}

// Run hands every event up to and including tick until to handle, which may
// schedule more. Time then stands at until, unless it had already passed it.
func (q *Queue[E]) Run(until Tick, handle func(E)) {
	for q.now <= until {
		now := q.now
		if waiting := &q.waiting[int(now)&(len(q.waiting)-1)]; *waiting != 0 {
			// The same list stays first until it empties, or a handler adds an
			// earlier priority or moves time.
			for l, before := q.firstList(*waiting), *waiting; *waiting == before && q.now == now; {
				handle(q.pop(l, waiting))
			}
			continue
		}
		if q.now == until {
			return
		}
		// A caller that moves one tick at a time need not search the wheel.
		next := until
		if until-q.now > 1 {
			if at, ok := q.Peek(); ok {
				next = min(at, until)
			}
		}
		q.advance(next)
	}
}

// firstList returns the current tick's list of the lowest priority that is waiting.
func (q *Queue[E]) firstList(waiting uint8) *list {
	return &q.lists[bits.TrailingZeros8(waiting)*len(q.waiting)+int(q.now)&(len(q.waiting)-1)]
}

// pop removes an event from a slot's first list. Keep it small enough to inline.
func (q *Queue[E]) pop(l *list, waiting *uint8) E {
	n := &q.nodes[l.head]
	first := *n
	*n = node[E]{next: q.free}
	q.free, l.head = l.head, first.next
	if first.next == 0 {
		l.tail = 0
		*waiting &= *waiting - 1
	}
	q.near--
	return first.event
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
