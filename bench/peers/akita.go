package main

import (
	"github.com/sarchlab/akita/v5/sim/timing"

	"github.com/bardo-sim/bardo/bench/internal/hold"
	"github.com/bardo-sim/bardo/sim"
)

const handlerName = "hold"

// akitaHandler puts the model on Akita's serial engine, with a picosecond for a tick.
type akitaHandler struct {
	model  *hold.Model
	engine *timing.SerialEngine
	// reuse schedules the handled event again. Akita's own components make a
	// new one, but this spares it the allocation, and is its best case.
	reuse bool
}

func akita(m *hold.Model) hold.Engine        { return (&akitaHandler{model: m}).start() }
func akitaReusing(m *hold.Model) hold.Engine { return (&akitaHandler{model: m, reuse: true}).start() }

func (h *akitaHandler) start() hold.Engine {
	h.engine = timing.NewSerialEngine()
	h.engine.RegisterHandler(handlerName, h)
	for id := range uint64(h.model.Pending) {
		h.engine.Schedule(new(timing.MakeEventBase(id, timing.VTimeInPicoSec(h.model.Delay()), handlerName)))
	}
	return func(until sim.Tick) {
		if err := h.engine.RunUntil(timing.VTimeInPicoSec(until)); err != nil {
			panic(err)
		}
	}
}

func (h *akitaHandler) Handle(e timing.Event) {
	event := e.(*timing.EventBase)
	h.model.Note(uint32(event.ID))
	at := event.At + timing.VTimeInPicoSec(h.model.Delay())
	if h.reuse {
		event.At = at
	} else {
		event = new(timing.MakeEventBase(event.ID, at, handlerName))
	}
	h.engine.Schedule(event)
}
