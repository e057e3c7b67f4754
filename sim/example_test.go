package sim_test

import (
	"fmt"

	"github.com/bardo-sim/bardo/sim"
)

// A bank has one teller, and a tick is a second. Customers come every five
// minutes and take three, on average, so queueing theory expects them to wait
// four and a half.
func Example() {
	type event uint8
	const (
		arrival event = iota
		departure
	)
	var (
		events         = sim.NewQueue[event](1024)
		key            = sim.Key{Seed: 1}
		door, teller   = key.For("arrivals"), key.For("service")
		inBank         []sim.Tick // when each customer came; the first is being served
		served, waited sim.Tick
	)
	after := func(seconds float64, e event) { events.Schedule(events.Now()+sim.Tick(seconds+0.5), 0, e) }
	serve := func() {
		served++
		waited += events.Now() - inBank[0]
		after(teller.Exponential(180), departure)
	}

	after(door.Exponential(300), arrival)
	events.Run(365*24*3600, func(e event) {
		switch e {
		case arrival:
			after(door.Exponential(300), arrival)
			if inBank = append(inBank, events.Now()); len(inBank) == 1 {
				serve()
			}
		case departure:
			if inBank = inBank[1:]; len(inBank) > 0 {
				serve()
			}
		}
	})
	fmt.Printf("%d customers waited %.1f minutes each\n", served, float64(waited)/float64(served)/60)
	// Output: 104980 customers waited 4.5 minutes each
}
