package peers

import (
	"testing"

	"github.com/bardo-sim/bardo/bench/internal/hold"
	"github.com/bardo-sim/bardo/sim"
)

var engines = [...]struct {
	name  string
	start func(*hold.Model) hold.Engine
}{
	{"bardo", hold.Kernel},
	{"wheel", bareWheel},
	{"akita", akita},
	{"akita-reusing", akitaReusing},
}

// The comparison is fair only if all handle the same events in the same order.
func TestEnginesDoTheSameWork(t *testing.T) {
	const until = 5 * hold.MaxDelay
	want := hold.NewModel()
	engines[0].start(want)(until)
	if want.Handled < 5*hold.Pending {
		t.Fatalf("the kernel handled only %d events", want.Handled)
	}
	for _, engine := range engines[1:] {
		got := hold.NewModel()
		engine.start(got)(until)
		if *got != *want {
			t.Errorf("%s ends at %+v, and the kernel at %+v", engine.name, *got, *want)
		}
	}
}

// One operation is MaxDelay ticks, or about twice as many events as are pending.
func BenchmarkHold(b *testing.B) {
	for _, engine := range engines {
		b.Run("engine="+engine.name, func(b *testing.B) {
			model := hold.NewModel()
			run, now := engine.start(model), sim.Tick(hold.WarmUpTicks)
			run(now)
			model.Handled = 0
			b.ReportAllocs()
			for b.Loop() {
				now += hold.MaxDelay
				run(now)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(model.Handled), "ns/event")
		})
	}
}
