// Package clocks says when a Golem, a trading agent, dies. It can run out of
// money (the economic clock), of forecasting skill (epistemic) or of luck
// (stochastic), and the Hayflick limit caps its age. Vitality sums up how near
// the end is, from 1 to 0, and divides a life into phases.
package clocks

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/pulse"
)

// Cause is the clock that ended a life.
type Cause uint8

// The causes of death.
const (
	Economic Cause = iota
	Epistemic
	Stochastic
)

func (c Cause) String() string { return [...]string{"economic", "epistemic", "stochastic"}[c] }

// Death is the limit that a life reached. The zero value is Alive.
type Death uint8

// The ways to die.
const (
	Alive          Death = iota
	ReserveReached       // the balance fell to the reserve
	Impoverished         // vitality became terminal, with money the weaker clock
	Senescent            // vitality became terminal, with skill the weaker clock
	GraceExpired         // fitness stayed below its threshold for too long
	Hayflick             // age reached its limit
	Sudden               // the hazard struck
	Reset                // an experimenter ended it, at a time drawn by chance
	Resigned             // its own mind ended it
)

// Cause returns the clock that a death counts under.
func (d Death) Cause() Cause {
	switch d {
	case ReserveReached, Impoverished:
		return Economic
	case Sudden, Reset:
		return Stochastic
	}
	return Epistemic
}

func (d Death) String() string {
	return [...]string{"alive", "reserve", "vitality", "vitality", "grace", "hayflick", "hazard", "reset", "resigned"}[d]
}

// Running says which limits apply. A clock that does not run neither kills nor
// lowers vitality.
type Running struct{ Economic, Epistemic, Stochastic, Hayflick bool }

// Clocks is the mortality of one life.
type Clocks struct {
	params   *Params
	running  Running
	phase    Phase
	economic economic
	life     pulse.Life
	// graceEnds is the age at which fitness will have been too low for too long, or 0.
	graceEnds int
	// weakness is how far money's factor of vitality has been below skill's, over about Params.BlameTicks.
	weakness float64
}

// New starts a life on a seat with the given equity. Luck is a draw from the
// exponential distribution with mean 1. The parameters must not change during the life.
func New(p *Params, running Running, equityUsdc, luck float64) Clocks {
	c := Clocks{
		params: p, running: running,
		economic: newEconomic(p, equityUsdc),
		life: pulse.Life{
			Fitness: BirthFitness, Alpha: p.FitnessAlpha, WarmUpTicks: p.FitnessWarmUpTicks,
			Hazard: newHazard(p, luck, running.Stochastic),
		},
	}
	c.phase = c.phase.next(c.Vitality(), p.Hysteresis)
	return c
}

// Tick ages the life by one tick, given its net profit since birth.
// It is Age, and then Check unless Calm.
func (c *Clocks) Tick(pnlUsdc float64) Death {
	if c.Age(pnlUsdc); c.Calm() {
		return Alive
	}
	return c.Check()
}

// Age counts one tick.
func (c *Clocks) Age(pnlUsdc float64) {
	c.life.Pnl = float64(pnlUsdc) // or, once inlined, a caller's product could fuse with a sum
	c.life.Grow()
}

// Pulse is what Score and Age move. Its type is internal, and programs must not rely on its fields.
func (c *Clocks) Pulse() *pulse.Life { return &c.life }

// Check brings the phase up to date, tries each limit, and works out how far
// things must move before any of that could come out differently.
func (c *Clocks) Check() Death {
	if c.life.Hazard.Luck < 0 {
		return Sudden
	}
	money, skill := c.factors()
	c.weakness = skill - money
	death := c.judge(money, skill)
	c.boundCalm(money, skill, c.vitality(money, skill))
	return death
}

// Leap is Tick for several ticks at once, in which nothing is looked at. Only it heeds Params.BlameTicks.
func (c *Clocks) Leap(ticks int, pnlUsdc float64) Death {
	c.life.Pnl = float64(pnlUsdc)
	if c.life.Leap(ticks); c.life.Hazard.Luck < 0 {
		return Sudden
	}
	money, skill := c.factors()
	c.weakness = portable.Toward(c.weakness, skill-money, float64(ticks)/float64(max(min(c.params.BlameTicks, c.life.Age), ticks, 1)))
	return c.judge(money, skill)
}

func (c *Clocks) judge(money, skill float64) Death {
	p := c.params
	vitality := c.vitality(money, skill)
	c.phase = c.phase.next(vitality, p.Hysteresis)
	if c.running.Epistemic {
		c.watchFitness()
	}
	switch {
	case c.running.Economic && c.Credit() == 0:
		return ReserveReached
	case c.graceEnds != 0 && c.life.Age >= c.graceEnds:
		return GraceExpired
	case c.running.Hayflick && c.life.Age >= p.HayflickTicks:
		return Hayflick
	case c.phase == Terminal && c.weakness > 0:
		return Impoverished
	case c.phase == Terminal && c.running.Epistemic:
		return Senescent
	}
	// Age alone can make vitality terminal, but kills only through a clock that runs.
	return Alive
}

func (c *Clocks) factors() (money, skill float64) {
	money, skill = 1.0, 1.0
	if c.running.Economic {
		money = economicVitality.at(c.Credit())
	}
	if c.running.Epistemic {
		skill = epistemicVitality.at(c.life.Fitness)
	}
	return money, skill
}

// AgeTicks is the number of ticks lived.
func (c *Clocks) AgeTicks() int { return c.life.Age }

// Vitality runs from 1 down to 0.
func (c *Clocks) Vitality() float64 { return c.vitality(c.factors()) }

func (c *Clocks) vitality(money, skill float64) float64 {
	return float64(money * skill * max(youth(c.life.Age), 0))
}

// Phase is the band that vitality is in.
func (c *Clocks) Phase() Phase { return c.phase }

// Fitness is the moving average of forecast accuracy.
func (c *Clocks) Fitness() float64 { return c.life.Fitness }

// Credit is the share of the stake above the reserve that is left, at most 1.
func (c *Clocks) Credit() float64 { return c.economic.score(c.life.Pnl) }

// ReserveUsdc is what the life keeps back to pay for dying.
func (c *Clocks) ReserveUsdc() float64 { return c.economic.reserve }

// Hazard is the chance of sudden death at the latest tick.
func (c *Clocks) Hazard() float64 { return c.life.Hazard.Rate }
