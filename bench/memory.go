package bench

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// glance is often enough, since the runtime gives memory back only slowly.
const glance = 50 * time.Millisecond

// watchMemory follows the memory that the runtime holds, until peak is called
// for the most that it rose. The system's own high-water mark would not do: an
// earlier workload may have set it.
func watchMemory() (peak func() uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	held := func() uint64 {
		metrics.Read(samples)
		return samples[0].Value.Uint64() - samples[1].Value.Uint64()
	}
	debug.FreeOSMemory()
	before := held()
	stop, risen := make(chan struct{}), make(chan uint64)
	go func() {
		ticker := time.NewTicker(glance)
		defer ticker.Stop()
		for most := before; ; most = max(most, held()) {
			select {
			case <-ticker.C:
			case <-stop:
				risen <- max(most, held()) - before
				return
			}
		}
	}()
	return func() uint64 {
		close(stop)
		return <-risen
	}
}
