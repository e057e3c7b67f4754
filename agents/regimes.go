package agents

import (
	"strings"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

const hoursPerWindow = kit.WindowTicks / market.TicksPerHour

// hour is how some seats stood at the end of an hour.
type hour struct {
	equity     market.Micros
	golemTicks int64
}

// endHour notes how the clade stands, for the barrier.
func (c *clade) endHour(now *observer.Moment) {
	h := hour{golemTicks: c.Tally.GolemTicks()}
	for _, s := range c.seats {
		h.equity += s.desk.Equity()
		if s.alive {
			s.life.WatchGrowth(s.observer.Scores(now))
		}
	}
	c.hours[(c.Now/market.TicksPerHour-1)%hoursPerWindow] = h
}

// strata divide a run's hours by the regime that each began in. Tags are revised
// on the hour from the past alone, so nothing in an hour can choose its stratum.
type strata struct {
	last  hour
	until sim.Tick
	each  [len(observer.Regimes)]stratum
}

type stratum struct {
	tally.Moments
	pnl        market.Micros
	golemTicks int64
	// drawdown is how far the hours so far, end to end, have left equity below its peak.
	drawdown, maxDrawdown float64
}

// stratify takes in the whole hours of the window that has just ended.
func (p *population) stratify(now sim.Tick) {
	for st := &p.strata; st.until+market.TicksPerHour <= now; st.until += market.TicksPerHour {
		var h hour
		for _, r := range p.clades {
			part := r.clade.hours[st.until/market.TicksPerHour%hoursPerWindow]
			h.equity, h.golemTicks = h.equity+part.equity, h.golemTicks+part.golemTicks
		}
		start := p.market.At(st.until)
		for i, tags := range observer.Regimes {
			if start.Ago(0).Regime&tags == tags {
				st.each[i].add(st.last, h)
			}
		}
		st.last = h
	}
}

func (s *stratum) add(from, to hour) {
	change := tally.Relative(to.equity-from.equity, from.equity)
	s.Add(change)
	s.pnl, s.golemTicks = s.pnl+to.equity-from.equity, s.golemTicks+to.golemTicks-from.golemTicks
	s.drawdown = max(1-float64((1-s.drawdown)*(1+change)), 0)
	s.maxDrawdown = max(s.maxDrawdown, s.drawdown)
}

func (p *population) regimes() []record.Regime {
	results := []record.Regime{}
	for i, tags := range observer.Regimes {
		s := &p.strata.each[i]
		if s.N == 0 {
			continue
		}
		var insights int64
		for _, r := range p.clades {
			for _, seat := range r.clade.seats {
				insights += seat.observer.InsightsIn(i)
			}
		}
		results = append(results, record.Regime{
			Regime: strings.ReplaceAll(tags.String(), ", ", "+"), TickCount: int64(s.N) * market.TicksPerHour,
			Sharpe: tally.Optional(s.Sharpe(tally.HoursPerYear)), Sortino: tally.Optional(s.Sortino(tally.HoursPerYear)), MaxDrawdown: s.maxDrawdown,
			Pnl: s.pnl.USDC(), NovelInsightRate: tally.Ratio(1000*insights, s.golemTicks),
		})
	}
	return results
}

// shiftCounter counts the changes of cell, as far as it has been asked about.
type shiftCounter struct {
	until  sim.Tick
	shifts int64
}

func (c *shiftCounter) at(m *market.Market, now sim.Tick) int64 {
	for ; c.until+market.TicksPerHour <= now; c.until += market.TicksPerHour {
		if past := m.At(c.until + market.TicksPerHour); past.Ago(0).Regime.Cell() != past.Ago(1).Regime.Cell() {
			c.shifts++
		}
	}
	return c.shifts
}

// holdEth follows the budget as if it had bought ETH at the start.
func holdEth(m *market.Market, budget market.Micros) record.Holding {
	price := func(tick sim.Tick) float64 {
		past := m.At(min(tick, m.Ticks()))
		return past.Ago(0).Price
	}
	held := newReturns(budget, 0)
	for day := sim.Tick(0); day < m.Ticks(); day += market.TicksPerDay {
		equity := market.ToMicros(budget.USDC() * (price(day+market.TicksPerDay) / price(0)))
		held.add(equity-held.last, equity)
	}
	return record.Holding{Pnl: (held.last - budget).USDC(), SharpeRatio: held.sharpe(), MaxDrawdown: held.maxDrawdown}
}
