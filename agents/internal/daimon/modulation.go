package daimon

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
)

// Modulation is how affect tilts conduct. The first four fields are multipliers.
type Modulation struct {
	Risk, Exploration, Tier1Threshold, Tier2Threshold float64
	// Generosity lowers the confidence from which rules are shared.
	Generosity float64
}

// riskByEmotion is for mild, moderate and intense emotions.
var riskByEmotion = [labels][3]float64{
	Anticipation: {1, 1, 1}, Joy: {1, 1, 1}, Trust: {1, 1, 1}, Disgust: {1, 1, 1},
	Fear: {0.9, 0.8, 0.6}, Sadness: {0.9, 0.8, 0.6}, Anger: {1.05, 1.10, 1.15}, Surprise: {0.9, 0.9, 0.9},
}

// Modulation returns the present tilt.
func (d *Daimon) Modulation() Modulation {
	if d == nil {
		return Modulation{1, 1, 1, 1, 0}
	}
	strength := portable.OneIf(d.intensity >= mild) + portable.OneIf(d.intensity >= intense)
	alertness := 1 - float64(0.2*math.Abs(d.mood.Arousal))
	// Unease may lower the thresholds of deliberation, but ease never raises them.
	unease := portable.Clamp(d.mood.dot(PAD{-0.3, 0.2, 0}), 0, 1)
	m := Modulation{
		Risk: riskByEmotion[d.label][strength],
		// A Golem that is pleased and in control sticks to what it knows.
		Exploration:    1 / portable.Clamp(1+d.mood.dot(PAD{0.3, -0.2, 0.1}), 0.1, 2),
		Tier1Threshold: alertness * (1 - float64(unease/2)),
		Tier2Threshold: alertness * (1 - unease/6),
	}
	if d.mood.Pleasure > 0.3 {
		m.Generosity = 0.1
	} else if d.mood.Pleasure < -0.5 && d.mood.Dominance < -0.3 {
		m.Generosity = -0.05
	}
	return m
}

var direction = func() (units [labels]PAD) {
	for l := range units {
		units[l] = typical[l].unit()
	}
	return units
}()

// Congruence favours, in one bias, the memories whose tag is like the mood. The
// other does the same for the opposite of its pleasure and dominance.
func (d *Daimon) Congruence(congruent, contrary *grimoire.Bias) {
	mood := d.mood.unit()
	opposite := PAD{-mood.Pleasure, mood.Arousal, -mood.Dominance}
	half := float64(d.params.CongruenceWeight / 2)
	for l := range direction {
		congruent.Set(uint8(l), half*math.Abs(1+mood.dot(direction[l])))
		contrary.Set(uint8(l), half*math.Abs(1+opposite.dot(direction[l])))
	}
}
