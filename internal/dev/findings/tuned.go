package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// The places of the arms in a search, and of the map's keys.
const (
	immortal, mortal           = 0, 1
	forgetKey, edgeKey, dayKey = 0, 1, 2
)

var panelTitles = map[string]string{"true": "Cannot forget", "false": "Can forget"}

func (l *lab) search() (*results.Result, *thesis.SearchDesign, results.SearchReport) {
	r := l.simulate("map", "tune experiments/map.yaml")
	return r, r.Manifest.Search, reportOf[results.SearchReport](r)
}

func howOften(days string) string {
	if days == "0" {
		return "Never"
	}
	return days + " days"
}

// tunedMap is the report's own figure, with words in the place of keys.
func tunedMap(l *lab) string {
	r, d, found := l.search()
	f := must(report.Search(report.Folder{Result: *r}, &found, report.Page)).Figures()[0].Alone()
	// The last note has the day on which it was run.
	f.Notes = f.Notes[:len(f.Notes)-1]
	for i := range f.Panels {
		p := &f.Panels[i]
		p.Title, p.X.Label, p.Y.Label, p.X.Names = panelTitles[d.Across[forgetKey].Values[i]], "Mean time until the edge moves", "Strength of the edge", nil
		for _, days := range d.Across[dayKey].Values {
			p.X.Names = append(p.X.Names, howOften(days))
		}
	}
	return f.SVG(figure.Wide)
}

// grid lays out figures as the map does its squares, with one panel's rows above the next's.
func grid(d *thesis.SearchDesign, first, end int, entry func(cell int) string) string {
	days := d.Across[dayKey].Values
	t := table{{"Mortal", "Edge"}}
	for _, value := range days {
		t[0] = append(t[0], "Moves: "+strings.ToLower(howOften(value)))
	}
	for cell := first; cell < end; cell++ {
		if c := d.Cells[cell]; c.Values[dayKey] == days[0] {
			t.row(panelTitles[c.Values[forgetKey]], c.Values[edgeKey])
		}
		t[len(t)-1] = append(t[len(t)-1], entry(cell))
	}
	return t.markdown()
}

// dyingAgainstForgetting sets each mortal of the first panel against the immortal of the second, which met the same markets.
func dyingAgainstForgetting(l *lab) string {
	r, d, found := l.search()
	panel := len(d.Cells) / 2
	return grid(d, 0, panel, func(cell int) string {
		c := must(d.Finalist(r.Run, cell, mortal)).Against(must(d.Finalist(r.Run, panel+cell, immortal)), d.Cells[cell].Design)
		return points(c.Net, *found.Cells[cell].Informed)
	})
}

// variant runs the settings of a cell's mortal winner on the held-out markets, as that arm and with more flags.
func (l *lab) variant(d *thesis.SearchDesign, cell int, name string, arm record.Arm, flags string) side {
	s := l.run(fmt.Sprintf("map-cell%d-%s", cell, name), arm,
		fmt.Sprintf("--config map/%s --repetitions %d%s", results.WinnerFile(d, cell, fullBardo), d.Markets(), flags))
	s.runs = slices.DeleteFunc(s.runs, func(run record.Run) bool { return run.RepetitionIndex < d.Repetitions })
	return s
}

// onlyDeath has every channel of mortality but its clocks at the neutral value.
func onlyDeath() (flags string) {
	for key := range strings.FieldsSeq("vigilance=0 thanatosShare=0 thanatosRules=0 hazardSharing=0 dread=false demurrage=0") {
		flags += " --set model.phases." + key
	}
	thriving := string(must(json.Marshal(scenarios.DefaultConfig().Resolved().Model.Phases.Thriving)))
	for phase := range strings.FieldsSeq("stable conservation declining terminal") {
		flags += " --set model.phases." + phase + "=" + thriving
	}
	return flags
}

// againstItself sets a variant of each of some mortal winners against an immortal of that winner's settings.
func (l *lab) againstItself(first, end int, name, flags string) string {
	_, d, found := l.search()
	return grid(d, first, end, func(cell int) string {
		c := l.variant(d, cell, name, fullBardo, flags).against(l.variant(d, cell, "no-mortality", twin, ""))
		return points(c.Net, *found.Cells[cell].Informed)
	})
}

func deathAlone(l *lab) string {
	_, d, _ := l.search()
	return l.againstItself(0, len(d.Cells), "death-alone", onlyDeath())
}

// disinherited is deathAlone for the first panel's last row, with heirs that get no rule.
func disinherited(l *lab) string {
	_, d, _ := l.search()
	end := len(d.Cells) / 2
	return l.againstItself(end-len(d.Across[dayKey].Values), end, "disinherited",
		onlyDeath()+" --set model.memory.inheritance=0 --set model.memory.bloodstainConfidence=0")
}

// mapCauses takes the mortal winners at the ends of the map's middle row, and switches off their mortality, their caution or both.
func mapCauses(l *lab) string {
	r, d, found := l.search()
	t, days := table{{"Golems", "Edge moves", "Without mortality", "Without caution", "Without either"}}, d.Across[dayKey].Values
	for cell, c := range found.Cells {
		if c.Values[edgeKey] != "0.5" || slices.Contains(days[1:len(days)-1], c.Values[dayKey]) {
			continue
		}
		rival := side{design: d.Cells[cell].Design}
		for market := d.Repetitions; market < d.Markets(); market++ {
			rival.runs = append(rival.runs, must(r.Run(d.Position(thesis.Slot{Market: market, Cell: cell, Arm: immortal, Trial: 1, HeldOut: true}))))
		}
		lead := func(name string, arm record.Arm, flags string) string {
			return points(l.variant(d, cell, name, arm, flags).against(rival).Net, *c.Informed)
		}
		t.row(panelTitles[c.Values[forgetKey]], howOften(c.Values[dayKey]),
			lead("no-mortality", twin, ""), lead("no-caution", fullBardo, noCaution), lead("neither", twin, noCaution))
	}
	return t.markdown()
}
