package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// Simplification tells what to take out of Full Bardo, and the evidence for it.
func Simplification(found remedy.Simplification) *document.Document {
	advice, candidates := "Keep Full Bardo as it is: no simpler configuration was confirmed.", found.Confirmation.Candidates
	if r := found.Recommended; r != nil {
		advice = fmt.Sprintf("Switch off %s. On runs that had no part in choosing that configuration, %s (%s), and %s.",
			strings.Join(r.Without, ", "), r.Reason, signed(r.VsFull.Deciding().Delta), againstBaseline(r.VsBaseline))
	} else if len(candidates) == 1 {
		advice = "Keep Full Bardo as it is: nothing points to a simpler configuration."
	}
	d, s := untitled("%s", advice)
	s.Say("%s", found.Confirmation.Note)
	if removals(s, found.RemovalOrder); len(found.NegativeInteractions) > 0 {
		s.Say("Pairs that do worse than the sum of their effects")
	}
	for _, n := range found.NegativeInteractions {
		s.List([]string{fmt.Sprintf("%s (A) and %s (B): %s. %s", n.MechanismA, n.MechanismB, n.Recommendation, n.Reason)})
	}
	if m := found.MinimalViableConfig; len(m.Without) > 0 {
		s.Say("The minimal configuration lacks %s. Its Sharpe ratio less Baseline's was predicted at %s, and measured at %s.",
			strings.Join(m.Without, ", "), signed(m.PredictedSharpeVsBaseline), signed(m.MeasuredSharpeVsBaseline))
	}
	if found.Ladder != nil {
		ladder(s, *found.Ladder)
	}

	t := s.Table("confirmation", "The confirmation", append(gapColumns[:], "DSR", "")...)
	for i, c := range candidates {
		if t.Row(string(c.Name), append(gapCells(c.Smoke, c.VsFull, c.VsBaseline), probability(c.DSR.DSR), words(c.Standing))...); i > 0 {
			s.List([]string{fmt.Sprintf("%s is %s: %s.", c.Name, c.Standing, c.Reason)})
		}
	}
	s.Say("A star marks a significant difference. Profit is in USDC a run. DSR is the confidence that the Sharpe ratio "+
		"is above what the luckiest of the %d variants tried would show without skill; above 0.95 is significant.", len(found.Trials))
	return d
}

func againstBaseline(gap *remedy.Gap) string {
	lead, on := gap.Deciding(), noun(gap.JudgedOn())
	switch {
	case !lead.Significant:
		return "it does not clearly differ from Baseline"
	case *lead.Delta > 0:
		return fmt.Sprintf("it beats Baseline (%s in %s)", signed(lead.Delta), on)
	}
	return fmt.Sprintf("it still loses to Baseline (%s in %s)", signed(lead.Delta), on)
}

func removals(s *document.Section, order []remedy.Removal) {
	if len(order) == 0 {
		return
	}
	t := s.Table("removals", "By ablation, the least valuable first", "Mechanism", "Judged on", "Adds", "d_z [95% interval]", "p", "Cost a Golem-day", "Advice")
	t.Note = "Remove takes a harmful mechanism, or an interval that ends below 0.3. What was not ablated stays."
	for _, r := range order {
		gain := printable(r.Gain)
		t.Row(r.Mechanism, words(noun(r.JudgedOn)), signed(gain.Delta), format(score).within(gain.CohenD, gain.CI95), probability(gain.AdjustedP), signed(r.ComputeCostPerDay), judgement(r.Verdict))
	}
}

func ladder(s *document.Section, l remedy.Ladder) {
	t := s.Table("ladder", "The ladder, on which each rung also lacks what those above it do", gapColumns[:]...)
	for _, r := range l.Rungs {
		label := "0 Full Bardo"
		if r.Level > 0 {
			label = fmt.Sprintf("%d no %s", r.Level, r.Without[r.Level-1])
		}
		t.Row(label, gapCells(r.Smoke, r.VsFull, r.VsBaseline)...)
	}
	if t.Note = "No rung passes the smoke suite."; l.FirstPassing != nil {
		t.Note = fmt.Sprintf("Rung %d is the first to pass the smoke suite.", *l.FirstPassing)
	}
	if l.Best != nil {
		t.Note += fmt.Sprintf(" Rung %d does best of those that beat Full Bardo and break nothing.", *l.Best)
	}
	t.Note += " Lower rungs have fewer scenarios that apply."
}

var gapColumns = [...]string{"", "Smoke", "Sharpe less Full", "Profit less Full", "Sharpe less Baseline", "Profit less Baseline"}

func gapCells(smoke remedy.Smoke, vsFull, vsBaseline *remedy.Gap) []cell {
	ending := "pass"
	if len(smoke.Failed) > 0 {
		ending = "FAIL"
	}
	cells := []cell{words(fmt.Sprintf("%s %d/%d", ending, len(smoke.Passed), len(smoke.Passed)+len(smoke.Failed)))}
	for _, gap := range [...]*remedy.Gap{vsFull, vsBaseline} {
		if gap == nil {
			cells = append(cells, cell{}, cell{})
		} else {
			sharpe, profit := gap.SharpeRatio, gap.CumulativePnl
			cells = append(cells, starred(signed(sharpe.Delta), sharpe.Significant), starred(signed(profit.Delta), profit.Significant))
		}
	}
	return cells
}
