package sleep

import (
	"crypto/sha256"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/record"
)

// stage registers hypotheses as predictions. From here on they are rules like any other.
func (s *Sleep) stage(hypotheses []imagination.Hypothesis) (staged int) {
	k := s.Kit
	for i := range hypotheses {
		h := &hypotheses[i]
		h.Emotion = uint8(s.Affect.Label())
		k.Tally.Counts[tally.Dreamt]++
		if h.Plausible && s.Book.Stage(h.Rule, k.Now) {
			staged++
			k.Tally.Counts[tally.DreamtStaged]++
			if k.Tracing {
				e := s.note("hypothesis", &h.Rule)
				e.Rationale, e.RelatedEpisodes = h.Rationale(), []int64{int64(h.Episode)}
			}
		}
	}
	return staged
}

// Settled hears that a dream's rule has been promoted, or has left the store before it was.
func (s *Sleep) Settled(rule *grimoire.Rule) {
	result := "inconclusive"
	switch {
	case rule.Proven:
		result = "confirmed"
		s.Kit.Tally.Counts[tally.DreamtPromoted]++
		s.Affect.Feel(daimon.DreamConfirmed())
	case rule.Evidence < 1:
		result = "refuted"
		s.Affect.Feel(daimon.DreamRefuted())
	}
	if s.Kit.Tracing {
		e := s.note("hypothesis "+result, rule)
		e.ValidationResult, e.ValidationEpisodes, e.PromotedToPlaybook = new(result), new(int64(rule.Observations)), new(rule.Proven)
	}
}

func (s *Sleep) note(kind string, rule *grimoire.Rule) *record.Hypothesis {
	source, hash := imagination.Source(rule.Dream.Source), sha256.Sum256([]byte(rule.String()))
	e := s.Kit.Note(kind, "%v: %v", source, rule.Claim)
	e.Hypothesis = &record.Hypothesis{
		ID:     fmt.Sprintf("%s-d%d-h%d", e.GolemID, rule.Dream.Cycle, rule.Dream.Index),
		Source: source.String(), Description: rule.String(),
		FailureConditions:   fmt.Sprintf("confidence falls below %g, or its condition never occurs", s.Grimoire.RetireBelow/2),
		ValidationCriterion: fmt.Sprintf("live outcomes favour it %g to 1, and confidence reaches %g", 1/s.Grimoire.FalsePromotionRate, grimoire.PlaybookConfidence),
		MinimumViableTest:   fmt.Sprintf("wait for %v, then watch for %d ticks", rule.When, rule.Horizon.Ticks()),
		Condition:           rule.When.String(), HorizonTicks: int64(rule.Horizon.Ticks()),
		Confidence: float64(rule.Confidence), Stage: rung(rule), DreamCycleOrigin: int64(rule.Dream.Cycle),
		DeduplicationHash: fmt.Sprintf("%x", hash[:8]),
	}
	return e.Hypothesis
}

// rung is a hypothesis's place on the confidence ladder.
func rung(rule *grimoire.Rule) string {
	switch {
	case rule.InPlaybook():
		return "promoted"
	case rule.Confidence >= 0.5:
		return "validated"
	case rule.Confidence >= 0.3:
		return "partially validated"
	}
	return "staged"
}
