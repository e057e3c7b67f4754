package daimon

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// PAD is a feeling on three axes, each from −1 to 1.
type PAD struct{ Pleasure, Arousal, Dominance float64 }

func (p PAD) scaled(by float64) PAD {
	return PAD{float64(p.Pleasure * by), float64(p.Arousal * by), float64(p.Dominance * by)}
}

func (p PAD) plus(q PAD) PAD {
	return PAD{p.Pleasure + q.Pleasure, p.Arousal + q.Arousal, p.Dominance + q.Dominance}
}

func (p PAD) dot(q PAD) float64 {
	return float64(p.Pleasure*q.Pleasure) + float64(p.Arousal*q.Arousal) + float64(p.Dominance*q.Dominance)
}

// unit is the direction of p, or zero if it has none.
func (p PAD) unit() PAD {
	if length := math.Sqrt(p.dot(p)); length > 0 {
		return p.scaled(1 / length)
	}
	return PAD{}
}

// Label is one of Plutchik's eight emotions. Anticipation is the neutral one.
type Label uint8

// The eight emotions.
const (
	Anticipation Label = iota
	Joy
	Trust
	Fear
	Surprise
	Sadness
	Disgust
	Anger
	labels
)

func (l Label) String() string {
	return [labels]string{"anticipation", "joy", "trust", "fear", "surprise", "sadness", "disgust", "anger"}[l]
}

// typical is where each emotion lies.
var typical = [labels]PAD{
	Anticipation: {0, 0.1, 0}, Joy: {0.6, 0.3, 0.5}, Trust: {0.3, -0.1, 0.3}, Fear: {-0.5, 0.7, -0.3},
	Surprise: {-0.1, 0.6, -0.2}, Sadness: {-0.5, 0.2, -0.3}, Disgust: {-0.3, 0.2, 0.1}, Anger: {-0.5, 0.6, 0.3},
}

// Label names the octant that p lies in. Surprise has none.
func (p PAD) Label() Label {
	return octants[(portable.OneIf(p.Pleasure > 0)<<2|portable.OneIf(p.Arousal > 0)<<1|portable.OneIf(p.Dominance > 0))&7]
}

var octants = [8]Label{Sadness, Disgust, Fear, Anger, Anticipation, Anticipation, Trust, Joy}

// Emotion is the appraisal of one event.
type Emotion struct {
	PAD
	// Intensity runs from 0 to 1.
	Intensity float64
	Label     Label
}

func feeling(label Label, intensity float64) Emotion {
	return Emotion{typical[label], intensity, label}
}
