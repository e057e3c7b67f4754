package main

import (
	"testing"

	"github.com/bardo-sim/bardo/bench/internal/hold"
)

// The comparison is fair only if all handle the same events in the same order.
func TestEnginesDoTheSameWork(t *testing.T) {
	const until = 5 * hold.MaxDelay
	for _, pending := range []int{100, 10_000} {
		want := hold.NewModel(pending)
		hold.Kernel(want)(until)
		if want.Handled < int64(5*pending) {
			t.Fatalf("the kernel handled only %d events", want.Handled)
		}
		for _, engine := range engines[1:] {
			got := hold.NewModel(pending)
			engine.fill(got)(until)
			if *got != *want {
				t.Errorf("%s ends at %+v, and the kernel at %+v", engine.name, *got, *want)
			}
		}
	}
}
