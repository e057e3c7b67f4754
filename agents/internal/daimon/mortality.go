package daimon

import "github.com/bardo-sim/bardo/internal/base/portable"

// Prospects is what a mortal Golem knows of its own end.
type Prospects struct {
	// Credit is the share of the stake that is left, and RunwayDays how long it would last.
	Credit, RunwayDays float64
	// FitnessChange is over the last 100 ticks.
	Fitness, FitnessChange float64
	Hazard                 float64
}

// Mortality appraises the three clocks together. The feeling is their mean by
// intensity, and the strongest gives it a name.
func Mortality(p *Prospects) Emotion {
	money, moneyIntensity, label := p.economic()
	skill, skillIntensity, skillLabel := p.epistemic()
	luck, luckIntensity := p.stochastic()
	strongest := moneyIntensity
	if skillIntensity > strongest {
		strongest, label = skillIntensity, skillLabel
	}
	if luckIntensity > strongest {
		strongest, label = luckIntensity, Anticipation
	}
	sum := PAD{}.plus(money.scaled(moneyIntensity)).plus(skill.scaled(skillIntensity)).plus(luck.scaled(luckIntensity))
	return Emotion{sum.scaled(1 / (moneyIntensity + skillIntensity + luckIntensity)), strongest, label}
}

func (p *Prospects) economic() (felt PAD, intensity float64, label Label) {
	intensity = min(0.9, float64(0.5*(1-p.Credit))+0.5/max(1, p.RunwayDays))
	felt = PAD{-0.5 * intensity, 0.6 * intensity, 0.1}
	if p.Credit <= 0.5 {
		felt.Dominance = -0.3
	}
	if intensity > 0.6 {
		return felt, intensity, Fear
	}
	return felt, intensity, Anticipation
}

func (p *Prospects) epistemic() (felt PAD, intensity float64, label Label) {
	switch {
	case p.Fitness < 0.2:
		return PAD{-0.7, 0.3, -0.6}, 0.8, Sadness
	case p.FitnessChange >= -0.01:
		return PAD{0.1, -0.1, 0.2}, 0.2, Trust
	case p.Fitness < 0.5:
		fall := float64(-10 * p.FitnessChange)
		return PAD{-0.4, 0.5 + float64(0.3*min(fall, 1)), -0.3}, portable.Clamp(fall, 0.3, 0.7), Fear
	}
	return PAD{-0.1, 0.2, 0.1}, 0.3, Anticipation
}

func (p *Prospects) stochastic() (felt PAD, intensity float64) {
	intensity = portable.Clamp(1000*p.Hazard, 0.05, 0.4)
	return PAD{0, intensity, 0.2}, intensity
}
