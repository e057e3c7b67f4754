package summary

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
)

var statusWords = map[gauntlet.Status]string{gauntlet.Pass: "pass", gauntlet.Fail: "FAIL", gauntlet.NotApplicable: undefined}

// Gauntlet prints how each scenario ended, and why any failed.
func Gauntlet(w io.Writer, r gauntlet.Report) error {
	var p page
	what, ending := "The gauntlet", "passed"
	if r.Suite != nil {
		what = fmt.Sprintf("The %s suite", *r.Suite)
	}
	if !r.Passed {
		ending = "failed"
	}
	p.paragraph("%s %s: %s.", what, ending, scenarioTally(r.Scenarios))

	p.WriteByte('\n')
	rows := [][]string{{"", "Scenario", "Check", "Found", "Bound", ""}}
	for _, s := range r.Scenarios {
		status, name := statusWords[s.Status], s.Name
		if s.Status == gauntlet.NotApplicable {
			rows = append(rows, []string{status, name, s.Reason})
		}
		for _, f := range s.Checks {
			rows = append(rows, []string{status, name, f.Check, Number(f.Value), Number(f.Bound), map[bool]string{false: "no"}[f.Passed]})
			status, name = "", ""
		}
	}
	p.table("lllrrl", rows)
	p.note(`Found is a mean over the runs or, for "every", the worst run. "Clearly" asks it of the whole 95% interval.`)
	for _, s := range r.Scenarios {
		if s.Status == gauntlet.Fail {
			p.failure(s)
		}
	}

	if f := r.Factorial; f != nil {
		p.paragraph("%s. %s.", verdictWords[f.ThesisVerdict].thesis, verdictWords[f.MortalityVerdict].mortality)
		p.note("See " + f.Folder)
	}
	if a := r.Ablations; a != nil {
		p.paragraph("By ablation")
		rows = nil
		for _, mechanism := range slices.Sorted(maps.Keys(a.Verdicts)) {
			rows = append(rows, []string{mechanism, string(a.Verdicts[mechanism])})
		}
		p.table("ll", rows)
		p.note("See " + a.Folder)
	}
	return p.flush(w)
}

func scenarioTally(r gauntlet.Results) string {
	idle := len(r.With(gauntlet.NotApplicable))
	text := fmt.Sprintf("%d of %s passed", len(r.With(gauntlet.Pass)), Count(len(r)-idle, "scenario"))
	if idle > 0 {
		text += fmt.Sprintf(", and %d did not apply", idle)
	}
	return text
}

func (p *page) failure(s gauntlet.Result) {
	p.paragraph("%s failed. %s", s.Name, s.Criterion)
	for _, f := range s.Checks {
		switch {
		case f.Passed:
		case f.Reason != "":
			p.bullet(fmt.Sprintf("%s: cannot be judged, since %s.", f.Check, f.Reason))
		case f.ExcessCI95 != nil:
			p.bullet(fmt.Sprintf("%s: the figure less its bound has the interval %s.", f.Check, Interval(f.ExcessCI95)))
		default:
			p.bullet(fmt.Sprintf("%s: found %s, against %s.", f.Check, Number(f.Value), Number(f.Bound)))
		}
	}
	p.note("Its runs are in " + strings.Join(s.Folders, " and "))
}

// Catalogue prints what each scenario asks.
func Catalogue(w io.Writer, c gauntlet.Catalogue) error {
	var p page
	p.paragraph("%s, with %d in the smoke suite.", Count(len(c), "scenario"), len(c.In(gauntlet.Smoke)))
	for _, s := range c {
		about := s.Family + ", " + string(s.Suite)
		if len(s.Needs) > 0 {
			about += "; needs " + strings.Join(s.Needs, " and ")
		}
		p.paragraph("%s (%s)", s.Name, about)
		p.note(s.Criterion)
		for _, check := range s.Checks {
			p.bullet(check.String())
		}
	}
	return p.flush(w)
}
