package agents

import (
	"context"
	"io"

	"github.com/bardo-sim/bardo/agents/internal/image"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// course is a run under way, and all that a checkpoint holds. A run that is
// stopped between barriers can be saved too: each clade is then at one barrier
// or at the next, and knows which.
type course struct {
	*population
	// passed is the tick of the last barrier.
	passed sim.Tick
}

// begin takes up the run that the output has saved, or else makes a new one.
// The twins' run that comes before RandomResets is part of the making, and has no checkpoints.
func begin(ctx context.Context, m *market.Market, setup Setup, workers int, out Output) (c *course, err error) {
	if out.Resume != nil {
		out.Resume(func(r io.Reader) (err error) {
			c, err = image.Load[course](r, m)
			return err
		})
	}
	if c != nil {
		c.out, *c.clades[0].clade.plugins = out, setup.plugins()
		return c, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := newYoked(ctx, m, setup, workers, out)
	return &course{population: p}, err
}

func (c *course) offer() {
	if c.out.Checkpoint != nil {
		c.out.Checkpoint(c.passed, c.save)
	}
}

func (c *course) save(ctx context.Context, w io.Writer) error {
	code := c.clades[0].clade.plugins
	out, kept := c.out, *code
	c.out, *code = Output{}, plugins{}
	defer func() { c.out, *code = out, kept }()
	return image.Save(ctx, w, c, c.market)
}
