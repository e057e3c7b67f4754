package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/biography"
	"github.com/bardo-sim/bardo/agents/internal/commons"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/mindv1"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// clade is a partition: a few seats that run together between barriers.
type clade struct {
	kit.Scene
	world           *world
	seats           []*seat
	nextMeasurement sim.Tick
	// wary is the least surprise that a seat would answer. It is 0 where every tick must be stepped.
	wary float32
	// pacer is the mortal clade that throttles this one, if any. It steps first.
	pacer *clade
	// guess and pools are as of the latest lesson.
	guess   grimoire.Forecast
	pools   trader.PoolOutlooks
	commons commons.Commons

	// These are lent to whichever Golem is at work.
	scratch   rules.Scratch
	memory    imagination.Memory
	situation Situation
	// spare stands in for a Golem's own discretion when it is only asked what it would do.
	spare     discretion
	consulted record.Consultation

	// These wait for the barrier.
	measurements []measurement
	ended        []biography.Life
	hours        [hoursPerWindow]hour
	diversity    tally.Mean
	// heritages wait for the end of the run.
	heritages []*heritage
}

// replay feeds a clade the market one tick at a time. The clade itself, and so
// every Golem in it, holds only the past.
type replay struct {
	market  *market.Market
	clade   *clade
	lessons *lessonCache
}

// Advance runs the clade up to and including a tick.
func (r replay) Advance(until sim.Tick) {
	for c := r.clade; c.Now < until; {
		next := r.nextStir(until)
		var taught *lesson
		if uint(next)%market.ForecastTicks == 0 {
			taught = r.lessons.at(next)
		}
		if c.pacer != nil {
			r.market.Reveal(&c.pacer.Past, next)
			c.pacer.step(taught, r.lessons.stir(next))
		}
		r.market.Reveal(&c.Past, next)
		c.step(taught, r.lessons.stir(next))
	}
}

// nextStir passes over the quiet ticks, in which no seat would do anything, and returns the first that is not.
func (r replay) nextStir(until sim.Tick) sim.Tick {
	c := r.clade
	next := c.Now + 1
	if c.pacer != nil || r.lessons.stirs[uint(next)%kit.WindowTicks] >= c.wary {
		return next
	}
	until = min(until, sim.Tick((uint(c.Now)/market.ForecastTicks+1)*market.ForecastTicks), c.NextEvent)
	if c.nextMeasurement > 0 {
		until = min(until, c.nextMeasurement)
	}
	for next < until && r.lessons.stirs[uint(next)%kit.WindowTicks] < c.wary {
		next++
	}
	return next
}

func newClade(w *world, key sim.Key, budgets []market.Micros, start market.Past) *clade {
	c := newVacantClade(w, key, budgets, start)
	for _, s := range c.seats {
		s.birth()
	}
	return c
}

func newVacantClade(w *world, key sim.Key, budgets []market.Micros, start market.Past) *clade {
	c := &clade{
		Scene: kit.NewScene(start, &w.prices, w.tracing), world: w, nextMeasurement: w.measureEvery,
		guess: mindv1.Guess(&start), ended: make([]biography.Life, 0, 2*len(budgets)),
	}
	c.scratch.Rules = make([]grimoire.Rule, 0, w.capacity())
	if w.measureEvery > 0 {
		c.measurements = make([]measurement, 0, (kit.WindowTicks-1)/w.measureEvery+1)
	}
	if w.v1 {
		w.readPoolsV1(&c.pools, &start)
	}
	for i, budget := range budgets {
		key.Seat = i
		c.seats = append(c.seats, newSeat(c, key, budget))
	}
	return c
}

// step simulates the tick that the past has just reached: what was scheduled for
// it, then every heartbeat, then its lesson unless that is nil.
func (c *clade) step(taught *lesson, stir float32) {
	c.Now, c.Frame = c.Past.Tick(), c.Past.Ago(0)
	c.Shifted = c.Frame.Regime != c.Past.Ago(1).Regime
	if taught != nil {
		c.pools = taught.pools
	}
	if c.Now >= c.NextEvent {
		c.RunEvents(c.handle)
	}
	switch {
	case c.world.v1:
		c.beatV1(taught)
	case !c.world.guests.used:
		c.beat(taught, stir)
	case taught != nil:
		c.teachGuests(taught)
	}
	if taught != nil && c.Now%market.TicksPerHour == 0 {
		c.endHour(&taught.observed)
		if c.Now%market.TicksPerDay == 0 && !c.world.guests.used {
			c.diversity = c.survey()
		}
	}
	if c.Now == c.nextMeasurement {
		c.nextMeasurement += c.world.measureEvery
		c.measurements = append(c.measurements, c.measure())
	}
}

func (c *clade) handle(e kit.Event) {
	c.Tally.Counts[tally.Events]++
	if s := c.seats[e.Seat]; s.kit.Awaits(e) {
		s.catchUp(c.Now - 1)
		s.wake(e)
	}
}
