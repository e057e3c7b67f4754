package sim

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Partition is a part of a simulation that can run alone between barriers.
type Partition interface {
	// Advance simulates up to and including the given tick. It may write only to
	// the partition's own state.
	Advance(until Tick)
}

// RunPartitions advances every partition to tick end, one window of ticks at a
// time, on up to workers goroutines. After each window it calls barrier while
// no partition runs; that is the place for partitions to exchange messages. The
// result therefore does not depend on the number of workers. The barrier may be nil.
//
// It stops early, with the context's error, once the context is done. A panic in
// a partition reaches the caller. From another goroutine it comes as an error
// that gives the cause and that goroutine's stack, and wraps a cause that is an error.
func RunPartitions[P Partition](ctx context.Context, partitions []P, end, window Tick, workers int, barrier func(now Tick)) error {
	return ResumePartitions(ctx, partitions, 0, end, window, workers, barrier)
}

// ResumePartitions is RunPartitions for partitions that have passed the barrier
// at tick from. If a context stopped them, some may be at the next barrier
// already, and are asked to advance to it again.
func ResumePartitions[P Partition](ctx context.Context, partitions []P, from, end, window Tick, workers int, barrier func(now Tick)) error {
	if window < 1 {
		panic("sim: a window must last at least one tick")
	}
	for now := from; now < end; {
		now += min(window, end-now)
		advanceAll(ctx, partitions, now, min(workers, len(partitions)))
		if err := ctx.Err(); err != nil {
			return err
		}
		if barrier != nil {
			barrier(now)
		}
	}
	return nil
}

func advanceAll[P Partition](ctx context.Context, partitions []P, until Tick, workers int) {
	if workers <= 1 {
		for i := 0; i < len(partitions) && ctx.Err() == nil; i++ {
			partitions[i].Advance(until)
		}
		return
	}
	var (
		taken  atomic.Int64
		group  sync.WaitGroup
		panics = make(chan error, workers)
	)
	for range workers {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- withStack(cause)
				}
			}()
			for i := int(taken.Add(1)); i <= len(partitions) && ctx.Err() == nil; i = int(taken.Add(1)) {
				partitions[i-1].Advance(until)
			}
		})
	}
	group.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
}

// withStack keeps the place of a panic, which raising it again elsewhere would lose.
func withStack(cause any) error {
	err, ok := cause.(error)
	if !ok {
		err = fmt.Errorf("%v", cause)
	}
	return fmt.Errorf("%w\n\n%s", err, debug.Stack())
}
