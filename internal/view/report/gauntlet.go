package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/view/document"
)

var statusWords = map[gauntlet.Status]string{gauntlet.Pass: "pass", gauntlet.Fail: "FAIL", gauntlet.NotApplicable: undefined}

// Gauntlet tells how each scenario ended, and why any failed.
func Gauntlet(r gauntlet.Report) *document.Document {
	what, ending := "The gauntlet", "passed"
	if r.Suite != nil {
		what = fmt.Sprintf("The %s suite", *r.Suite)
	}
	if !r.Passed {
		ending = "failed"
	}
	d, s := untitled("%s %s: %s.", what, ending, scenarioTally(r.Scenarios))
	t := s.Table("scenarios", "", "", "Scenario", "Check", "Found", "Bound", "")
	t.Note = `Found is a mean over the runs or, for "every", the worst run. "Clearly" asks it of the whole 95% interval.`
	for _, scenario := range r.Scenarios {
		status, name := statusWords[scenario.Status], words(scenario.Name)
		if scenario.Status == gauntlet.NotApplicable {
			t.Row(status, name, words(scenario.Reason))
		}
		for _, f := range scenario.Checks {
			t.Row(status, name, words(f.Check), number(f.Value), number(f.Bound), words(map[bool]string{false: "no"}[f.Passed]))
			status, name = "", cell{}
		}
	}
	failures(s, r.Scenarios)
	if f := r.Factorial; f != nil {
		s.Say("The money verdict is %s on the thesis, and %s on mortality alone. The tallies of six measures are %s and %s. See %s",
			f.ThesisMoneyVerdict, f.MortalityMoneyVerdict, spaced(f.ThesisVerdict), spaced(f.MortalityVerdict), f.Folder)
	}
	if a := r.Ablations; a != nil {
		t = s.Table("ablations", "By ablation", "", "")
		t.Note = "See " + a.Folder
		for _, mechanism := range slices.Sorted(maps.Keys(a.Verdicts)) {
			t.Row(mechanism, judgement(a.Verdicts[mechanism]))
		}
	}
	return d
}

func scenarioTally(r gauntlet.Results) string {
	idle := len(r.With(gauntlet.NotApplicable))
	text := fmt.Sprintf("%d of %s passed", len(r.With(gauntlet.Pass)), count(len(r)-idle, "scenario"))
	if idle > 0 {
		text += fmt.Sprintf(", and %d did not apply", idle)
	}
	return text
}

func failures(s *document.Section, all gauntlet.Results) {
	for _, scenario := range all {
		if scenario.Status != gauntlet.Fail {
			continue
		}
		var points []string
		for _, f := range scenario.Checks {
			switch {
			case f.Passed:
			case f.Reason != "":
				points = append(points, fmt.Sprintf("%s: cannot be judged, since %s.", f.Check, f.Reason))
			case f.ExcessCI95 != nil:
				points = append(points, fmt.Sprintf("%s: the figure less its bound has the interval %s.", f.Check, format(number).interval(f.ExcessCI95)))
			default:
				points = append(points, fmt.Sprintf("%s: found %s, against %s.", f.Check, number(f.Value), number(f.Bound)))
			}
		}
		s.Say("%s failed. %s", scenario.Name, scenario.Criterion)
		s.List(append(points, "Its runs are in "+listed(scenario.Folders)))
	}
}

// Catalogue tells what each scenario asks.
func Catalogue(c gauntlet.Catalogue) *document.Document {
	d, s := untitled("%s, with %d in the smoke suite.", count(len(c), "scenario"), len(c.In(gauntlet.Smoke)))
	for _, scenario := range c {
		about := scenario.Family + ", " + string(scenario.Suite)
		if len(scenario.Needs) > 0 {
			about += "; needs " + listed(scenario.Needs)
		}
		s.Say("%s (%s): %s", scenario.Name, about, scenario.Criterion)
		for _, check := range scenario.Checks {
			s.List([]string{check.String()})
		}
	}
	return d
}
