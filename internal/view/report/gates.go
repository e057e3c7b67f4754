package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

func gates(s *document.Section, study *thesis.Study) {
	t := s.Table("gates", "Gates, for Full Bardo", "Gate", "Value", "Result")
	for _, gate := range summary.Gates(study) {
		result := judgement(summary.Passed(gate.Passes))
		if gate.Passes == nil {
			result.Text += " (" + gate.Reason + ")"
		}
		t.Row(gate.Label, document.Cell{Text: gate.Shown, Numeric: true, Value: gate.Value}, result)
	}
}

func killSwitches(s *document.Section, switches []thesis.KillSwitch) {
	t := s.Table("kill-switches", "Kill switches", "Condition", "Status", "Value", "What the value is, and what to do")
	t.Wordy = true
	with := map[thesis.SwitchStatus]int{}
	for _, k := range switches {
		with[k.Status]++
		var remarks []string
		for _, remark := range [...]string{k.Measure, k.Reason, k.Note} {
			if remark != "" {
				remarks = append(remarks, remark)
			}
		}
		evidence := capitalised(strings.Join(remarks, "; ")) + "."
		if k.Status == thesis.Tripped {
			evidence += " " + k.Action
		}
		t.Row(k.Condition, judgement(summary.Spaced(k.Status)), shown(k.Value, summary.WholeOrNumber), words(evidence))
	}
	t.Note = fmt.Sprintf("Each is a condition under which Bardo's designers would give something up: %d tripped, %d clear and %d not testable.",
		with[thesis.Tripped], with[thesis.Clear], with[thesis.NotTestable])
}
