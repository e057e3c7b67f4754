package main

import (
	"github.com/bardo-sim/bardo/bench/internal/hold"
	"github.com/bardo-sim/bardo/sim"
)

// bareWheel is the least that can run the model: a slice for each tick, with
// the handler written into the loop. It has no priorities, no checks, and no
// room for an event beyond the wheel.
func bareWheel(m *hold.Model) hold.Engine {
	const span = 4096
	var (
		slots [span][]uint32
		now   sim.Tick
	)
	for id := range uint32(m.Pending) {
		at := m.Delay()
		slots[at] = append(slots[at], id)
	}
	return func(until sim.Tick) {
		for now < until {
			now++
			due := &slots[now&(span-1)]
			for _, id := range *due {
				m.Note(id)
				later := &slots[(now+m.Delay())&(span-1)]
				*later = append(*later, id)
			}
			*due = (*due)[:0]
		}
	}
}
