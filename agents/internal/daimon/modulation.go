package daimon

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// Modulation is how affect tilts a policy. The first four fields are multipliers.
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
	p := d.params
	m := Modulation{
		Risk: portable.Toward(1, riskByEmotion[d.label][strength], p.RiskTilt),
		// A Golem that is pleased and in control sticks to what it knows.
		Exploration:    portable.Toward(1, 1/portable.Clamp(1+d.mood.dot(PAD{0.3, -0.2, 0.1}), 0.1, 2), p.ExplorationTilt),
		Tier1Threshold: portable.Toward(1, alertness*(1-float64(unease/2)), p.ThresholdTilt),
		Tier2Threshold: portable.Toward(1, alertness*(1-unease/6), p.ThresholdTilt),
	}
	if d.mood.Pleasure > 0.3 {
		m.Generosity = float64(0.1 * p.SharingTilt)
	} else if d.mood.Pleasure < -0.5 && d.mood.Dominance < -0.3 {
		m.Generosity = float64(-0.05 * p.SharingTilt)
	}
	return m
}

var direction = func() (units [labels]PAD) {
	for l := range units {
		units[l] = typical[l].unit()
	}
	return units
}()

// Congruence scores each emotion, from 0 to the weight of mood, by how like the mood it is.
// The second scores are for the opposite of the mood's pleasure and dominance.
func (d *Daimon) Congruence() (congruent, contrary [labels]float64) {
	mood := d.mood.unit()
	opposite := PAD{-mood.Pleasure, mood.Arousal, -mood.Dominance}
	half := float64(d.params.CongruenceWeight / 2)
	for l := range direction {
		congruent[l], contrary[l] = half*math.Abs(1+mood.dot(direction[l])), half*math.Abs(1+opposite.dot(direction[l]))
	}
	return congruent, contrary
}

// Liking is the share by which the mood strengthens a rule of each emotion. It is below 0 for one that is unlike it.
func (d *Daimon) Liking() (liking [labels]float64) {
	mood := d.mood.unit().scaled(d.params.CongruenceWeight)
	for l := range direction {
		liking[l] = mood.dot(direction[l])
	}
	return liking
}
