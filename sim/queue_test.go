package sim_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sort"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

type entry struct {
	at       sim.Tick
	priority sim.Priority
	id       int
}

// pair holds a queue beside a sorted slice, does everything to both, and fails
// as soon as they disagree.
type pair struct {
	t       *testing.T
	random  *rand.Rand
	horizon sim.Tick
	queue   *sim.Queue[int]
	sorted  []entry
	now     sim.Tick
	lastID  int
}

// distance draws a number of ticks, often one at which the queue changes method.
func (p *pair) distance() sim.Tick {
	switch p.random.IntN(6) {
	case 0, 1:
		return sim.Tick(p.random.IntN(3))
	case 2:
		return sim.Tick(1<<p.random.IntN(11) - 1 + p.random.IntN(3))
	case 3:
		return sim.Tick(p.random.Int64N(int64(max(p.horizon, 16))))
	case 4:
		return sim.Tick(p.random.Int64N(int64(max(p.horizon, 16)) * 6))
	}
	// A tick that is already taken makes a tie, perhaps across the wheel's edge.
	if len(p.sorted) > 0 && p.random.IntN(10) > 0 {
		return p.sorted[p.random.IntN(len(p.sorted))].at - p.now
	}
	return sim.Tick(p.random.Int64N(1 << 40))
}

func (p *pair) schedule() {
	p.lastID++
	e := entry{p.now + p.distance(), sim.Priority(p.random.IntN(sim.Priorities)), p.lastID}
	p.queue.Schedule(e.at, e.priority, e.id)
	p.sorted = slices.Insert(p.sorted, sort.Search(len(p.sorted), func(i int) bool {
		other := p.sorted[i]
		return other.at > e.at || other.at == e.at && other.priority > e.priority
	}), e)
}

func (p *pair) received(id int) {
	if len(p.sorted) == 0 || p.sorted[0].id != id {
		p.t.Fatalf("got event %d at tick %d, but pending are %v", id, p.queue.Now(), p.sorted)
	}
	p.now, p.sorted = p.sorted[0].at, p.sorted[1:]
	p.compare()
}

func (p *pair) step() {
	if id, ok := p.queue.Step(); ok {
		p.received(id)
	} else if len(p.sorted) > 0 {
		p.t.Fatalf("Step found nothing, but pending are %v", p.sorted)
	}
}

func (p *pair) run(until sim.Tick) {
	p.queue.Run(until, func(id int) {
		if p.received(id); p.now > until {
			p.t.Fatalf("Run(%d) handled an event of tick %d", until, p.now)
		}
		// Fewer than one new event on average, so that the run ends.
		for p.random.IntN(5) < 2 {
			p.schedule()
		}
		switch p.random.IntN(50) {
		case 0:
			p.step()
		case 1:
			p.run(p.now + sim.Tick(p.random.IntN(4)) - 1)
		}
	})
	if len(p.sorted) > 0 && p.sorted[0].at <= until {
		p.t.Fatalf("Run(%d) left %v", until, p.sorted[0])
	}
	p.now = max(p.now, until)
}

func (p *pair) compare() {
	next, ok := p.queue.Peek()
	if p.queue.Now() != p.now || p.queue.Len() != len(p.sorted) || ok != (len(p.sorted) > 0) || ok && next != p.sorted[0].at {
		p.t.Fatalf("Now is %d, Len %d and Peek (%d, %t), but at tick %d pending are %v", p.queue.Now(), p.queue.Len(), next, ok, p.now, p.sorted)
	}
}

func newPair(t *testing.T, seed uint64, horizon sim.Tick) *pair {
	return &pair{t: t, random: rand.New(rand.NewPCG(seed, uint64(horizon))), horizon: horizon, queue: sim.NewQueue[int](horizon)}
}

func TestQueueAgreesWithASortedSlice(t *testing.T) {
	for _, horizon := range []sim.Tick{-1, 0, 1, 16, 17, 64, 100, 1024} {
		for seed := range uint64(40) {
			p := newPair(t, seed, horizon)
			// Some seeds keep the queue nearly empty, and others crowd it.
			schedules := 1 + int(seed%4)*6
			for range 1000 {
				switch p.random.IntN(4 + schedules) {
				case 0:
					p.step()
				case 1, 2:
					p.run(p.now + p.distance())
				case 3:
					p.run(p.now - p.distance())
				default:
					p.schedule()
				}
				p.compare()
			}
			for len(p.sorted) > 0 {
				p.step()
			}
		}
	}
}

