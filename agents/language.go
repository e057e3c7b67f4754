package agents

import (
	"context"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Ask puts a question to a language model. It is called from several goroutines
// at once. An error ends the run; an answer that cannot be used has a Flaw instead.
type Ask func(context.Context, record.Question) (record.Answer, error)

// Language says what a language model does for the Golems. The zero value has it do nothing.
type Language struct {
	Dreams, Appraisal, Reviews bool
	// MaxCalls is a whole run's. Each seat has an equal share, since a common one
	// would go to whichever clade happened to run first.
	MaxCalls int
	// These are in USDC for a million tokens.
	InputPrice, OutputPrice float64
}

func (l *Language) used() bool { return l.Dreams || l.Appraisal || l.Reviews }

// ask pays for a question, and counts it. It reports whether the answer can be used.
func (s *seat) ask(calls *record.Calls, cost ledger.Cost, q record.Question) (record.Answer, bool) {
	if s.asked == s.callsPerSeat {
		calls.OverCap++
		return record.Answer{}, false
	}
	s.asked++
	q.ID = fmt.Sprintf("%s-q%d", golemID(s.key), s.asked)
	answer := s.plugins.ask(q)
	price := float64(float64(answer.InputTokens)*s.language.InputPrice) + float64(float64(answer.OutputTokens)*s.language.OutputPrice)
	call := record.Calls{Made: 1, InputTokens: answer.InputTokens, OutputTokens: answer.OutputTokens, CostUsdc: s.account.Pay(cost, market.ToMicros(price/1e6)).USDC()}
	lacking := q.Purpose == record.Appraising && answer.Feeling == nil || q.Purpose == record.Reviewing && answer.Narrative == nil
	switch {
	case answer.Flaw == record.Empty:
		call.Empty++
	case answer.Flaw == record.Oversized:
		call.Oversized++
	case answer.Flaw == record.Refused:
		call.Refused++
	case answer.Flaw != "" || lacking:
		call.Malformed++
	default:
		call.Usable++
	}
	calls.Add(call)
	return answer, call.Usable == 1
}

func (s *seat) dreamer() imagination.Dreamer {
	if !s.language.Dreams {
		return s.plugins.dreamer
	}
	return imagination.Verbal(func(prompt string, temperature float64, propose func(rule, rationale string) bool) {
		answer, usable := s.ask(&s.consulted.Dreams, ledger.Dream, record.Question{Purpose: record.Dreaming, Prompt: prompt, Temperature: temperature})
		for i := 0; usable && i < len(answer.Proposals); i++ {
			if p := answer.Proposals[i]; propose(p.Rule, p.Rationale) {
				s.consulted.RulesAccepted++
			} else {
				s.consulted.RulesRejected++
			}
		}
	})
}

// appraiseInWords is Mode A with a real model, which is not told what the rule
// feels. Without a usable answer the rule's appraisal stands, and no hallucination is scored.
func (s *seat) appraiseInWords(cue daimon.Cue, recalled *grimoire.Rule) {
	if modelled, overridden := s.affect.AppraiseBy(cue, func() (daimon.PAD, bool) { return s.askFeeling(recalled) }); modelled {
		s.tally.rates[hallucinations].Count(overridden)
	}
}

func (s *seat) askFeeling(recalled *grimoire.Rule) (felt daimon.PAD, usable bool) {
	event := fmt.Sprintf("The price just made a move of %.1f standard deviations, and %.0f%% of your last forecast was right.", s.frame.Surprise, 100*s.pulse.Accuracy())
	if s.shifted {
		event += fmt.Sprintf(" The market has changed its regime, to: %v.", s.frame.Regime)
	}
	if recalled.Confidence > 0 {
		event += fmt.Sprintf(" It brings to mind your rule %q, which you learned in a state of %v.", recalled.Claim, daimon.Label(recalled.Emotion))
	}
	mood := s.affect.Mood()
	answer, usable := s.ask(&s.consulted.Appraisals, ledger.Appraisal, record.Question{
		Purpose: record.Appraising, Temperature: s.Imagination.AnalyticTemperature,
		Prompt: fmt.Sprintf("%s\nYour mood has been: pleasure %+.2f, arousal %+.2f, dominance %+.2f.\nHow does this event make you feel?", event, mood.Pleasure, mood.Arousal, mood.Dominance),
	})
	if usable {
		felt = daimon.PAD(*answer.Feeling)
	}
	return felt, usable
}

// narrateInWords has the model tell a review, from its numbers.
func (s *seat) narrateInWords(r *record.Review) {
	prompt := fmt.Sprintf("This is your %s review, of the last %.1f days. You filled %d orders, and your equity changed by %+.2f dollars.\n"+
		"Spot trading made %+.2f. Providing liquidity earned %.2f in fees, lost %.2f against holding, and its holdings made %+.2f.\n"+
		"You paid %.2f to trade, and %.2f to think and live.\n",
		r.Horizon, float64(r.PeriodEndTick-r.PeriodStartTick)/market.TicksPerDay, r.ActionsTaken, r.TotalPnl,
		r.Pnl.SpotPnl, r.Pnl.LpFeeIncome, r.Pnl.LossAgainstHolding, r.Pnl.LpHoldingPnl, r.Costs.Trading(), r.Costs.Running())
	for _, rule := range r.HeuristicPerformance {
		prompt += fmt.Sprintf("The rule %q made %+.2f a trade, over %d.\n", rule.Rule, rule.MeanPnlUsdc, rule.Citations)
	}
	answer, usable := s.ask(&s.consulted.Reviews, ledger.Review, record.Question{
		Purpose: record.Reviewing, Temperature: s.Imagination.AnalyticTemperature,
		Prompt: prompt + "In a sentence or two each, and from these figures alone: what worked, what failed, and what would you do differently?",
	})
	if usable {
		r.Narrative, r.NarratedByModel = *answer.Narrative, true
	}
}

// consultation is nil for a run that has no language model.
func (p *population) consultation() *record.Consultation {
	if !p.clades[0].clade.consults {
		return nil
	}
	total := new(record.Consultation)
	for _, r := range p.clades {
		total.Add(&r.clade.consulted)
	}
	return total
}
