// Package voice is a seat's line to a language model, which may dream, appraise and review for its Golems.
package voice

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Line is a run's connection to the model.
type Line struct {
	// Ask gets an answer, which has a Flaw if there was none to be had.
	Ask func(record.Question) record.Answer
	// CallsPerSeat is each seat's share of the cap.
	CallsPerSeat int
	// The prices are in USDC for a million tokens. Temperature is for appraisals and reviews.
	InputPrice, OutputPrice, Temperature float64
}

// Voice is one seat's.
type Voice struct {
	kit  *kit.Kit
	line *Line
	// consulted is the clade's.
	consulted *record.Consultation
	asked     int
}

// New returns a voice that counts its calls in consulted.
func New(k *kit.Kit, line *Line, consulted *record.Consultation) Voice {
	return Voice{kit: k, line: line, consulted: consulted}
}

// ask pays for a question, and counts it. It reports whether the answer can be used.
func (v *Voice) ask(calls *record.Calls, cost ledger.Cost, q record.Question) (record.Answer, bool) {
	if v.asked == v.line.CallsPerSeat {
		calls.OverCap++
		return record.Answer{}, false
	}
	v.asked++
	q.ID = fmt.Sprintf("%s-q%d", kit.GolemID(v.kit.Key), v.asked)
	answer := v.line.Ask(q)
	price := float64(float64(answer.InputTokens)*v.line.InputPrice) + float64(float64(answer.OutputTokens)*v.line.OutputPrice)
	call := record.Calls{Made: 1, InputTokens: answer.InputTokens, OutputTokens: answer.OutputTokens, CostUsdc: v.kit.Pay(cost, market.ToMicros(price/1e6)).USDC()}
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

// Dreamer dreams in words.
func (v *Voice) Dreamer() imagination.Dreamer {
	return imagination.Verbal(func(prompt string, temperature float64, propose func(rule, rationale string) bool) {
		answer, usable := v.ask(&v.consulted.Dreams, ledger.Dream, record.Question{Purpose: record.Dreaming, Prompt: prompt, Temperature: temperature})
		for i := 0; usable && i < len(answer.Proposals); i++ {
			if p := answer.Proposals[i]; propose(p.Rule, p.Rationale) {
				v.consulted.RulesAccepted++
			} else {
				v.consulted.RulesRejected++
			}
		}
	})
}

// Appraise is Mode A with a real model, which is not told what the rule feels.
// Without a usable answer the rule's appraisal stands, and no hallucination is scored.
func (v *Voice) Appraise(affect *daimon.Daimon, cue daimon.Cue, recalled *grimoire.Rule) (modelled, overridden bool) {
	return affect.AppraiseBy(cue, func() (felt daimon.PAD, usable bool) {
		now, mood := v.kit.Frame, affect.Mood()
		event := fmt.Sprintf("The price just made a move of %.1f standard deviations, and %.0f%% of your last forecast was right.", now.Surprise, 100*cue.Accuracy)
		if cue.RegimeShifted {
			event += fmt.Sprintf(" The market has changed its regime, to: %v.", now.Regime)
		}
		if recalled.When != 0 {
			event += fmt.Sprintf(" It brings to mind your rule %q, which you learned in a state of %v.", recalled.Claim, daimon.Label(recalled.Emotion))
		}
		answer, usable := v.ask(&v.consulted.Appraisals, ledger.Appraisal, record.Question{
			Purpose: record.Appraising, Temperature: v.line.Temperature,
			Prompt: fmt.Sprintf("%s\nYour mood has been: pleasure %+.2f, arousal %+.2f, dominance %+.2f.\nHow does this event make you feel?", event, mood.Pleasure, mood.Arousal, mood.Dominance),
		})
		if usable {
			felt = daimon.PAD(*answer.Feeling)
		}
		return felt, usable
	})
}

// Narrate has the model tell a review, from its numbers.
func (v *Voice) Narrate(r *record.Review) {
	prompt := fmt.Sprintf("This is your %s review, of the last %.1f days. You filled %d orders, and your equity changed by %+.2f dollars.\n"+
		"Spot trading made %+.2f. Providing liquidity earned %.2f in fees, lost %.2f against holding, and its holdings made %+.2f.\n"+
		"You paid %.2f to trade, and %.2f to think and live.\n",
		r.Horizon, float64(r.PeriodEndTick-r.PeriodStartTick)/market.TicksPerDay, r.ActionsTaken, r.TotalPnl,
		r.Pnl.SpotPnl, r.Pnl.LpFeeIncome, r.Pnl.LossAgainstHolding, r.Pnl.LpHoldingPnl, r.Costs.Trading(), r.Costs.Running())
	for _, rule := range r.HeuristicPerformance {
		prompt += fmt.Sprintf("The rule %q made %+.2f a trade, over %d.\n", rule.Rule, rule.MeanPnlUsdc, rule.Citations)
	}
	answer, usable := v.ask(&v.consulted.Reviews, ledger.Review, record.Question{
		Purpose: record.Reviewing, Temperature: v.line.Temperature,
		Prompt: prompt + "In a sentence or two each, and from these figures alone: what worked, what failed, and what would you do differently?",
	})
	if usable {
		r.Narrative, r.NarratedByModel = *answer.Narrative, true
	}
}
