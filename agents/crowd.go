package agents

import (
	"context"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/clearing"
	"github.com/bardo-sim/bardo/agents/internal/crew"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// sharePool puts every seat in one pool.
func (p *population) sharePool() {
	p.pool = clearing.New(p.world.terms.Pool, p.world.terms.MaxImpact)
	for _, r := range p.clades {
		for _, s := range r.clade.seats {
			s.desk.Share(p.pool, p.market.Ticks())
		}
	}
}

// runClades takes a population from one barrier to the end. Each of the parts advances the clade in its place.
func runClades[P sim.Partition](ctx context.Context, p *population, parts []P, from sim.Tick, workers int, barrier func(sim.Tick)) error {
	if p.pool == nil {
		return sim.ResumePartitions(ctx, parts, from, p.market.Ticks(), kit.WindowTicks, workers, barrier)
	}
	c := &crowd{market: p.market, workers: min(workers, len(parts)), populations: []*population{p}, members: make([]member, len(parts))}
	if p.pacers != nil {
		c.populations = append(c.populations, p.pacers)
	}
	for i := range c.members {
		c.members[i].Partition = parts[i]
		for _, of := range c.populations {
			c.members[i].stalls = append(c.members[i].stalls, stall{clade: of.clades[i].clade})
		}
	}
	return sim.ResumePartitions(ctx, []*crowd{c}, from, p.market.Ticks(), kit.WindowTicks, 1, barrier)
}

// crowd is the clades of a shared pool, as one partition. A clade runs ahead of the pool until it needs it: for
// a tick at which it has an order, or a payout at which it has a range. The pool follows, a tick at a
// time, and lets go those that waited for each. Nothing waits across a barrier, so a checkpoint holds none of this.
type crowd struct {
	market  *market.Market
	workers int
	// populations are the run's and that of its pacers, if any. Each has its own pool.
	populations []*population
	members     []member
	// waiting lists the members that wait for each tick of the window.
	waiting [kit.WindowTicks][]int
	orders  []clearing.Order
}

// member is a clade with its pacer, and has a stall in each population.
type member struct {
	sim.Partition
	stalls []stall
	// awaits is past the window once the member is through it.
	awaits sim.Tick
}

// stall is where a clade leaves what its pool must hear of.
type stall struct {
	clade  *clade
	orders []clearing.Order
	minted []market.Range
}

// Advance runs every clade up to and including the last tick of a window.
func (c *crowd) Advance(until sim.Tick) {
	cleared := c.populations[0].pool.Now()
	if cleared >= until {
		return
	}
	for _, p := range c.populations {
		p.pool.Forget()
	}
	hands := crew.Start(c.workers, func(i int) { c.members[i].run(c.market, cleared, until) })
	defer hands.Stop()
	released := make([]int, len(c.members))
	for i := range released {
		released[i] = i
	}
	for {
		hands.Do(released)
		c.gather(released, until)
		if cleared == until {
			return
		}
		cleared++
		waiting := &c.waiting[cleared%kit.WindowTicks]
		released, *waiting = *waiting, (*waiting)[:0]
		c.clear(cleared, released)
	}
}

// gather hears from the members that have just run.
func (c *crowd) gather(members []int, until sim.Tick) {
	for _, i := range members {
		m := &c.members[i]
		for of := range m.stalls {
			for _, r := range m.stalls[of].minted {
				c.populations[of].pool.Mint(r)
			}
		}
		if m.awaits <= until {
			waiting := &c.waiting[m.awaits%kit.WindowTicks]
			*waiting = append(*waiting, i)
		}
	}
}

// clear takes each pool through a tick, with the orders of the members that waited for it.
func (c *crowd) clear(tick sim.Tick, members []int) {
	past := c.market.At(tick)
	for of, p := range c.populations {
		c.orders = c.orders[:0]
		for _, i := range members {
			c.orders = append(c.orders, c.members[i].stalls[of].orders...)
		}
		if p.pool.Clear(&past, c.orders); p.world.tracing && len(c.orders) > 0 {
			p.noteClearing(tick, len(c.orders))
		}
	}
}

func (p *population) noteClearing(tick sim.Tick, orders int) {
	b := p.pool.Batch()
	net := b.Net()
	p.trace = append(p.trace, record.Event{
		Tick: int64(tick), Kind: "clearing", Swap: &net,
		Detail: fmt.Sprintf("orders: %d, filled to %.4g%%, for a net %+.6f ETH at %.2f", orders, 100*b.Filled, net.Quantity, b.Price*(1+b.Premium)),
	})
}

// run advances the member until it needs a tick that is not yet cleared.
func (m *member) run(prices *market.Market, cleared, until sim.Tick) {
	if m.stalls[0].clade.Now < cleared {
		m.Advance(cleared)
	}
	for of := range m.stalls {
		m.stalls[of].noteMints()
	}
	for m.awaits = cleared + 1; m.awaits <= until; m.awaits++ {
		waits := false
		for of := range m.stalls {
			waits = m.stalls[of].tender(prices, m.awaits) || waits
		}
		if waits {
			return
		}
		m.Advance(m.awaits)
	}
}

// noteMints lists the ranges of the tick just cleared, if its orders have not been heard of yet.
func (st *stall) noteMints() {
	c, filled := st.clade, len(st.orders) > 0
	st.minted, st.orders = st.minted[:0], st.orders[:0]
	for i := 0; filled && i < len(c.seats); i++ {
		if r, providing := c.seats[i].desk.Providing(); providing && c.seats[i].desk.MintedAt() == c.Now {
			st.minted = append(st.minted, *r)
		}
	}
}

// tender lists the clade's orders for the next tick, and reports whether it must wait for the pool.
func (st *stall) tender(prices *market.Market, next sim.Tick) (waits bool) {
	for _, s := range st.clade.seats {
		waits = waits || s.desk.Collects(next)
		if !s.desk.Pending {
			continue
		}
		if past := prices.At(next); past.Ago(0).Fresh() {
			s.catchUp(next - 1)
			if o, fills := s.desk.Tender(&past); fills {
				st.orders, waits = append(st.orders, o), true
			}
		}
	}
	return waits
}

// crowdingCost is nil unless the pool is shared.
func (p *population) crowdingCost() *float64 {
	if p.pool == nil {
		return nil
	}
	var cost market.Micros
	for _, r := range p.clades {
		for _, s := range r.clade.seats {
			cost += s.desk.Crowding()
		}
	}
	return new(cost.USDC())
}
