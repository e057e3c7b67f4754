package clocks

// Calm reports that the tick can have brought neither death nor another phase. Most ticks are calm.
func (c *Clocks) Calm() bool { return c.life.IsCalm() }

const (
	// checkTicks is the longest time between two checks.
	checkTicks = 200
	// vitalityMargin is more than checkTicks of ageing and the error of the sigmoids' tables can move vitality.
	vitalityMargin = 0.001
)

// boundCalm works out how far things may move from here, given vitality and its two factors.
func (c *Clocks) boundCalm(money, skill, vitality float64) {
	p, b, fitness := c.params, &c.life.Calm, c.life.Fitness
	ceiling := 2.0
	if c.phase > Thriving {
		ceiling = phaseFloor[c.phase-1] + p.Hysteresis
	}
	down := reach(vitality-vitalityMargin-phaseFloor[c.phase], vitality, money, skill)
	up := reach(ceiling-vitalityMargin-vitality, ceiling, money, skill)

	// Credit stops at 1, so a profit must go before vitality can fall.
	usdc := 1 / (economicSteepness * c.economic.perUsdc)
	b.LeastPnl, b.MostPnl = min(c.life.Pnl, 0)-float64(down*usdc), c.life.Pnl+float64(up*usdc)
	b.LeastFitness, b.MostFitness = fitness-float64(down/epistemicSteepness), fitness+float64(up/epistemicSteepness)
	b.Until = c.life.Age + checkTicks
	if down == 0 {
		// Age alone may bring the next phase.
		b.Until = c.life.Age + 1
	}
	if c.running.Economic {
		b.LeastPnl = max(b.LeastPnl, -0.999*economicSteepness*usdc)
	}
	if c.graceEnds != 0 {
		b.MostFitness, b.Until = min(b.MostFitness, p.FitnessThreshold), min(b.Until, c.graceEnds)
	} else if c.running.Epistemic {
		b.LeastFitness = max(b.LeastFitness, p.FitnessThreshold)
	}
	if c.running.Hayflick {
		b.Until = min(b.Until, p.HayflickTicks)
	}
}

// reach is how far the exponents of both logistic factors may move before vitality
// has crossed a gap, whose upper end is given.
//
// When its exponent moves by x, a factor s changes by a share of at most (1−s)(eˣ−1).
// So both may move by ln(1+y), where y is gap/upper over the sum of their 1−s,
// and that is at least 2y/(2+y).
func reach(gap, upper, money, skill float64) float64 {
	if gap <= 0 {
		return 0
	}
	return gap / (float64(upper*(2-money-skill)) + float64(gap/2))
}
