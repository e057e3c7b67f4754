package bench

import (
	"context"

	"github.com/bardo-sim/bardo/bench/internal/hold"
)

// holdEvents is enough for a steady figure, and takes a fraction of a second.
const holdEvents = 10_000_000

// holding is the kernel alone, on the hold model.
func holding(name string, pending int) Workload {
	prepare := func(ctx context.Context) (Work, error) {
		course := hold.Start(pending, hold.Kernel)
		for !course.Warm() && ctx.Err() == nil {
			course.Stride()
		}
		return func() (Counts, error) {
			for course.Handled = 0; course.Handled < holdEvents && ctx.Err() == nil; {
				course.Stride()
			}
			return Counts{Events: course.Handled}, ctx.Err()
		}, nil
	}
	return Workload{Name: name, Size: english.Sprintf("%d events pending", pending), Cores: 1, Prepare: prepare}
}
