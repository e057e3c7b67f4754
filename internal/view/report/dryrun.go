package report

import (
	"fmt"

	"github.com/bardo-sim/bardo/internal/base/amount"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// DryRun tells a forecast.
func DryRun(f *experiment.Forecast) *document.Document {
	d, s := untitled("This would simulate %s in about %s on %s, and leave about %s. Nothing was written.", count(f.Runs-f.Saved, "run"), amount.Duration(f.Seconds), count(f.Cores, "core"), amount.Bytes(f.Disk))
	plan := count(len(f.Arms), "arm") + " × " + count(f.Repetitions, "repetition")
	if f.Cells != nil {
		plan = count(len(f.Cells), "cell") + " × " + plan
	}
	if search := f.Search; search != nil {
		plan = fmt.Sprintf("%s × %s × %s, first on %s; then %s of %d held out",
			count(len(search.Cells), "cell"), count(len(f.Arms), "arm"), count(search.Trials, "trial"), count(search.Repetitions, "market"), count(search.Folds, "fold"), search.Holdout)
	}
	t := s.Table("plan", "", "", "")
	if t.Row("Plan", words(plan)); f.Runs > 0 {
		t.Row("Runs", words(f.RunIDs[0]+" to "+f.RunIDs[f.Runs-1]))
	}
	t.Row("One core", words(amount.Duration(f.CPUSeconds)+", at the speed of a default run here"))
	t.Row("Disk", words(amount.Bytes(f.PeakDisk)+" at the peak"))
	t.Row("Memory", words(amount.Bytes(f.Memory)+" or more"))
	t.Row("Results", words(fmt.Sprintf("%s, which has %d of the %s already", f.Results, f.Saved, count(f.Runs, "run"))))
	if f.Cells != nil {
		keys := min(len(f.Keys), mostKeyColumns)
		t = s.Table("cells", "The cells", append([]string{"Cell"}, f.Keys[:keys]...)...)
		for i, values := range f.Cells[:min(len(f.Cells), mostLines)] {
			var cells []cell
			for _, value := range values[:keys] {
				cells = append(cells, words(clipped(value)))
			}
			t.Row(fmt.Sprint(i), cells...)
		}
		if len(f.Cells) > mostLines || len(f.Keys) > keys {
			t.Note = fmt.Sprintf("--json lists all %s with their %s, and every run.", count(len(f.Cells), "cell"), count(len(f.Keys), "key"))
		}
	}
	if calls := f.LanguageModel; calls != nil {
		s.Say("%s", english.Sprintf("The language model would get about %s, with %d tokens of prompts and at most %d of replies. Its time and its "+
			"transcripts are not in the estimates above. One run wants up to %s, and seats differ, so allow more in maxCallsPerRun.",
			count(calls.Calls, "call"), calls.InputTokens, calls.MostOutputTokens, count(calls.WantedByOneRun, "call")))
		if calls.OverCap > 0 {
			s.Say("%s", english.Sprintf("At the present cap, about %d more would go unasked.", calls.OverCap))
		}
	}
	return d
}
