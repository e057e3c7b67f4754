package daimon

import "github.com/bardo-sim/bardo/internal/base/portable"

// TradeClosed appraises a trade's return. It takes standard deviations and not
// percent, because on a scale of percent no ordinary trade would stir the mood.
func TradeClosed(sigmas float64) Emotion {
	switch {
	case sigmas > 0:
		return feeling(Joy, portable.Clamp(sigmas/2, 0.1, 0.9))
	case sigmas > -2:
		return feeling(Sadness, portable.Clamp(-sigmas/4, 0.1, 0.9))
	}
	return feeling(Fear, portable.Clamp(-sigmas/4, 0.1, 0.9))
}

// SiblingDied appraises a death in the clade.
func SiblingDied() Emotion { return Emotion{PAD{-0.4, 0.3, -0.2}, 0.6, Sadness} }

// RuleConfirmed appraises a promotion to the playbook.
func RuleConfirmed() Emotion { return feeling(Trust, 0.4) }

// RuleContradicted appraises the loss of a rule that was once trusted.
func RuleContradicted() Emotion { return feeling(Disgust, 0.4) }

// DreamConfirmed appraises the promotion of a dream's hypothesis.
func DreamConfirmed() Emotion { return Emotion{PAD{0.3, 0.1, 0.4}, 0.4, Joy} }

// DreamRefuted appraises the refutation of one.
func DreamRefuted() Emotion { return Emotion{PAD{-0.2, 0.4, -0.1}, 0.5, Surprise} }

// ThreatDreamt appraises a dream in which the playbook failed.
func ThreatDreamt(severity float64) Emotion {
	return Emotion{PAD{-0.4 * severity, 0.5 * severity, -0.3}, severity, Fear}
}
