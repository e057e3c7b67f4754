package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Diagnosis prints the way through the decision tree, the interactions and the kill switches.
func Diagnosis(w io.Writer, d thesis.Diagnosis) error {
	var p page
	p.paragraph("The thesis is %s. Here is why, and what to try. None of this advice is confirmed on fresh seeds yet.", Spaced(d.ThesisVerdict))
	p.WriteByte('\n')
	for i, branch := range d.Branches {
		p.wrap(fmt.Sprintf("%2d. ", i+1), "    ", branch.Finding)
		p.wrap("    Next: ", "          ", branch.Action)
	}

	p.paragraph("Interactions, on the Sharpe ratio")
	rows := [][]string{{"A", "B", "Neither", "A", "B", "Both", "If additive", "Effect", "p"}}
	for _, x := range d.Interactions {
		rows = append(rows, []string{
			x.MechanismA, x.MechanismB, Number(x.BaselineSharpe), Number(x.AOnlySharpe), Number(x.BOnlySharpe),
			Number(x.CombinedSharpe), Number(x.ExpectedIfAdditive), Signed(x.InteractionEffect), Probability(x.AdjustedP),
		})
	}
	p.table("llrrrrrrr", rows)
	p.killSwitches(d.KillSwitches)
	return p.flush(w)
}

func (p *page) killSwitches(switches []thesis.KillSwitch) {
	level := ""
	for _, k := range switches {
		if k.Level != level {
			level = k.Level
			p.paragraph("Kill switches: %s", level)
		}
		status, text := Spaced(k.Status), k.Condition+"."
		if k.Value != nil {
			text += fmt.Sprintf(" Measured, %s: %s.", k.Measure, WholeOrNumber(k.Value))
		}
		for _, remark := range [...]string{k.Reason, k.Note} {
			if remark != "" {
				text += " (" + remark + ")"
			}
		}
		if k.Status == thesis.Tripped {
			status, text = strings.ToUpper(status), text+" "+k.Action
		}
		p.wrap(fmt.Sprintf("  %-14s", status), strings.Repeat(" ", 16), text)
	}
}