func TestRunInStepsOfEverySize(t *testing.T) {
	const horizon = 32
	for size := sim.Tick(1); size <= 4*horizon+1; size++ {
		p := newPair(t, uint64(size), horizon)
		for p.now < 20*horizon {
			for range 1 + size/2 {
				p.schedule()
			}
			p.run(p.now + size)
			p.compare()
		}
	}
}

func TestTiesGoByPriorityThenInsertion(t *testing.T) {
	queue := sim.NewQueue[string](16)
	queue.Schedule(100, 1, "first, from beyond the wheel")
	queue.Schedule(100, 1, "second, from beyond the wheel")
	queue.Run(99, nil)
	queue.Schedule(100, 1, "third")
	queue.Schedule(100, 0, "urgent")

	var order []string
	queue.Run(100, func(event string) {
		if order = append(order, event); len(order) == 2 {
			queue.Schedule(100, 1, "fourth, from a handler")
			queue.Schedule(100, 0, "urgent, from a handler")
		}
	})
	assert.Equal(t, []string{
		"urgent", "first, from beyond the wheel", "urgent, from a handler",
		"second, from beyond the wheel", "third", "fourth, from a handler",
	}, order)
}

func TestAHandlersPanicLosesNoOtherEvent(t *testing.T) {
	queue := sim.NewQueue[int](16)
	for event := range 3 {
		queue.Schedule(5, 1, event)
	}
	assert.Panics(t, func() { queue.Run(9, func(int) { panic("no") }) })
	var order []int
	queue.Run(9, func(event int) { order = append(order, event) })
	assert.Equal(t, []int{1, 2}, order)
}

func TestQueueReachesTheEndOfTime(t *testing.T) {
	queue := sim.NewQueue[int](16)
	queue.Schedule(math.MaxInt64, 0, 2)
	queue.Schedule(math.MaxInt64-1, 3, 1)
	var order []int
	queue.Run(math.MaxInt64, func(event int) { order = append(order, event) })
	assert.Equal(t, []int{1, 2}, order)
	assert.Equal(t, sim.Tick(math.MaxInt64), queue.Now())
}

func TestScheduleRefusesThePastAndUnknownPriorities(t *testing.T) {
	queue := sim.NewQueue[int](16)
	queue.Run(5, nil)
	assert.PanicsWithValue(t, "sim: cannot schedule for tick 4 at priority 0 during tick 5", func() { queue.Schedule(4, 0, 1) })
	assert.Panics(t, func() { queue.Schedule(math.MinInt64, 0, 1) })
	assert.Panics(t, func() { queue.Schedule(5, sim.Priorities, 1) })
	assert.Panics(t, func() { queue.Schedule(500, sim.Priorities, 1) })
	assert.Zero(t, queue.Len())
}

func TestQueueLetsGoOfHandledEvents(t *testing.T) {
	queue := sim.NewQueue[*[64]byte](16)
	var events []weak.Pointer[[64]byte]
	for _, at := range []sim.Tick{1, 1, 500, 600} {
		event := new([64]byte)
		events = append(events, weak.Make(event))
		queue.Schedule(at, 0, event)
	}
	queue.Run(600, func(*[64]byte) {})
	runtime.GC()
	for _, event := range events {
		assert.Nil(t, event.Value())
	}
	runtime.KeepAlive(queue)
}

func TestQueueDoesNotAllocateInSteadyState(t *testing.T) {
	queue := sim.NewQueue[int](64)
	delays := sim.Key{}.Stream()
	handled := 0
	handle := func(event int) {
		handled++
		queue.Schedule(queue.Now()+sim.Tick(1+delays.IntN(200)), sim.Priority(event%sim.Priorities), event)
	}
	// The wheel and the overflow each hold every event once, which is their largest size.
	for event := range 1000 {
		queue.Schedule(1000, 0, event)
	}
	queue.Run(1000, handle)

	// AllocsPerRun rounds down, which hides the runtime's own stray allocations.
	// Each run lasts as long as all before it, so a slice that kept growing would
	// still show: it would grow in every one.
	allocations := testing.AllocsPerRun(6, func() { queue.Run(2*queue.Now(), handle) })
	require.Greater(t, handled, 50_000)
	assert.Zero(t, allocations)
}
