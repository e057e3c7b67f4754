package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
)

// controls sets Full Bardo against the explanations that need no mortality.
func (d *draft) controls(c *thesis.Controls) {
	s := d.Section("Simpler explanations")
	if c == nil {
		s.Lack("No control was run. 'bardo thesis --controls' tests whether forgetting, resets or caution would do as well as death, " +
			"and whether mortals win even on a market with nothing to learn.")
		return
	}
	rivals := append(slices.Clone(c.Rivals),
		thesis.Rival{Arm: thesis.NoiseArm(baseline), Description: "Baseline, on noise", Verdict: c.Noise.ThesisVerdict, Contest: c.Noise.Thesis},
		thesis.Rival{Arm: thesis.NoiseArm(immortalControl), Description: "Daimon + Memory, on noise", Verdict: c.Noise.MortalityVerdict, Contest: c.Noise.Mortality})
	var doubts []string
	var panels []contender
	for _, r := range rivals {
		if panels = append(panels, contest("Against "+r.Description, r.Contest)); len(r.Unbeaten) > 0 {
			doubts = append(doubts, fmt.Sprintf("Against %s, these wins are gone: %s.", r.Description, labelled(r.Unbeaten)))
		}
	}
	onNoise := slices.Concat(c.Noise.ThesisWins, c.Noise.MortalityWins)
	if won := slices.DeleteFunc(thesis.Dimensions(), func(name thesis.Dimension) bool { return !slices.Contains(onNoise, name) }); len(won) > 0 {
		doubts = append(doubts, fmt.Sprintf("Won even on noise: %s.", labelled(won)))
	}
	s.Say("Each control offers an account of the mortals' results that needs no death. A win that holds even on noise, where there is nothing to learn, is no sign of learning.")
	if s.List(doubts); d.onPage {
		d.effectSizes(s, "controls", "Full Bardo against each control", "mortals", panels...)
	}

	t := s.Table("controls", "Controls: Full Bardo against simpler explanations", "Control", "Verdict", "Wins", "Losses", "Sharpe ratio", "Profit (USDC)", "Arm")
	t.Note = "Differences are Full Bardo less the control, and a starred one is significant."
	for _, r := range rivals {
		sharpe, profit := effectOf(r.Comparisons[0]), effectOf(r.Comparisons[1])
		t.Row(capitalised(r.Description), judgement(r.Verdict), integer(r.Wins), integer(r.Losses),
			starred(d.roomy(sharpe.Delta, sharpe.DeltaCI95), sharpe.Significant), starred(d.roomy(profit.Delta, profit.DeltaCI95), profit.Significant), words(r.Arm))
	}
	if d.onPage {
		t.Note += " Intervals are 95%."
	}
}

func labelled(names []thesis.Dimension) string {
	var labels []string
	for _, name := range names {
		labels = append(labels, measure.Of(name).Label)
	}
	return strings.Join(labels, ", ")
}
