package daimon

import "github.com/bardo-sim/bardo/internal/portable"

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

// ForecastMissed appraises the share of a forecast that was wrong.
func ForecastMissed(miss float64) Emotion {
	e := feeling(Surprise, portable.Clamp(miss, 0.2, 0.8))
	if miss > 0.5 {
		e.Pleasure = -0.3
	}
	return e
}

// RegimeShifted appraises a change of regime.
func RegimeShifted() Emotion { return Emotion{PAD{-0.2, 0.7, -0.3}, 0.6, Surprise} }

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

// Uneventful appraises anything else.
func Uneventful() Emotion { return feeling(Anticipation, 0.1) }

// Appraise feels an event that the Golem is deliberating on, given the rule's
// appraisal of it and the tag of the memory that it brought to mind.
//
// Model appraisal stands in for a language model's: the rule's feeling, coloured
// by the memory, with noise. The rule overrides a result that strays too far,
// and that is counted as a hallucination.
func (d *Daimon) Appraise(byRule Emotion, recalled Label) (modelled, overridden bool) {
	if !d.Heeds(byRule) {
		return false, false
	}
	if !d.byModel {
		d.Feel(byRule)
		return false, false
	}
	sigma := d.params.AppraisalNoise
	noise := PAD{d.stream.Normal(sigma), d.stream.Normal(sigma), d.stream.Normal(sigma)}
	stray := typical[recalled].plus(byRule.scaled(-1)).scaled(d.params.RecallWeight).plus(noise)
	return true, d.overrides(byRule, stray)
}

// Heeds reports whether an event is worth appraising: a mild one is not, twice in a row.
func (d *Daimon) Heeds(byRule Emotion) bool {
	if d == nil || byRule.Intensity < mild && byRule.Label == d.lastAppraised {
		return false
	}
	d.lastAppraised = byRule.Label
	return true
}

// Judge feels a real model's appraisal, unless it strays so far that the rule overrides it.
func (d *Daimon) Judge(byRule Emotion, byModel PAD) (overridden bool) {
	return d.overrides(byRule, byModel.plus(byRule.scaled(-1)))
}

func (d *Daimon) overrides(byRule Emotion, stray PAD) bool {
	if stray.dot(stray) > d.params.OverrideDistance*d.params.OverrideDistance {
		d.Feel(byRule)
		return true
	}
	felt := byRule.plus(stray)
	felt = PAD{portable.Clamp(felt.Pleasure, -1, 1), portable.Clamp(felt.Arousal, -1, 1), portable.Clamp(felt.Dominance, -1, 1)}
	d.Feel(Emotion{felt, byRule.Intensity, felt.Label()})
	return false
}
