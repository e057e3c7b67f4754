package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/remedy"
)

// Simplification prints what to take out of Full Bardo, and the evidence for it.
func Simplification(w io.Writer, s remedy.Simplification) error {
	var p page
	switch r := s.Recommended; {
	case r != nil:
		p.paragraph("Switch off %s. On runs that had no part in choosing that configuration, %s (%s), and %s.",
			strings.Join(r.Without, ", "), r.Reason, Signed(r.VsFull.SharpeRatio.Delta), againstBaseline(r.VsBaseline.SharpeRatio))
	case len(s.Confirmation.Candidates) == 1:
		p.paragraph("Keep Full Bardo as it is: nothing points to a simpler configuration.")
	default:
		p.paragraph("Keep Full Bardo as it is: no simpler configuration was confirmed.")
	}
	p.paragraph("%s", s.Confirmation.Note)
	p.removals(s.RemovalOrder)
	if len(s.NegativeInteractions) > 0 {
		p.paragraph("Pairs that do worse than the sum of their effects")
	}
	for _, n := range s.NegativeInteractions {
		p.bullet(fmt.Sprintf("%s (A) and %s (B): %s. %s", n.MechanismA, n.MechanismB, n.Recommendation, n.Reason))
	}
	if m := s.MinimalViableConfig; len(m.Without) > 0 {
		p.paragraph("The minimal configuration lacks %s. Its Sharpe ratio less Baseline's was predicted at %s, and measured at %s.",
			strings.Join(m.Without, ", "), Signed(m.PredictedSharpeVsBaseline), Signed(m.MeasuredSharpeVsBaseline))
	}
	if s.Ladder != nil {
		p.ladder(*s.Ladder)
	}

	p.paragraph("The confirmation")
	rows := gapHeadings("DSR", "")
	for _, c := range s.Confirmation.Candidates {
		rows = append(rows, gapRow(string(c.Name), c.Smoke, c.VsFull, c.VsBaseline, Probability(c.DSR.DSR), string(c.Standing)))
	}
	p.table("llrrrrrl", rows)
	for _, c := range s.Confirmation.Candidates[1:] {
		p.bullet(fmt.Sprintf("%s is %s: %s.", c.Name, c.Standing, c.Reason))
	}
	p.WriteByte('\n')
	p.note(fmt.Sprintf("A star marks a significant difference. Profit is in USDC a run. DSR is the confidence that the Sharpe ratio "+
		"is above what the luckiest of the %d variants tried would show without skill; above 0.95 is significant.", len(s.Trials)))
	return p.flush(w)
}

func againstBaseline(sharpe thesis.Difference) string {
	switch {
	case !sharpe.Significant:
		return "it does not clearly differ from Baseline"
	case *sharpe.Delta > 0:
		return fmt.Sprintf("it beats Baseline (%s)", Signed(sharpe.Delta))
	}
	return fmt.Sprintf("it still loses to Baseline (%s)", Signed(sharpe.Delta))
}

func (p *page) removals(order []remedy.Removal) {
	if len(order) == 0 {
		return
	}
	p.paragraph("By ablation, the least valuable first")
	rows := [][]string{{"", "Sharpe", "d_z", "95% interval", "p", "Cost a Golem-day", "Advice"}}
	for _, r := range order {
		rows = append(rows, []string{
			r.Mechanism, Signed(r.SharpeDelta), Score(r.AblationCohenD), Interval(r.CI95), Probability(r.AblationPValue),
			Signed(r.ComputeCostPerDay), strings.ReplaceAll(string(r.Verdict), "_", " "),
		})
	}
	p.table("lrrlrrl", rows)
	p.note("Remove takes a harmful mechanism, or an interval that ends below 0.3. What was not ablated stays.")
}

func (p *page) ladder(l remedy.Ladder) {
	p.paragraph("The ladder, on which each rung also lacks what those above it do")
	rows := gapHeadings()
	for _, r := range l.Rungs {
		label := "0 Full Bardo"
		if r.Level > 0 {
			label = fmt.Sprintf("%d no %s", r.Level, r.Without[r.Level-1])
		}
		rows = append(rows, gapRow(label, r.Smoke, r.VsFull, r.VsBaseline))
	}
	p.table("llrrrr", rows)
	note := "No rung passes the smoke suite."
	if l.FirstPassing != nil {
		note = fmt.Sprintf("Rung %d is the first to pass the smoke suite.", *l.FirstPassing)
	}
	if l.Best != nil {
		note += fmt.Sprintf(" Rung %d does best of those that beat Full Bardo and break nothing.", *l.Best)
	}
	p.note(note + " Lower rungs have fewer scenarios that apply.")
}

func gapHeadings(last ...string) [][]string {
	return [][]string{
		{"", "", "Less Full:", "", "Less Baseline:"},
		append([]string{"", "Smoke", "Sharpe", "profit", "Sharpe", "profit"}, last...),
	}
}

func gapRow(label string, smoke remedy.Smoke, vsFull, vsBaseline *remedy.Gap, last ...string) []string {
	ending := "pass"
	if len(smoke.Failed) > 0 {
		ending = "FAIL"
	}
	row := []string{label, fmt.Sprintf("%s %d/%d", ending, len(smoke.Passed), len(smoke.Passed)+len(smoke.Failed))}
	for _, gap := range [...]*remedy.Gap{vsFull, vsBaseline} {
		if gap == nil {
			row = append(row, "", "")
		} else {
			row = append(row, starredDelta(gap.SharpeRatio), starredDelta(gap.CumulativePnl))
		}
	}
	return append(row, last...)
}

func starredDelta(d thesis.Difference) string {
	if d.Significant {
		return Signed(d.Delta) + "*"
	}
	return Signed(d.Delta) + " "
}
