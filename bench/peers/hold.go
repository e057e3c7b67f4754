package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/bardo-sim/bardo/bench/internal/hold"
)

const (
	kernelName, wheelName, simpyName = "Bardo's sim.Queue", "A bare timing wheel", "SimPy"
	akitaName, akitaReusingName      = "Akita, a new event each time", "Akita, reusing the event"

	// A heap of a million events would take minutes over the model's ticks of warm-up.
	longestWarmUp = 2 * time.Second
	timed         = 400 * time.Millisecond
)

var engines = [...]struct {
	name string
	fill func(*hold.Model) hold.Engine
}{
	{kernelName, hold.Kernel},
	{wheelName, bareWheel},
	{akitaName, akita},
	{akitaReusingName, akitaReusing},
}

// nsPerEvent times a new engine on the hold model.
func nsPerEvent(pending int, fill func(*hold.Model) hold.Engine) float64 {
	course := hold.Start(pending, fill)
	// This frees the engine before, and so sets the collector's pace by this one alone.
	runtime.GC()
	for start := time.Now(); !course.Warm() && time.Since(start) < longestWarmUp; {
		course.Stride()
	}
	course.Handled = 0
	start := time.Now()
	for time.Since(start) < timed {
		course.Stride()
	}
	return float64(time.Since(start).Nanoseconds()) / float64(course.Handled)
}

// compareQueues takes the engines in turn, so that a slow spell of the machine falls on all.
func (p *programs) compareQueues(pending int) (timings, error) {
	t := timings{}
	for round := range rounds {
		for _, engine := range engines {
			t.add(engine.name, nsPerEvent(pending, engine.fill))
		}
		if round < slowRounds {
			ns, err := p.script(simpyHold, fmt.Sprint(pending), fmt.Sprint(hold.MaxDelay), fmt.Sprint(longestWarmUp.Seconds()), fmt.Sprint(timed.Seconds()))
			if err != nil {
				return nil, err
			}
			t.add(simpyName, ns)
		}
	}
	return t, nil
}
