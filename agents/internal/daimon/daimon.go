// Package daimon is a Golem's affect. Events are appraised into emotions, which
// fade within the hour, and which add up to a slower mood. Mood and emotion then
// tilt what the Golem recalls, risks, explores and shares.
//
// A nil *Daimon is a Golem without affect: it feels nothing and tilts nothing.
package daimon

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params are the constants of affect.
type Params struct {
	MoodRate         float64 `json:"moodRate" min:"0" max:"1" source:"spec" doc:"Weight of each emotion in the mood"`
	AppraisalNoise   float64 `json:"appraisalNoise" min:"0" max:"10" source:"assumed" doc:"Noise on each axis of a model appraisal, which sets the hallucination rate"`
	RecallWeight     float64 `json:"recallWeight" min:"0" max:"1" source:"assumed" doc:"Weight of the recalled memory in a model appraisal"`
	OverrideDistance float64 `json:"overrideDistance" min:"0" max:"10" source:"spec" doc:"Distance from the rule's appraisal at which the rule overrides the model"`
	CongruenceWeight float64 `json:"congruenceWeight" min:"0" max:"1" source:"spec" doc:"Weight of mood in retrieval"`
	ContraryShare    float64 `json:"contraryShare" min:"0" max:"1" source:"spec" doc:"Version 1 only: share of retrievals made in the opposite mood"`

	RiskTilt        float64 `json:"riskTilt" min:"0" max:"1" source:"spec" doc:"How far emotion scales positions; 0 for not at all"`
	ThresholdTilt   float64 `json:"thresholdTilt" min:"0" max:"1" source:"spec" doc:"How far mood lowers the tiers' thresholds"`
	ExplorationTilt float64 `json:"explorationTilt" min:"0" max:"1" source:"spec" doc:"How far mood scales exploration"`
	SharingTilt     float64 `json:"sharingTilt" min:"0" max:"1" source:"spec" doc:"How far mood moves the confidence from which rules are shared"`
	DreamTilt       float64 `json:"dreamTilt" min:"0" max:"1" source:"spec" doc:"How much of the mood colours a dream"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		MoodRate: 0.05, AppraisalNoise: 0.35, RecallWeight: 0.25, OverrideDistance: 1, CongruenceWeight: 0.15, ContraryShare: 0.15,
		RiskTilt: 1, ThresholdTilt: 1, ExplorationTilt: 1, SharingTilt: 1, DreamTilt: 1,
	}
}

// Daimon is one Golem's affect.
type Daimon struct {
	params        *Params
	byModel       bool
	stream        sim.Stream
	mood          PAD
	label         Label
	lastAppraised Label
	intensity     float64
}

// Intensities below mild are small, and from intense on they are strong.
const mild, intense = 0.3, 0.7

// New returns a Daimon in a neutral mood, which appraises by model or by rule.
func New(params *Params, byModel bool, stream sim.Stream) Daimon {
	return Daimon{params: params, byModel: byModel, stream: stream}
}

// Feel moves the mood, and makes the emotion the present one if it is the stronger.
func (d *Daimon) Feel(e Emotion) {
	if d != nil {
		d.feel(e.PAD, e.Intensity, e.Label)
	}
}

// feel takes an Emotion in parts, which stay in registers where the whole would not.
func (d *Daimon) feel(p PAD, intensity float64, label Label) {
	d.mood = d.mood.scaled(1 - d.params.MoodRate).plus(p.scaled(d.params.MoodRate * intensity))
	// No processor could predict which is the stronger, so it is picked with no branch.
	stronger := portable.OneIf(intensity >= d.intensity)
	d.label, d.intensity = [...]Label{d.label, label}[stronger], [...]float64{d.intensity, intensity}[stronger]
}

// Mood loses 5% in ten ticks, and an emotion half in 45.
var (
	moodLeft    = portable.Exp(portable.Log(0.95) * market.ForecastTicks / 10)
	emotionLeft = portable.Exp(portable.Log(0.5) * market.ForecastTicks / 45)
)

// Fade lets market.ForecastTicks pass.
func (d *Daimon) Fade() {
	if d != nil {
		d.mood, d.intensity = d.mood.scaled(moodLeft), d.intensity*emotionLeft
	}
}

// Relieve is what a dream does to arousal.
func (d *Daimon) Relieve() {
	if d != nil {
		d.mood.Arousal *= 0.3
	}
}

// Mood is the slow sum of what has been felt.
func (d *Daimon) Mood() PAD {
	if d == nil {
		return PAD{}
	}
	return d.mood
}

// DreamMood is the mood as a dream has it.
func (d *Daimon) DreamMood() PAD {
	if d == nil {
		return PAD{}
	}
	return d.mood.scaled(d.params.DreamTilt)
}

// Label names the present emotion.
func (d *Daimon) Label() Label {
	if d == nil {
		return Anticipation
	}
	return d.label
}
