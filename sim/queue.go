// Package sim is a deterministic discrete-event kernel: integer time, an event
// queue, keyed random streams, and partitions that run in parallel between
// barriers. It knows nothing of markets or agents.
package sim

import (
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
	now      Tick
	span     Tick
	lists    []list
	occupied []uint64 // a bit for each list that holds an event
	nodes    []node[E]
	free     int32
	near     int
	far      overflow[E]
}

// A list and its nodes refer to nodes by index, where 0 means none.
type list struct{ head, tail int32 }

type node[E any] struct {
	event E
	next  int32
}

// NewQueue returns an empty queue at tick 0. An event less than horizon ticks
// ahead takes constant time, and a later one logarithmic time. The wheel takes
// 32 to 64 bytes for each tick of the horizon.
func NewQueue[E any](horizon Tick) *Queue[E] {
	span := 1 << bits.Len64(uint64(max(horizon, 64/Priorities)-1))
	return &Queue[E]{
		span:     Tick(span),
		lists:    make([]list, span*Priorities),
		occupied: make([]uint64, span*Priorities/64),
		nodes:    make([]node[E], 1, 64),
	}
}

// Now is the tick that the queue has reached.
func (q *Queue[E]) Now() Tick { return q.now }

// Len is the number of events pending.
func (q *Queue[E]) Len() int { return q.near + len(q.far.entries) }

// Schedule adds an event. It panics if the tick is past or the priority does not exist.
func (q *Queue[E]) Schedule(at Tick, priority Priority, event E) {
	if at < q.now || priority >= Priorities {
		panic(fmt.Sprintf("sim: cannot schedule for tick %d at priority %d during tick %d", at, priority, q.now))
	}
	if at-q.now >= q.span {
		q.far.push(at, priority, event)
		return
	}
	n := q.free
	if n != 0 {
		q.free = q.nodes[n].next
		q.nodes[n] = node[E]{event: event}
	} else {
		n = int32(len(q.nodes))
		q.nodes = append(q.nodes, node[E]{event: event})
	}
	i := q.firstList(at) + uint(priority)
	l := &q.lists[i]
	// An empty list's tail is node 0, which takes the write and spares a branch.
	q.nodes[l.tail].next = n
	head := l.head
	if head == 0 {
		head = n
	}
	l.head, l.tail = head, n
	q.occupied[i/64] |= 1 << (i % 64)
	q.near++
}

// Peek returns the tick of the next event, if there is one.
func (q *Queue[E]) Peek() (Tick, bool) {
	if q.near > 0 {
		_, at := q.nextList()
		return at, true
	}
	if len(q.far.entries) > 0 {
		return q.far.entries[0].at, true
	}
	return 0, false
}

// Step removes the next event, if there is one, and moves time to its tick.
func (q *Queue[E]) Step() (event E, ok bool) {
	if q.near == 0 {
		if len(q.far.entries) == 0 {
			return event, false
		}
		q.advance(q.far.entries[0].at)
	}
	i, at := q.nextList()
	l := &q.lists[i]
	n := l.head
	first := q.nodes[n]
	q.nodes[n] = node[E]{next: q.free}
	q.free = n
	l.head = first.next
	if first.next == 0 {
		l.tail = 0
		q.occupied[i/64] &^= 1 << (i % 64)
	}
	q.near--
	q.now = at
	if len(q.far.entries) > 0 {
		q.advance(at)
	}
	return first.event, true
}

// Run hands every event up to and including tick until to handle, which may
// schedule more. Time then stands at until, unless it had already passed it.
func (q *Queue[E]) Run(until Tick, handle func(E)) {
	for q.due(until) {
		event, _ := q.Step()
		handle(event)
	}
	q.advance(max(until, q.now))
}

// due reports whether an event is pending for tick until or earlier.
func (q *Queue[E]) due(until Tick) bool {
	// A caller that moves one tick at a time need not search the wheel.
	if until >= q.now && until-q.now <= 1 {
		return q.holds(q.now) || q.holds(until)
	}
	at, ok := q.Peek()
	return ok && at <= until
}

func (q *Queue[E]) holds(at Tick) bool {
	i := q.firstList(at)
	return q.occupied[i/64]>>(i%64)&(1<<Priorities-1) != 0
}

func (q *Queue[E]) firstList(at Tick) uint { return uint(at&(q.span-1)) * Priorities }

// nextList finds the first list that holds an event. The wheel must not be empty.
func (q *Queue[E]) nextList() (uint, Tick) {
	start := q.firstList(q.now)
	word := start / 64
	found := q.occupied[word] >> (start % 64) << (start % 64)
	for found == 0 {
		word = (word + 1) & uint(len(q.occupied)-1)
		found = q.occupied[word]
	}
	i := word*64 + uint(bits.TrailingZeros64(found))
	return i, q.now + Tick((i-start)&uint(len(q.lists)-1)/Priorities)
}

// advance moves time on. Far events enter the wheel at the first moment that
// their tick does, so they stay ahead of any scheduled for it later.
func (q *Queue[E]) advance(to Tick) {
	q.now = to
	for len(q.far.entries) > 0 && q.far.entries[0].at-to < q.span {
		entry := q.far.pop()
		q.Schedule(entry.at, entry.priority, entry.event)
	}
}
