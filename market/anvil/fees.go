package anvil

import (
	"context"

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

// fees compares a position's recorded fees with an estimate of the chain's. A life
// has thousands of ticks, so a few are replayed, and the formula's total for the
// life is scaled by how the chain compared with the formula on those.
func (c *Checker) fees(ctx context.Context, a Action, result *Result) error {
	r := a.Event.Range
	position := market.Range{Lower: r.Lower, Upper: r.Upper, Liquidity: r.Liquidity}
	total, sample := sampleLife(a, position)
	var modelled, earned float64
	for _, t := range sample {
		usd, err := c.replay(ctx, a, position, t)
		if err != nil {
			return err
		}
		modelled, earned = modelled+t.modelled, earned+usd
	}
	estimate := total + earned
	if modelled > 0 {
		estimate = total * earned / modelled
	}
	result.compare("fees", market.Micros(r.FeesMicros).USDC(), estimate, 1, feeToleranceBp)
	return nil
}

// sampleLife returns the formula's fees for a position's life, and its ticks to
// replay: evenly spaced ones inside the range, across an edge, and outside.
func sampleLife(a Action, position market.Range) (total float64, sample []tick) {
	var inside, across, outside []tick
	for at := a.Event.Range.MintedAtTick + 1; at < a.Event.Tick; at++ {
		past := a.Market.At(sim.Tick(at))
		frame, before := past.Ago(0), past.Ago(1).Price
		t := tick{frame, min(before, float64(frame.Low)), max(before, float64(frame.High)), a.Market.Pool().RangeFees(position, before, frame)}
		total += t.modelled
		switch {
		case frame.VolumeUSD == 0 || frame.Liquidity == 0:
		case t.low >= position.Lower && t.high <= position.Upper:
			inside = append(inside, t)
		case t.high <= position.Lower || t.low >= position.Upper:
			outside = append(outside, t)
		default:
			across = append(across, t)
		}
	}
	take := func(ticks []tick, most int) {
		n := min(most, len(ticks))
		for i := range n {
			sample = append(sample, ticks[(2*i+1)*len(ticks)/(2*n)])
		}
	}
	take(inside, 3)
	take(across, 1)
	take(outside, 1)
	return total, sample
}

// replay trades up and down through a tick's span of prices, on its liquidity
// and the position's. It returns what the position earned, scaled from the
// volume of those swaps to the tick's.
func (c *Checker) replay(ctx context.Context, a Action, position market.Range, t tick) (float64, error) {
	s, err := c.stage.set(ctx, a, t.low, float64(t.frame.Liquidity))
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
	return (eth*t.frame.Price + usd) * float64(t.frame.VolumeUSD) / volume, err
}
