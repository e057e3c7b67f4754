// Package report decides what a result says and shows. Each kind of result has one
// function that makes its document, whether for a page or a terminal, so the two cannot
// disagree. It needs neither the tape nor the model that made the result.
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
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/record"
)

// Folder is a results folder whose final files are written.
type Folder struct {
	results.Result
	// Ablations is the folder of another experiment that a thesis was read beside, if any.
	Ablations *experiment.Ablations
}

// Detail is how much a document holds.
type Detail int

const (
	// Summary is for a terminal. It reads no file, draws nothing, and never fails.
	Summary Detail = iota
	// Page adds the figures, the longer tables, and how to reproduce the result.
	Page
	// Brief is the first section of a Summary, which fits a screen.
	Brief
)

// draft is a document under way.
type draft struct {
	Folder
	*document.Document
	onPage, brief bool
	design        thesis.Design
	// disturbed is the Monte Carlo test that it shows, if any.
	disturbed *montecarlo.Result
	// err is that of a file which could not be read.
	err error
}

// FolderOf is the folder that a conclusion was drawn from.
func FolderOf(c *experiment.Conclusion) Folder { return Folder{*c.Result, c.Ablations} }

// Of makes the document for a conclusion of any kind.
func Of(c *experiment.Conclusion, detail Detail) (*document.Document, error) {
	t := &teller{folder: FolderOf(c), detail: detail}
	c.Tell(t)
	return t.told, t.err
}

// Headline is the sentences with which a conclusion's documents open.
func Headline(c *experiment.Conclusion) (headline string) {
	// Only a page reads files, and so only a page can fail.
	d, _ := Of(c, Brief)
	for _, b := range d.Sections[0].Blocks {
		if b.Lead+b.Text == "" {
			break
		}
		headline = joined(" ", headline, b.Lead+b.Text)
	}
	return headline
}

type teller struct {
	folder Folder
	detail Detail
	told   *document.Document
	err    error
}

func (t *teller) keep(d *document.Document, err error) { t.told, t.err = d, err }
func (t *teller) Run(r *results.RunReport)             { t.keep(Run(t.folder, r, t.detail)) }
func (t *teller) Thesis(r *results.ThesisReport)       { t.keep(Thesis(t.folder, r, t.detail)) }
func (t *teller) Ablation(r *results.AblationReport)   { t.keep(Ablation(t.folder, r, t.detail)) }
func (t *teller) Comparison(r *results.CompareReport)  { t.keep(Comparison(t.folder, r, t.detail)) }
func (t *teller) Sweep(r *results.SweepReport)         { t.keep(Sweep(t.folder, r, t.detail)) }
func (t *teller) Search(r *results.SearchReport)       { t.keep(Search(t.folder, r, t.detail)) }

func (f Folder) begin(heading results.Heading, detail Detail, kind, question string) *draft {
	config, day := f.Manifest.Config, time.UnixMilli(heading.GeneratedAt).UTC().Format("2 January 2006")
	size := count(f.Manifest.Layout().Runs(), "run")
	if !varies(f.Manifest, "durationDays") {
		size += " of " + length(config.DurationDays)
	}
	// This spares working out the name again, which is a tenth of a small page's time.
	named := f.Manifest
	named.Config.ExperimentID = heading.ExperimentID
	return &draft{
		Folder: f, onPage: detail == Page, brief: detail == Brief, design: named.Design(),
		Document: &document.Document{Title: cmp.Or(config.Name, question), Byline: strings.Join([]string{kind, heading.ExperimentID, size, day}, " · ")},
	}
}

func (d *draft) finish() (*document.Document, error) {
	if d.onPage {
		d.provenance()
		d.define()
	} else if d.brief {
		d.Sections = d.Sections[:1]
	}
	return d.Document, d.err
}

// untitled begins a document that only a terminal shows, with its first sentence.
func untitled(format string, args ...any) (*document.Document, *document.Section) {
	d := &document.Document{}
	s := d.Section("")
	s.Lead(fmt.Sprintf(format, args...))
	return d, s
}

func varies(m results.Manifest, key string) bool {
	return slices.Contains(m.Sweep.Keys(), key) || m.Search != nil && slices.ContainsFunc(m.Search.Across, func(a thesis.Axis) bool { return a.Key == key })
}

// answer says in words what was found, and then how surely and about what.
type answer struct {
	findings, details []string
	reach             string
	// next is what to run instead, if this result could not answer its question.
	next string
	// earnings are those of the arms, for the table that follows.
	earnings []thesis.Earnings
}

// open begins with the answer. A page goes on with a picture of it, and the reasons for doubt.
func (d *draft) open(a answer, warnings []string, picture func(*document.Section)) *document.Section {
	s := d.Section("")
	s.Lead(a.findings...)
	for _, detail := range a.details {
		s.Say("%s", detail)
	}
	// On a phone the picture pushes the warnings off the first screen.
	if d.onPage && len(warnings) > 1 {
		a.reach += fmt.Sprintf(" Read it with the %d warnings below.", len(warnings))
	} else if d.onPage && len(warnings) == 1 {
		a.reach += " Read it with the warning below."
	}
	if s.Say("%s", a.reach); a.next != "" {
		s.Say("%s", a.next)
	}
	if d.onPage {
		picture(s)
	}
	if a.earnings != nil {
		d.earnings(s, a.earnings)
	}
	s.Warn(warnings)
	d.consulted(s)
	if description := d.Manifest.Config.Description; d.onPage && description != "" {
		s.Say("Its author's description: %s", description)
	}
	return s
}

// consulted says what a language model was asked, and what came of it.
func (d *draft) consulted(s *document.Section) {
	var all *record.Consultation
	for i := range d.Runs {
		if own := d.Runs[i].LanguageModel; own != nil {
			all = cmp.Or(all, new(record.Consultation))
			all.Add(own)
		}
	}
	if all != nil {
		calls := all.Total()
		s.Say("%s", english.Sprintf("A language model answered %s for %.2f USDC, and %d of its replies were usable. Of the rules that it dreamt, %d were accepted and %d reached a playbook.",
			count(calls.Made, "call"), calls.CostUsdc, calls.Usable, all.RulesAccepted, all.RulesPromoted))
	}
}
