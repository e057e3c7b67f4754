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
)

// Cause returns the clock that a death counts under.
func (d Death) Cause() Cause {
	switch d {
	case ReserveReached, Impoverished:
		return Economic
	case Sudden:
		return Stochastic
	}
	return Epistemic
}

func (d Death) String() string {
	return [...]string{"alive", "reserve", "vitality", "vitality", "grace", "hayflick", "hazard"}[d]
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
	credit    float64
	economic  economic
	epistemic epistemic
	hazard    hazard
	// The phase was last worked out at these values, when vitality was slack from any change.
	checked struct{ credit, fitness, youth, slack float64 }
}

// New starts a life on a seat with the given equity. Luck is a draw from the
// exponential distribution with mean 1.
func New(p *Params, running Running, equityUsdc, luck float64) Clocks {
	c := Clocks{
		params: p, running: running, credit: 1,
		economic:  newEconomic(p, equityUsdc),
		epistemic: epistemic{fitness: BirthFitness},
		hazard:    newHazard(p, luck),
	}
	c.checkPhase()
	return c
}

// Tick ages the life by one tick, given its net profit since birth.
func (c *Clocks) Tick(pnlUsdc float64) Death {
	c.age++
	c.credit = c.economic.score(pnlUsdc)
	// Vitality cannot have moved further than its steepest slopes allow, so most ticks need not work it out.
	if at := &c.checked; float64(economicSlope*math.Abs(c.credit-at.credit))+float64(epistemicSlope*math.Abs(c.epistemic.fitness-at.fitness))+
		(at.youth-youth(c.age)) >= at.slack {
		c.checkPhase()
	}
	switch {
	case c.running.Stochastic && c.hazard.strikes(c.params, c.epistemic.fitness):
		return Sudden
	case c.running.Economic && c.credit == 0:
		return ReserveReached
	case c.running.Epistemic && c.epistemic.graceExpired(c.params):
		return GraceExpired
	case c.running.Hayflick && c.age >= c.params.HayflickTicks:
		return Hayflick
	case c.phase != Terminal:
		return Alive
	}
	if money, skill := c.factors(); money < skill {
		return Impoverished
	} else if c.running.Epistemic {
		return Senescent
	}
	// Age alone lowered vitality, and no clock that could answer for it runs.
	return Alive
}

func (c *Clocks) checkPhase() {
	vitality, at := c.Vitality(), &c.checked
	c.phase = c.phase.next(vitality, c.params.Hysteresis)
	at.credit, at.fitness, at.youth = c.credit, c.epistemic.fitness, youth(c.age)
	at.slack = c.phase.slack(vitality, c.params.Hysteresis)
}

func (c *Clocks) factors() (money, skill float64) {
	money, skill = 1.0, 1.0
	if c.running.Economic {
		money = economicVitality.at(c.credit)
	}
	if c.running.Epistemic {
		skill = epistemicVitality.at(c.epistemic.fitness)
	}
	return money, skill
}

// AgeTicks is the number of ticks lived.
func (c *Clocks) AgeTicks() int { return c.age }

// Vitality runs from 1 down to 0.
func (c *Clocks) Vitality() float64 {
	money, skill := c.factors()
	return float64(money * skill * max(youth(c.age), 0))
}

// Phase is the band that vitality is in.
func (c *Clocks) Phase() Phase { return c.phase }

// Fitness is the moving average of forecast accuracy.
func (c *Clocks) Fitness() float64 { return c.epistemic.fitness }

// Credit is the share of the stake above the reserve that is left, at most 1.
func (c *Clocks) Credit() float64 { return c.credit }

// ReserveUsdc is what the life keeps back to pay for dying.
func (c *Clocks) ReserveUsdc() float64 { return c.economic.reserve }

// Hazard is the chance of sudden death at the latest tick.
func (c *Clocks) Hazard() float64 { return c.hazard.rate }
