package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/pulse"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// clade is a partition: a few seats that run together between barriers.
type clade struct {
	*world
	now   sim.Tick
	frame *market.Frame
	past  market.Past
	// shifted is set on a tick at which any regime tag changed.
	shifted bool
	// guess is the forecast of the base rates alone.
	guess        grimoire.Forecast
	poolOutlooks poolOutlooks
	seats        []*seat
	// pulses and ledgers hold what changes at every tick, for each four seats in turn.
	pulses  []pulse.Quartet
	ledgers []ledger.Quartet
	events  *sim.Queue[event]
	// nextEvent is no later than the first one pending. Most ticks have none.
	nextEvent, nextMeasurement sim.Tick

	oracle, lethe board
	letheOutbox   []grimoire.Rule

	// twin is the mortal clade that throttles this one, if any. It steps first.
	twin *clade

	// memory is lent to whichever Golem is dreaming, and situation to whichever is deciding.
	memory    imagination.Memory
	situation Situation
	// spare stands in for a Golem's own discretion when it is only asked what it would do.
	spare     discretion
	consulted record.Consultation

	tally tally
	// These wait for the barrier.
	measurements []measurement
	ended        []life
	trace        []record.Event
	hours        [hoursPerWindow]hour
	diversity    observer.Mean
	// heritages wait for the end of the run.
	heritages []*heritage
}

// replay feeds a clade the market one tick at a time. The clade itself, and so
// every Golem in it, holds only the past.
type replay struct {
	market   *market.Market
	clade    *clade
	syllabus *syllabus
}

// Advance runs the clade up to and including a tick.
func (r replay) Advance(until sim.Tick) {
	for c := r.clade; c.now < until; {
		next := c.now + 1
		var taught *lesson
		if uint(next)%market.ForecastTicks == 0 {
			taught = r.syllabus.at(next)
		}
		if c.twin != nil {
			r.market.Reveal(&c.twin.past, next)
			c.twin.step(taught)
		}
		r.market.Reveal(&c.past, next)
		c.step(taught)
	}
}

func newClade(w *world, key sim.Key, budgets []market.Micros, start market.Past) *clade {
	c := newVacantClade(w, key, budgets, start)
	for _, s := range c.seats {
		s.birth()
	}
	return c
}

func newVacantClade(w *world, key sim.Key, budgets []market.Micros, start market.Past) *clade {
	quartets := (len(budgets) + pulse.Lanes - 1) / pulse.Lanes
	c := &clade{
		world: w, now: start.Tick(), nextMeasurement: w.measureEvery, past: start, frame: start.Ago(0),
		events:      sim.NewQueue[event](eventHorizon),
		pulses:      make([]pulse.Quartet, quartets),
		ledgers:     ledger.NewQuartets(quartets),
		letheOutbox: make([]grimoire.Rule, 0, letheReadLimit),
		ended:       make([]life, 0, 2*len(budgets)),
	}
	c.memory.Playbook = make([]grimoire.Rule, 0, grimoire.Capacity)
	c.guess, c.poolOutlooks = guessAt(&start), w.poolOutlooksAt(&start)
	for i, budget := range budgets {
		key.Seat = i
		c.seats = append(c.seats, newSeat(c, key, budget))
	}
	return c
}

// step simulates the tick that the past has just reached: what was scheduled for
// it, then every heartbeat, then its lesson unless that is nil.
func (c *clade) step(taught *lesson) {
	before, past := c.frame, &c.past
	c.now, c.frame = past.Tick(), past.Ago(0)
	c.shifted = c.frame.Regime != before.Regime
	if taught != nil {
		c.poolOutlooks = taught.poolOutlooks
	}
	if c.now >= c.nextEvent {
		c.events.Run(c.now, c.handle)
		c.nextEvent, _ = c.events.Peek()
	}
	c.beat()
	if taught != nil {
		c.teach(taught)
	}
	if c.now == c.nextMeasurement {
		c.nextMeasurement += c.measureEvery
		c.measurements = append(c.measurements, c.measure())
	}
}

// teach shows every seat how the market turned out.
func (c *clade) teach(l *lesson) {
	c.guess = l.guess
	for _, s := range c.seats {
		s.study(l)
	}
	if c.now%market.TicksPerHour == 0 {
		c.endHour(&l.observed)
	}
	if c.now%market.TicksPerDay == 0 {
		c.diversity = c.survey()
	}
}
