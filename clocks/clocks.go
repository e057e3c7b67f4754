// Package clocks says when a Golem, a trading agent, dies. It can run out of
// money (the economic clock), of forecasting skill (epistemic) or of luck
// (stochastic), and the Hayflick limit caps its age. Vitality sums up how near
// the end is, from 1 to 0, and divides a life into phases.
package clocks

import "math"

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
	return [...]string{"alive", "reserve", "vitality", "vitality", "grace", "hayflick", "hazard", "reset"}[d]
}

// Running says which limits apply. A clock that does not run neither kills nor
// lowers vitality.
type Running struct{ Economic, Epistemic, Stochastic, Hayflick bool }

// Clocks is the mortality of one life.
type Clocks struct {
	params    *Params
	running   Running
	phase     Phase
	age       int
	pnl       float64
	economic  economic
	epistemic epistemic
	hazard    hazard
	// checked is how things stood at the last check, and how far they may move before the next.
	checked struct {
		pnl, fitness, perUsdc, slack float64
		until                        int
	}
}

// New starts a life on a seat with the given equity. Luck is a draw from the
// exponential distribution with mean 1.
func New(p *Params, running Running, equityUsdc, luck float64) Clocks {
	c := Clocks{
		params: p, running: running,
		economic:  newEconomic(p, equityUsdc),
		epistemic: epistemic{fitness: BirthFitness},
		hazard:    newHazard(p, luck, running.Stochastic),
	}
	c.checked.perUsdc = economicSlope * c.economic.perUsdc
	c.phase = c.phase.next(c.Vitality(), p.Hysteresis)
	return c
}

// Tick ages the life by one tick, given its net profit since birth.
// It is Age, and then Check unless Calm. Those are apart so that a hot loop can inline the first two.
func (c *Clocks) Tick(pnlUsdc float64) Death {
	if c.Age(pnlUsdc); c.Calm() {
		return Alive
	}
	return c.Check()
}

// Age counts one tick.
func (c *Clocks) Age(pnlUsdc float64) {
	c.age++
	c.pnl = float64(pnlUsdc) // or, once inlined, a caller's product could fuse with a sum
	c.hazard.count(c.epistemic.fitness)
}

// Calm reports that the tick can have brought neither death nor another phase.
// Vitality cannot have moved further than its steepest slopes allow, so most ticks are calm.
func (c *Clocks) Calm() bool {
	at := &c.checked
	return float64(at.perUsdc*math.Abs(c.pnl-at.pnl))+float64(epistemicSlope*math.Abs(c.epistemic.fitness-at.fitness)) < at.slack &&
		c.age < at.until && c.hazard.luck >= 0
}

// checkTicks is the longest time between two checks, for which the slack allows.
const checkTicks = 200

// Check brings the phase up to date, tries each limit, and works out how far
// things must move before any of that could come out differently.
func (c *Clocks) Check() Death {
	if c.hazard.luck < 0 {
		return Sudden
	}
	p, at := c.params, &c.checked
	money, skill := c.factors()
	vitality := c.vitality(money, skill)
	c.phase = c.phase.next(vitality, p.Hysteresis)
	at.pnl, at.fitness, at.until = c.pnl, c.epistemic.fitness, c.age+checkTicks
	at.slack = c.phase.slack(vitality, p.Hysteresis) - (1 - youth(checkTicks))
	if c.running.Economic {
		at.slack = min(at.slack, float64(economicSlope*c.Credit()))
	}
	if c.running.Epistemic {
		at.slack = min(at.slack, float64(epistemicSlope*math.Abs(at.fitness-p.FitnessThreshold)))
		if c.epistemic.watch(p, c.age) {
			at.until = min(at.until, c.epistemic.graceEnds)
		}
	}
	if c.running.Hayflick {
		at.until = min(at.until, p.HayflickTicks)
	}
	switch {
	case c.running.Economic && c.Credit() == 0:
		return ReserveReached
	case c.epistemic.graceEnds != 0 && c.age >= c.epistemic.graceEnds:
		return GraceExpired
	case c.running.Hayflick && c.age >= p.HayflickTicks:
		return Hayflick
	case c.phase == Terminal && money < skill:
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
		skill = epistemicVitality.at(c.epistemic.fitness)
	}
	return money, skill
}

// AgeTicks is the number of ticks lived.
func (c *Clocks) AgeTicks() int { return c.age }

// Vitality runs from 1 down to 0.
func (c *Clocks) Vitality() float64 { return c.vitality(c.factors()) }

func (c *Clocks) vitality(money, skill float64) float64 {
	return float64(money * skill * max(youth(c.age), 0))
}

// Phase is the band that vitality is in.
func (c *Clocks) Phase() Phase { return c.phase }

// Fitness is the moving average of forecast accuracy.
func (c *Clocks) Fitness() float64 { return c.epistemic.fitness }

// Credit is the share of the stake above the reserve that is left, at most 1.
func (c *Clocks) Credit() float64 { return c.economic.score(c.pnl) }

// ReserveUsdc is what the life keeps back to pay for dying.
func (c *Clocks) ReserveUsdc() float64 { return c.economic.reserve }

// Hazard is the chance of sudden death at the latest tick.
func (c *Clocks) Hazard() float64 { return c.hazard.rate }
