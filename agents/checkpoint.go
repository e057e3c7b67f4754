package agents

import (
	"context"
	"io"

	"github.com/bardo-sim/bardo/agents/internal/image"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// runState is a run under way, and all that a checkpoint holds. A run that is
// stopped between barriers can be saved too: each clade is then at one barrier
// or at the next, and knows which.
type runState struct {
	*population
	// passed is the tick of the last barrier.
	passed sim.Tick
}

// begin takes up the run that the output has saved, or else makes a new one.
// The mortals' run that comes before RandomResets is part of the making, and has no checkpoints.
func begin(ctx context.Context, m *market.Market, setup Setup, workers int, out Output) (c *runState, err error) {
	if out.Resume != nil {
		out.Resume(func(r io.Reader) (err error) {
			c, err = image.Load[runState](r, m)
			return err
		})
	}
	if c != nil {
		c.out, *c.world.plugins = out, setup.plugins()
		return c, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := newYoked(ctx, m, setup, workers, out)
	return &runState{population: p}, err
}

func (c *runState) offer() {
	if c.out.Checkpoint != nil {
		c.out.Checkpoint(c.passed, c.save)
	}
}

func (c *runState) save(ctx context.Context, w io.Writer) error {
	code := c.world.plugins
	out, kept := c.out, *code
	c.out, *code = Output{}, plugins{}
	defer func() { c.out, *code = out, kept }()
	return image.Save(ctx, w, c, c.market)
}
