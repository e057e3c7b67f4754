package agents

import (
	"sync"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Perform executes the script's orders under faults, with no Golem to react. An
// order names what to hold, and not what to trade. So one that is skipped leaves
// the seat as it was, and the next goes on from there. A shared pool costs
// each seat what it did in the run. Several goroutines may perform one script at a time.
func (s *Script) Perform(faults Faults) Course {
	terms := *s.terms
	terms.Faults = (*desk.Faults)(&faults)
	return s.follow(func(p *part, days []dayEnd) {
		u := understudy{Script: s, part: p, account: ledger.Open(p.opening, 0)}
		mishaps := desk.Mishaps(terms.Faults, p.key)
		for i := range p.cues {
			c, now := &p.cues[i], s.market.At(p.cues[i].tick)
			u.paid += u.account.Pay(ledger.Upkeep, c.running-u.billed)
			u.billed = c.running
			u.crowding += u.account.Pay(ledger.Impact, c.crowding-u.crowding)
			if !c.endsDay {
				u.fill(i, new(desk.Meet(&terms, &u.account, &now, &mishaps)))
				continue
			}
			u.account.Mark(now.Ago(0).Price)
			u.account.Audit()
			days[0].add(u.account.Equity()+u.fees(i), u.paid)
			days = days[1:]
		}
	})
}

// understudy plays one part, with an account of its own.
type understudy struct {
	*Script
	part    *part
	account ledger.Account
	// position is nil unless the account provides liquidity.
	position *provision
	// Of the running costs billed so far, only those that it had the cash for were paid.
	billed, paid market.Micros
	crowding     market.Micros
}

// fill moves from whatever is held to what a cue's order left the seat with.
func (u *understudy) fill(cue int, x *desk.Execution) {
	absorbed, fills := x.Absorbed()
	if !fills {
		return
	}
	if u.position != nil {
		u.account.Burn(x.Price)
		// The ledger earns a tick at a time, which would be too slow here. A
		// provider's fees are a pool's fees paid the other way.
		u.account.Pay(ledger.PoolFee, -u.fees(cue))
		x.ChargeGas(market.BurnGasUnits)
		u.position = nil
	}
	c := &u.part.cues[cue]
	wanted, cashNeeded := c.quantity, 0.0
	if c.position != nil {
		wanted, cashNeeded = c.position.Amounts(x.Price)
	}
	// The run could afford the purchase, but this account may have fared worse.
	needed, affordable := wanted-u.account.Quantity(), desk.MostInvested*u.account.Cash().USDC()/x.Price
	traded := portable.Clamp(needed, -absorbed, min(absorbed, affordable))
	if traded != 0 {
		x.Swap(traded)
	}
	if c.position != nil && traded == needed && market.ToMicros(cashNeeded) <= u.account.Cash() {
		u.account.Mint(c.position.Range, x.Price, c.tick)
		x.ChargeGas(market.MintGasUnits)
		u.position = c.position
	}
}

// provision is a liquidity position in a script. A skipped order prolongs it, so
// its fees are worked out as far as some performance has held it, and kept.
type provision struct {
	market.Range
	// cue is the one that minted it.
	cue int

	mutex sync.Mutex
	// earned is its fees so far, at each cue after that one.
	earned []float64
}

// fees is what the position has earned by a cue.
func (u *understudy) fees(cue int) market.Micros {
	p := u.position
	if p == nil {
		return 0
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for next := p.cue + 1 + len(p.earned); next <= cue; next++ {
		total, from := 0.0, u.part.cues[p.cue].tick
		if len(p.earned) > 0 {
			total, from = p.earned[len(p.earned)-1], max(from, u.part.cues[next-1].earnsUntil())
		}
		until := u.part.cues[next].earnsUntil()
		past := u.market.At(until)
		for ago := until - from - 1; ago >= 0; ago-- {
			total += u.terms.Pool.RangeFees(p.Range, past.Ago(ago+1).Price, past.Ago(ago))
		}
		p.earned = append(p.earned, total)
	}
	return market.ToMicros(p.earned[cue-p.cue-1])
}

// earnsUntil is the last tick that has paid its fees. An order comes before its own tick's.
func (c *cue) earnsUntil() sim.Tick {
	if c.endsDay {
		return c.tick
	}
	return c.tick - 1
}
