// Package report decides what a report says and shows. It reads a results folder,
// and needs neither the tape nor the model that filled it.
//
// A figure that the runs leave without data gives way to a sentence that says why.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
	"github.com/bardo-sim/bardo/record"
)

// Folder is a results folder whose final files are written.
type Folder struct {
	Dir      string
	Manifest results.Manifest
	// Runs is empty for a sweep, which may have more than memory holds.
	Runs []record.Run
	// Ablations is the folder of another experiment that a thesis was read beside, if any.
	Ablations *Beside
}

// Beside is an ablation that helps to explain a thesis.
type Beside struct {
	Manifest results.Manifest
	Digest   string
	Findings thesis.Ablations
}

// draft is a document under way.
type draft struct {
	Folder
	*document.Document
	heading results.Heading
	design  thesis.Design
	// disturbed is the Monte Carlo test that it shows, if any.
	disturbed *montecarlo.Result
}

// Of makes the document for any kind of findings about the folder.
func (f Folder) Of(findings results.Report) (*document.Document, error) {
	var d *draft
	var err error
	switch r := findings.(type) {
	case *results.ThesisReport:
		d = f.begin(r.Heading, "Do mortal Golems beat immortal ones?", "Thesis")
		err = d.thesis(&r.Study)
	case *results.AblationReport:
		d = f.begin(r.Heading, "What is each mechanism worth?", "Ablation")
		err = d.ablation(r.Ablations)
	case *results.CompareReport:
		d = f.begin(r.Heading, "How do these arms compare?", "Comparison")
		err = d.comparison(r.Matched)
	case *results.RunReport:
		d = f.begin(r.Heading, "How did this population do?", "Run")
		err = d.single(r.Warnings)
	case *results.SweepReport:
		d = f.begin(r.Heading, "Which settings matter?", "Sweep")
		d.sweep(&r.Sweep)
	default:
		return nil, fmt.Errorf("there is no report for the results of 'bardo %s'", f.Manifest.Command)
	}
	d.provenance()
	return d.Document, err
}

func (f Folder) begin(heading results.Heading, question, kind string) *draft {
	config, day := f.Manifest.Config, time.UnixMilli(heading.GeneratedAt).UTC().Format("2 January 2006")
	size := summary.Count(f.Manifest.Layout().Runs(), "run")
	if !varies(f.Manifest, "durationDays") {
		size += " of " + summary.Length(config.DurationDays)
	}
	byline := strings.Join([]string{kind, heading.ExperimentID, size, day}, " · ")
	return &draft{Folder: f, Document: &document.Document{Title: cmp.Or(config.Name, question), Byline: byline}, heading: heading, design: f.Manifest.Design()}
}

func varies(m results.Manifest, key string) bool {
	return m.Sweep != nil && slices.ContainsFunc(m.Sweep.Axes, func(a thesis.Axis) bool { return a.Key == key })
}

// answer opens the report with what was found, a picture of it, and the reasons for doubt.
func (d *draft) answer(a summary.Answer, warnings []string, picture func(*document.Section)) {
	s := d.Section("")
	s.Lead(a.Findings...)
	// On a phone the picture pushes the warnings off the first screen.
	if len(warnings) > 1 {
		a.Reach += fmt.Sprintf(" Read it with the %d warnings below.", len(warnings))
	} else if len(warnings) == 1 {
		a.Reach += " Read it with the warning below."
	}
	s.Say("%s", a.Reach)
	picture(s)
	s.Warn(warnings)
	var consulted *record.Consultation
	for i := range d.Runs {
		if own := d.Runs[i].LanguageModel; own != nil {
			consulted = cmp.Or(consulted, new(record.Consultation))
			consulted.Add(own)
		}
	}
	if consulted != nil {
		s.Say("%s", summary.Consulted(consulted))
	}
	if description := d.Manifest.Config.Description; description != "" {
		s.Say("Its author's description: %s", description)
	}
}

// runsOf lists an arm's runs in plan order.
func (d *draft) runsOf(name record.Arm) []record.Run {
	return slices.DeleteFunc(slices.Clone(d.Runs), func(run record.Run) bool { return run.Arm != name })
}
