package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

// controls sets Full Bardo against the explanations that need no mortality.
func (d *draft) controls(c *thesis.Controls) {
	s := d.Section("Simpler explanations")
	if c == nil {
		s.Lack("No control was run. 'bardo thesis --controls' tests whether forgetting, resets or caution would do as well as death, " +
			"and whether mortals win even on a market with nothing to learn.")
		return
	}
	type row struct {
		arm, rival string
		verdict    thesis.Verdict
		contest    thesis.Contest
	}
	var rows []row
	var gone []string
	for _, r := range c.Rivals {
		rows = append(rows, row{string(r.Arm), r.Description, r.Verdict, r.Contest})
		if len(r.Unbeaten) > 0 {
			gone = append(gone, fmt.Sprintf("Against %s, these wins are gone: %s.", r.Description, summary.Labelled(r.Unbeaten)))
		}
	}
	rows = append(rows,
		row{string(thesis.NoiseArm(baseline)), "Baseline, on noise", c.Noise.ThesisVerdict, c.Noise.Thesis},
		row{string(thesis.NoiseArm(immortalTwin)), "Daimon + Memory, on noise", c.Noise.MortalityVerdict, c.Noise.Mortality})

	s.Say("Each control offers an account of the mortals' results that needs no death. A win that holds even on noise, where there is nothing to learn, is no sign of learning.")
	s.List(gone)
	var panels []contender
	for _, r := range rows {
		panels = append(panels, contest("Against "+r.rival, r.contest))
	}
	d.effectSizes(s, "controls", "Full Bardo against each control", "mortals", panels...)

	t := s.Table("controls", "Verdicts against the controls", "Control", "Verdict", "Wins", "Losses", "Sharpe ratio", "Profit (USDC)", "Arm")
	t.Note = "Differences are Full Bardo less the control, with 95% intervals."
	for _, r := range rows {
		sharpe, profit := r.contest.Comparisons[0], r.contest.Comparisons[1]
		t.Row(capitalised(r.rival), judgement(summary.Spaced(r.verdict)), whole(r.contest.Wins), whole(r.contest.Losses),
			within(signed(sharpe.Difference), sharpe.DifferenceCI95), within(signed(profit.Difference), profit.DifferenceCI95), words(r.arm))
	}
}

// capitalised suits our own words, which begin with an ASCII letter.
func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
