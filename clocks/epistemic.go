package clocks

import "github.com/bardo-sim/bardo/internal/portable"

// BirthFitness is the fitness of a Golem that has no record yet.
const BirthFitness = 0.5

// epistemic follows fitness, the moving average of forecast accuracy.
type epistemic struct {
	fitness float64
	// graceEnds is the age at which fitness will have been too low for too long, or 0.
	graceEnds int
}

// Score takes in the accuracy of one forecast, from 0 to 1.
func (c *Clocks) Score(accuracy float64) {
	if c.age >= c.params.FitnessWarmUpTicks {
		c.epistemic.fitness = portable.Toward(c.epistemic.fitness, accuracy, c.params.FitnessAlpha)
	}
}

// watch starts or ends the grace period, and reports whether it is running.
func (e *epistemic) watch(p *Params, age int) bool {
	if e.fitness >= p.FitnessThreshold {
		e.graceEnds = 0
	} else if e.graceEnds == 0 {
		e.graceEnds = age + p.GraceTicks - 1
	}
	return e.graceEnds != 0
}
