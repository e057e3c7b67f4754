package daimon

import "github.com/bardo-sim/bardo/internal/portable"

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
func Mortality(p Prospects) Emotion {
	var strongest Emotion
	var sum PAD
	var weight float64
	for _, e := range [...]Emotion{p.economic(), p.epistemic(), p.stochastic()} {
		sum, weight = sum.plus(e.scaled(e.Intensity)), weight+e.Intensity
		if e.Intensity > strongest.Intensity {
			strongest = e
		}
	}
	strongest.PAD = sum.scaled(1 / weight)
	return strongest
}

// Acceptance is what a Golem feels as it begins to die.
func Acceptance() Emotion { return Emotion{PAD{-0.1, 0.4, 0.3}, 0.8, Anticipation} }

func (p Prospects) economic() Emotion {
	intensity := min(0.9, float64(0.5*(1-p.Credit))+0.5/max(1, p.RunwayDays))
	e := Emotion{PAD{-0.5 * intensity, 0.6 * intensity, 0.1}, intensity, Anticipation}
	if p.Credit <= 0.5 {
		e.Dominance = -0.3
	}
	if intensity > 0.6 {
		e.Label = Fear
	}
	return e
}

func (p Prospects) epistemic() Emotion {
	switch {
	case p.Fitness < 0.2:
		return Emotion{PAD{-0.7, 0.3, -0.6}, 0.8, Sadness}
	case p.Fitness < 0.5 && p.FitnessChange < -0.01:
		fall := float64(-10 * p.FitnessChange)
		return Emotion{PAD{-0.4, 0.5 + float64(0.3*min(fall, 1)), -0.3}, portable.Clamp(fall, 0.3, 0.7), Fear}
	case p.FitnessChange < -0.01:
		return Emotion{PAD{-0.1, 0.2, 0.1}, 0.3, Anticipation}
	}
	return Emotion{PAD{0.1, -0.1, 0.2}, 0.2, Trust}
}

func (p Prospects) stochastic() Emotion {
	intensity := portable.Clamp(1000*p.Hazard, 0.05, 0.4)
	return Emotion{PAD{0, intensity, 0.2}, intensity, Anticipation}
}
