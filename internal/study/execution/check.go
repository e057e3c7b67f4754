// Package execution holds a result's trades to what Uniswap's real contracts make of them.
package execution

import (
	"context"
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market/anvil"
)

// Check is a sample of a result's actions, and where to execute them.
type Check struct {
	Source experiment.Source
	Sample int
	// Anvil needs only the user's choices.
	Anvil anvil.Options
	// PoolFee is nil for the tape's own.
	PoolFee *float64
}

// Run starts Anvil if need be, and stops it again.
func (c Check) Run(ctx context.Context, x experiment.Runner) (_ *Report, err error) {
	switch share := c.Anvil.ProtocolFee; {
	case c.Sample < 1:
		return nil, fault.Inputf("--sample is %d, and must be 1 or more", c.Sample)
	case c.PoolFee != nil && !(*c.PoolFee >= 0 && *c.PoolFee <= 0.5):
		return nil, fault.Inputf("--pool-fee is %g, and must be a share from 0 to 0.5, such as 0.003 for 0.3%%", *c.PoolFee)
	case share != nil && !(*share >= 0 && *share <= 1):
		return nil, fault.Inputf("--protocol-fee is %g, and must be a share of the fee from 0 to 1, such as 0.25 for a quarter", *share)
	}
	r, err := x.Reopen(c.Source)
	if err != nil {
		return nil, err
	}
	checker, err := c.open(ctx, r)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer func() { err = errors.Join(err, checker.Close()) }()
	actions, err := sample(ctx, x, r, c.Sample)
	if err != nil {
		return nil, err
	}
	report := &Report{Passed: true, Forked: c.Anvil.ForkURL != "", Anvil: checker.Version(), PoolFee: c.Anvil.Pool.Fee}
	progress := &experiment.Progress{Things: "actions", Total: int64(len(actions))}
	defer x.Watch(progress)()
	for _, action := range actions {
		result, err := checker.Check(ctx, action.Action)
		if err != nil {
			return nil, errors.Join(ctx.Err(), fmt.Errorf("the %s of %s at tick %d: %w", action.Event.Kind, action.runID, action.Event.Tick, err))
		}
		report.add(action, result)
		progress.Done.Add(1)
	}
	report.summarise()
	return report, nil
}

func (c *Check) open(ctx context.Context, r *experiment.Replay) (*anvil.Checker, error) {
	first, err := r.Plan.Market(0)
	if err != nil {
		return nil, err
	}
	if c.Anvil.Pool = first.Pool(); c.PoolFee != nil {
		c.Anvil.Pool.Fee = *c.PoolFee
	}
	config := r.Plan.Config()
	if config.MirageConfig != nil {
		c.Anvil.Port = config.MirageConfig.AnvilPort
	}
	if c.Anvil.ForkURL != "" {
		if c.Anvil.Tape = r.Tape; config.Markets == "bootstrap" || config.RegimeFilter != nil {
			return nil, errors.New("these runs met days that were resampled or filtered, which no block of the chain matches; check them without --fork-url")
		}
	}
	return anvil.Open(ctx, c.Anvil)
}
