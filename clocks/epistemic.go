package clocks

import "github.com/bardo-sim/bardo/internal/portable"

// BirthFitness is the fitness of a Golem that has no record yet.
const BirthFitness = 0.5

// epistemic follows fitness, the moving average of forecast accuracy.
type epistemic struct {
	fitness    float64
	ticksBelow int
}

// Score takes in the accuracy of one forecast, from 0 to 1.
func (c *Clocks) Score(accuracy float64) {
	if c.age >= c.params.FitnessWarmUpTicks {
		c.epistemic.fitness = portable.Toward(c.epistemic.fitness, accuracy, c.params.FitnessAlpha)
	}
}

// graceExpired counts one tick.
func (e *epistemic) graceExpired(p *Params) bool {
	if e.fitness >= p.FitnessThreshold {
		e.ticksBelow = 0
		return false
	}
	e.ticksBelow++
	return e.ticksBelow >= p.GraceTicks
}
