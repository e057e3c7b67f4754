package anvil

import (
	"context"
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// tick is 40 seconds of a position's life.
type tick struct {
	frame     *market.Frame
	low, high float64
	// modelled is what the simulator's formula pays for it.
	modelled float64
}

// stratum is the ticks of a life that lay in one way to the position's range.
type stratum struct {
	ticks []tick
	// replays is how many of them are executed.
	replays int
}

// fees compares a position's recorded fees with an estimate of the chain's. A life
// has thousands of ticks, so a few of each stratum are replayed, and the formula's
// total for the stratum is scaled by how the chain compared with the formula on those.
func (c *Checker) fees(ctx context.Context, a Action, result *Result) error {
	r := a.Event.Range
	position := market.Range{Lower: r.Lower, Upper: r.Upper, Liquidity: r.Liquidity}
	strata, estimate := stratify(a, position)
	for _, s := range strata {
		var total, modelled, earned float64
		for _, t := range s.ticks {
			total += t.modelled
		}
		n := min(s.replays, len(s.ticks))
		for i := range n {
			t := s.ticks[(2*i+1)*len(s.ticks)/(2*n)]
			usd, err := c.replay(ctx, a, position, t)
			if err != nil {
				return err
			}
			modelled, earned = modelled+t.modelled, earned+usd
		}
		if modelled > 0 {
			estimate += total * earned / modelled
		} else if n > 0 {
			estimate += earned * float64(len(s.ticks)) / float64(n)
		}
	}
	result.compare("fees", market.Micros(r.FeesMicros).USDC(), estimate, 1, feeToleranceBp)
	return nil
}

// stratify sorts a position's ticks into those inside its range, across an edge and
// outside. A tick without volume or liquidity has no swap to replay, so for those
// it returns the formula's fees.
func stratify(a Action, position market.Range) (strata []*stratum, unreplayable float64) {
	inside, across, outside := &stratum{replays: 3}, &stratum{replays: 2}, &stratum{replays: 1}
	for at := a.Event.Range.MintedAtTick + 1; at < a.Event.Tick; at++ {
		past := a.Market.At(sim.Tick(at))
		frame, before := past.Ago(0), past.Ago(1).Price
		t := tick{frame, min(before, float64(frame.Low)), max(before, float64(frame.High)), a.Market.Pool().RangeFees(position, before, frame)}
		switch {
		case frame.VolumeUSD == 0 || frame.Liquidity == 0:
			unreplayable += t.modelled
		case t.low >= position.Lower && t.high <= position.Upper:
			inside.ticks = append(inside.ticks, t)
		case t.high <= position.Lower || t.low >= position.Upper:
			outside.ticks = append(outside.ticks, t)
		default:
			across.ticks = append(across.ticks, t)
		}
	}
	return []*stratum{inside, across, outside}, unreplayable
}

// replay trades up and down through a tick's span of prices, on its liquidity
// and the position's. It returns what the position earned, scaled from the
// volume of those swaps to the tick's.
func (c *Checker) replay(ctx context.Context, a Action, position market.Range, t tick) (float64, error) {
	s, err := c.stage.set(ctx, a, poolState{t.low, float64(t.frame.Liquidity), float64(t.frame.ProtocolFee)})
	if err != nil {
		return 0, err
	}
	eth, usd := position.Amounts(t.low)
	minted, err := s.mint(ctx, position.Lower, position.Upper, eth, usd)
	if err != nil {
		return 0, err
	}
	volume, err := s.sweep(ctx, t.low, max(t.high, t.low*(1+narrowestSweep)))
	if err != nil {
		return 0, err
	}
	fees, err := s.Fees(ctx, minted)
	eth, usd = s.pair.Whole(fees[0], fees[1])
	// A simulation is paid in USD as it earns, so the ETH is valued at the mean price of the swaps that paid it.
	price := math.Sqrt(max(t.low, position.Lower) * min(t.high, position.Upper))
	return (eth*price + usd) * s.feeScale * float64(t.frame.VolumeUSD) / volume, err
}
