package clearing

import (
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Pool is cleared one tick after another, by one goroutine. In between, any number may read it.
type Pool struct {
	terms     market.Pool
	maxImpact float64
	depth     depth
	batch     Batch
	// payouts are those of the ticks after since. Those of the tick since+i end at ends[i].
	since   sim.Tick
	payouts []payout
	ends    []int
}

// payout is the USDC that goes to each unit of liquidity at a price.
type payout struct{ price, usdc float64 }

// New returns a pool at tick 0, which has only the tape's liquidity.
func New(terms market.Pool, maxImpact float64) *Pool {
	return &Pool{terms: terms, maxImpact: maxImpact, ends: []int{0}}
}

// Now is the last tick that was cleared.
func (p *Pool) Now() sim.Tick { return p.since + sim.Tick(len(p.ends)-1) }

// Batch is that of the last tick that had orders.
func (p *Pool) Batch() *Batch { return &p.batch }

// Clear takes the pool through the next tick, at which the past must end. It strikes
// the batch, and shares out the fees of that and of the tape's own volume.
func (p *Pool) Clear(past *market.Past, orders []Order) {
	frame := past.Ago(0)
	if len(orders) > 0 {
		p.fill(frame, orders)
	}
	if len(p.depth) > 0 && frame.Liquidity > 0 {
		p.shareTapeFees(past.Ago(1).Price, frame)
	}
	p.ends = append(p.ends, len(p.payouts))
}

func (p *Pool) fill(frame *market.Frame, orders []Order) {
	for i := range orders {
		if r := orders[i].Burns; r.Liquidity > 0 {
			p.depth.change(r, -1)
		}
	}
	ours := p.depth.below(p.depth.above(frame.FirstPrice))
	p.batch = strike(p.terms, p.maxImpact, frame.FirstPrice, float64(frame.Liquidity)+ours, orders)
	var fees market.Micros
	for i := range orders {
		fee, _ := p.batch.Cost(orders[i].Quantity * p.batch.Filled)
		fees += fee
	}
	p.share(fees.USDC(), frame, frame.FirstPrice, ours)
}

// shareTapeFees spreads them over the tick's span of prices as market.Pool.RangeFees does, evenly in the root of the price.
func (p *Pool) shareTapeFees(before float64, frame *market.Frame) {
	fees := float64(frame.VolumeUSD) * p.terms.Fee
	low, high := min(before, float64(frame.Low)), max(before, float64(frame.High))
	from, next, span := low, p.depth.above(low), math.Sqrt(high)-math.Sqrt(low)
	left := 1.0
	for ; span > 0 && next < len(p.depth) && p.depth[next].price < high; next++ {
		to := p.depth[next].price
		part := (math.Sqrt(to) - math.Sqrt(from)) / span
		p.share(fees*part, frame, from, p.depth.below(next))
		from, left = to, left-part
	}
	p.share(fees*max(left, 0), frame, from, p.depth.below(next))
}

// share gives what the protocol leaves of some fees to all the liquidity at a price, of which some is ours.
func (p *Pool) share(fees float64, frame *market.Frame, price, ours float64) {
	if ours > 0 {
		p.payouts = append(p.payouts, payout{price, fees * (1 - float64(frame.ProtocolFee)) / (float64(frame.Liquidity) + ours)})
	}
}

// Mint adds a range, which deepens the pool and earns from the next tick.
func (p *Pool) Mint(r market.Range) {
	if r.Liquidity > 0 {
		p.depth.change(r, 1)
	}
}

// Earned is the USDC of fees that a range had from the ticks after one and up to another. It panics for a tick that is not yet cleared, or is forgotten.
func (p *Pool) Earned(r market.Range, after, until sim.Tick) float64 {
	each := 0.0
	for _, paid := range p.payouts[p.ends[after-p.since]:p.ends[until-p.since]] {
		if r.Lower <= paid.price && paid.price < r.Upper {
			each += paid.usdc
		}
	}
	return float64(each * r.Liquidity)
}

// Forget drops the payouts so far, which every range must have collected.
func (p *Pool) Forget() { p.since, p.payouts, p.ends = p.Now(), p.payouts[:0], p.ends[:1] }
