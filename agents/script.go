package agents

import (
	"context"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Script is what a run's Golems decided to hold, and what they spent on living.
type Script struct {
	terms  *desk.Terms
	market *market.Market
	parts  []part
}

// part is one seat's share of a Script.
type part struct {
	key     sim.Key
	opening market.Micros
	cues    []cue
}

// cue is a filled order, or the end of a day.
type cue struct {
	tick    sim.Tick
	endsDay bool
	// running is the seat's running costs so far, and equity what it had at a day's end.
	running, equity market.Micros
	// crowding is what a shared pool has cost the seat so far.
	crowding market.Micros
	// An order left the seat with this quantity of ETH, or else with this position.
	quantity float64
	position *provision
}

// Transcribe is Simulate without its outputs, that also takes down the script.
func Transcribe(ctx context.Context, m *market.Market, setup Setup, workers int) (record.Outcome, *Script, error) {
	ctx, cancel := setup.asking(ctx)
	defer cancel(nil)
	p, err := newYoked(ctx, m, setup, workers, Output{})
	if err != nil {
		return record.Outcome{}, nil, err
	}
	script := &Script{terms: &p.world.terms, market: m, parts: make([]part, 0, p.seats)}
	var scribes []scribe
	for _, r := range p.clades {
		first := len(script.parts)
		for _, s := range r.clade.seats {
			script.parts = append(script.parts, part{key: s.kit.Key, opening: s.desk.Equity() + runningCosts(s)})
		}
		scribes = append(scribes, scribe{r, script.parts[first:]})
	}
	if err := runClades(ctx, p, scribes, 0, setup.workersOf(workers), p.barrier); err != nil {
		return record.Outcome{}, nil, setup.why(ctx, err)
	}
	return p.finish(), script, setup.why(ctx, nil)
}

// scribe watches a clade from one tick to the next, so that a run which nobody
// transcribes pays nothing for it.
type scribe struct {
	replay
	parts []part
}

// Advance runs the clade up to and including a tick.
func (w scribe) Advance(until sim.Tick) {
	type due struct {
		seat    int
		running market.Micros
		fills   int64
	}
	var orders []due
	for c := w.clade; c.Now < until; orders = orders[:0] {
		// Orders fill before anything else in a tick, so these are the costs before the fill.
		for i, s := range c.seats {
			if s.catchUp(c.Now); s.desk.Pending {
				orders = append(orders, due{i, runningCosts(s), s.desk.Fills()})
			}
		}
		w.replay.Advance(c.Now + 1)
		for _, o := range orders {
			if s := c.seats[o.seat]; s.desk.Fills() != o.fills {
				w.parts[o.seat].addFill(s, o.running)
			}
		}
		if c.Now%market.TicksPerDay == 0 || c.Now == w.market.Ticks() {
			for i, s := range c.seats {
				s.catchUp(c.Now)
				w.parts[i].cues = append(w.parts[i].cues, cue{tick: c.Now, endsDay: true, running: runningCosts(s), equity: s.desk.Equity(), crowding: s.desk.Crowding()})
			}
		}
	}
}

func (p *part) addFill(s *seat, running market.Micros) {
	fill := cue{tick: s.kit.Now, running: running, quantity: s.desk.Quantity(), crowding: s.desk.Crowding()}
	if r, providing := s.desk.Providing(); providing {
		fill.position = &provision{Range: *r, cue: len(p.cues)}
	}
	p.cues = append(p.cues, fill)
}

func runningCosts(s *seat) market.Micros {
	books := s.desk.Statement()
	return books.Running()
}

// Course is how a population's money went.
type Course struct {
	// DailyReturns, Sharpe, Pnl and MaxDrawdown are as in a record.Outcome.
	DailyReturns     []float64
	Sharpe           *float64
	Pnl, MaxDrawdown float64
	// TradingDrawdown is the drawdown of equity with the running costs added back.
	TradingDrawdown float64
}

// Course is the one that the transcribed run took.
func (s *Script) Course() Course {
	return s.follow(func(p *part, days []dayEnd) {
		for _, c := range p.cues {
			if c.endsDay {
				days[0].add(c.equity, c.running)
				days = days[1:]
			}
		}
	})
}

// dayEnd sums the seats' equity at the end of a day, and their running costs so far.
type dayEnd struct{ equity, running market.Micros }

func (d *dayEnd) add(equity, running market.Micros) {
	d.equity, d.running = d.equity+equity, d.running+running
}

// follow has each part add itself to every day, and describes the sum.
func (s *Script) follow(add func(*part, []dayEnd)) Course {
	days := make([]dayEnd, (s.market.Ticks()+market.TicksPerDay-1)/market.TicksPerDay)
	var budget market.Micros
	for i := range s.parts {
		budget += s.parts[i].opening
		add(&s.parts[i], days)
	}
	net, trading := newReturns(budget, len(days)), newReturns(budget, len(days))
	for _, d := range days {
		net.add(d.equity-net.last, d.equity)
		trading.add(d.equity+d.running-trading.last, d.equity+d.running)
	}
	return Course{net.daily, net.sharpe(), (net.last - budget).USDC(), net.maxDrawdown, trading.maxDrawdown}
}
