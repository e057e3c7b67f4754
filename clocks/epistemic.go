package clocks

// BirthFitness is the fitness of a Golem that has no record yet.
const BirthFitness = 0.5

// Score takes in the accuracy of one forecast, from 0 to 1.
func (c *Clocks) Score(accuracy float64) { c.life.Score(accuracy) }

// watchFitness starts or ends the grace period.
func (c *Clocks) watchFitness() {
	if c.life.Fitness >= c.params.FitnessThreshold {
		c.graceEnds = 0
	} else if c.graceEnds == 0 {
		c.graceEnds = c.life.Age + c.params.GraceTicks - 1
	}
}
