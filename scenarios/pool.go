package scenarios

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// Sink takes a plan's results. It is called once for each run, from several
// goroutines at a time. It calls simulate with the outputs that it wants, and
// keeps what that returns. An error stops the plan.
type Sink func(runID string, simulate func(agents.Output) (record.Run, error)) error

// Run simulates the whole plan and returns its runs in plan order. With 0
// workers it uses every core. The result does not depend on their number.
func (p *Plan) Run(ctx context.Context, workers int) ([]record.Run, error) {
	layout := p.Layout()
	runs := make([]record.Run, layout.Runs())
	p.ChooseFrom(func(position int) (record.Run, error) { return runs[position], nil })
	err := p.Stream(ctx, layout.RunIDs(), workers, func(id string, simulate func(agents.Output) (record.Run, error)) (err error) {
		position, _ := layout.Position(id)
		runs[position], err = simulate(agents.Output{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return runs, nil
}

// Stream simulates the named runs into a sink, and keeps nothing of them.
// Workers take a run each; when runs are fewer, they share a run's clades.
func (p *Plan) Stream(ctx context.Context, runIDs []string, workers int, sink Sink) error {
	layout := p.Layout()
	var first, heldOut []int
	for _, id := range runIDs {
		switch position, ok := layout.Position(id); {
		case !ok:
			return fmt.Errorf("the plan has no run %q", id)
		case layout.heldOut(position):
			heldOut = append(heldOut, position)
		default:
			first = append(first, position)
		}
	}
	if err := p.stream(ctx, layout, first, workers, sink); err != nil {
		return err
	}
	return p.stream(ctx, layout, heldOut, workers, sink)
}

func (p *Plan) stream(ctx context.Context, layout Layout, positions []int, workers int, sink Sink) error {
	slices.SortStableFunc(positions, layout.byMarket)
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	takers := min(workers, len(positions))
	group, ctx := errgroup.WithContext(ctx)
	// The queue is one repetition long, so that the next market is built while
	// the workers are still busy with this one.
	jobs := make(chan job, len(p.arms))
	group.Go(func() error {
		defer close(jobs)
		var shared *sharedMarket
		for _, position := range positions {
			j, err := p.job(layout, position)
			if err != nil {
				return err
			}
			if shared == nil || shared.key != j.market() {
				shared = j.shareMarket()
			}
			j.shared = shared
			select {
			case jobs <- j:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range takers {
		group.Go(func() error {
			for j := range jobs {
				if err := j.work(ctx, 1+(workers-1)/takers, sink); err != nil {
					return fmt.Errorf("run %s: %w", j.id, err)
				}
			}
			return nil
		})
	}
	return group.Wait()
}
