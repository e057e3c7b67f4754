package daimon

import "github.com/bardo-sim/bardo/internal/base/portable"

// Cue is what a Golem has before it when it deliberates.
type Cue struct {
	RegimeShifted bool
	// Accuracy is that of its latest forecast.
	Accuracy float64
}

// byRule is Mode B's appraisal.
func (c Cue) byRule() (p PAD, intensity float64, label Label) {
	switch miss := 1 - c.Accuracy; {
	case c.RegimeShifted:
		return PAD{-0.2, 0.7, -0.3}, 0.6, Surprise
	case c.Accuracy >= 0.5:
		return typical[Anticipation], 0.1, Anticipation
	default:
		if p = typical[Surprise]; miss > 0.5 {
			p.Pleasure = -0.3
		}
		return p, portable.Clamp(miss, 0.2, 0.8), Surprise
	}
}

// Appraise feels a cue, given the tag of the memory that it brought to mind.
//
// Model appraisal stands in for a language model's: the rule's feeling, coloured
// by the memory, with noise. The rule overrides a result that strays too far,
// and that is counted as a hallucination.
func (d *Daimon) Appraise(c Cue, recalled Label) (modelled, overridden bool) {
	if d == nil {
		return false, false
	}
	p, intensity, label := c.byRule()
	if !d.heeds(intensity, label) {
		return false, false
	}
	if !d.byModel {
		d.feel(p, intensity, label)
		return false, false
	}
	sigma := d.params.AppraisalNoise
	noise := PAD{d.stream.Normal(sigma), d.stream.Normal(sigma), d.stream.Normal(sigma)}
	return true, d.overrides(p, intensity, label, typical[recalled].plus(p.scaled(-1)).scaled(d.params.RecallWeight).plus(noise))
}

// AppraiseBy is Appraise with a real model, which is asked only if the cue is
// heeded. Without a usable answer the rule's appraisal stands.
func (d *Daimon) AppraiseBy(c Cue, ask func() (felt PAD, usable bool)) (modelled, overridden bool) {
	p, intensity, label := c.byRule()
	if !d.heeds(intensity, label) {
		return false, false
	}
	felt, usable := ask()
	if !usable {
		d.feel(p, intensity, label)
		return false, false
	}
	return true, d.overrides(p, intensity, label, felt.plus(p.scaled(-1)))
}

// heeds reports whether a cue is worth appraising: a mild one is not, twice in a row.
func (d *Daimon) heeds(intensity float64, label Label) bool {
	if intensity < mild && label == d.lastAppraised {
		return false
	}
	d.lastAppraised = label
	return true
}

// overrides feels the rule's appraisal moved by stray, unless that is too far.
func (d *Daimon) overrides(byRule PAD, intensity float64, label Label, stray PAD) bool {
	if stray.dot(stray) > d.params.OverrideDistance*d.params.OverrideDistance {
		d.feel(byRule, intensity, label)
		return true
	}
	felt := byRule.plus(stray)
	felt = PAD{portable.Clamp(felt.Pleasure, -1, 1), min(max(felt.Arousal, -1), 1), portable.Clamp(felt.Dominance, -1, 1)}
	d.feel(felt, intensity, felt.Label())
	return false
}
