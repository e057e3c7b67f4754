package agents

import (
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/sim"
)

// event is something due to happen to a seat.
type event struct {
	kind eventKind
	seat uint16
	// epoch drops the events of the dead: a seat's epoch moves on at each death.
	epoch uint32
}

type eventKind uint8

const (
	fillOrder eventKind = iota
	curate
	useServices
	dreamReplay
	dreamImagine
	dreamIntegrate
	releasePhage
	concludePhage
	judgeReplicant
	reflect
	accept
	settle
	reviewLife
	leaveLegacy
	beBorn
	reset
)

// eventHorizon covers the events that recur every few ticks, and keeps each clade's wheel small.
const eventHorizon = 128

func (c *clade) handle(e event) {
	c.tally.events++
	s := c.seats[e.seat]
	if e.epoch != s.epoch {
		return
	}
	switch e.kind {
	case fillOrder:
		s.fill()
	case curate:
		s.curate()
	case useServices:
		s.useServices()
	case dreamReplay:
		s.dreamReplay()
	case dreamImagine:
		s.dreamImagine()
	case dreamIntegrate:
		s.dreamIntegrate()
	case releasePhage:
		s.releasePhage()
	case concludePhage:
		s.concludePhage()
	case judgeReplicant:
		s.judgeReplicant()
	case reflect:
		s.reflect()
	case accept:
		s.accept()
	case settle:
		s.settle()
	case reviewLife:
		s.reviewLife()
	case leaveLegacy:
		s.leaveLegacy()
	case beBorn:
		s.birth()
	case reset:
		s.die(clocks.Reset)
	}
}

// schedule adds an event for the seat. Orders fill before anything else in a
// tick, because they meet its first row.
func (s *seat) schedule(kind eventKind, after sim.Tick) {
	priority := sim.Priority(1)
	if kind == fillOrder {
		priority = 0
	}
	s.nextEvent = min(s.nextEvent, s.now+after)
	s.events.Schedule(s.now+after, priority, event{kind, uint16(s.key.Seat), s.epoch})
}
