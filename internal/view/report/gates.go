package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
)

func passed(passes *bool) cell {
	switch {
	case passes == nil:
		return judgement("no test")
	case *passes:
		return judgement("passed")
	}
	return judgement("FAILED")
}

// gates are the bars that Full Bardo should clear.
func gates(s *document.Section, study *thesis.Study) {
	t := s.Table("gates", "Gates, for Full Bardo", "Gate", "Value", "Result")
	add := func(label string, value cell, passes *bool, reason string) {
		result := passed(passes)
		if passes == nil && strings.HasPrefix(reason, "not reached") {
			result.Text = reason
		} else if passes == nil {
			result.Text += ": " + reason
		}
		t.Row(label, value, result)
	}
	robust, baldwin, diversity := study.Regimes.Robustness[fullBardo], study.Generations.Baldwin, study.Diversity[fullBardo]
	copying, dsr := study.Generations.Ratchet.AntiProletarianization, study.DSR[fullBardo]
	var significant *bool
	if dsr.DSR != nil {
		significant = &dsr.Significant
	}
	add("Chance that the best arm is overfit (PBO) is under 0.5", number(study.PBO.PBO), study.PBOPassesGate, study.PBO.Reason)
	add("Deflated Sharpe ratio is over 0.95", probability(dsr.DSR), significant, dsr.Reason)
	add("Sharpe ratio is above 0 in three of six regimes", integer(robust.PositiveSharpeRegimes), robust.Robust, robust.Reason)
	add("Diversity (SND) stays over 0.3", number(diversity.LowestWeek), diversity.PassesGate, diversity.Reason)
	add("Generation 3 learns over 30% faster", percent(baldwin.FullInheritanceSpeedup), baldwin.BaldwinEffectConfirmed, baldwin.Reason)
	add("With structure alone, over 15% faster", percent(baldwin.StructuralOnlySpeedup), baldwin.CapacityTransferConfirmed, baldwin.Reason)
	add("Successors learn, and do not merely copy", cell{}, copying.Passing, copying.Reason)
	for _, row := range study.Generations.ConfidenceDecay {
		add(fmt.Sprintf("G%d: %s", row.Generation, row.Criterion), percent(row.Value), row.Passes, row.Reason)
	}
}

func killSwitches(s *document.Section, switches []thesis.KillSwitch) *document.Table {
	t := s.Table("kill-switches", "", "Condition", "Status", "Level", "Value", "What the value is, and what to do")
	t.Wordy, t.Note = true, "Each is a condition under which Bardo's designers would give something up."
	with := map[thesis.SwitchStatus]int{}
	for _, k := range switches {
		with[k.Status]++
		evidence := capitalised(joined("; ", k.Measure, k.Reason, k.Note)) + "."
		if k.Status == thesis.Tripped {
			evidence += " " + k.Action
		}
		t.Row(k.Condition, judgement(k.Status), words(k.Level), whole(k.Value), words(evidence))
	}
	t.Title = fmt.Sprintf("Kill switches: %d tripped, %d clear and %d not testable", with[thesis.Tripped], with[thesis.Clear], with[thesis.NotTestable])
	return t
}

func tripped(switches []thesis.KillSwitch) []int {
	rows := []int{}
	for i, k := range switches {
		if k.Status == thesis.Tripped {
			rows = append(rows, i)
		}
	}
	return rows
}
