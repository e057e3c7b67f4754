package agents

import (
	"crypto/sha256"
	"fmt"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/record"
)

// note adds a line to the trace. Callers check tracing first, so that the
// arguments cost nothing when it is off.
func (s *seat) note(kind, format string, arguments ...any) *record.Event {
	s.trace = append(s.trace, record.Event{
		Tick: int64(s.now), GolemID: golemID(s.key), Kind: kind,
		Detail: fmt.Sprintf(format, arguments...), EquityMicros: int64(s.account.Equity()),
	})
	return &s.trace[len(s.trace)-1]
}

func (s *seat) notePlaybook() {
	var playbook []record.Rule
	for rule := range s.store.All {
		if rule.Obeyed(s.Trading.GuardConfidence) {
			playbook = append(playbook, record.Rule{
				Claim: rule.String(), Dimension: rule.Dimension.String(), Confidence: float64(rule.Confidence), Estimate: float64(rule.Estimate),
				Observations: int64(rule.Observations), Origin: rule.Origin.String(), Generations: int64(rule.Generations),
			})
		}
	}
	s.note("playbook", "acts on %d of its %d rules", len(playbook), s.store.Len()).Playbook = playbook
}

func (s *seat) noteHypothesis(kind string, rule *grimoire.Rule) *record.Hypothesis {
	source, hash := imagination.Source(rule.Dream.Source), sha256.Sum256([]byte(rule.String()))
	e := s.note(kind, "%v: %v", source, rule.Claim)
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
