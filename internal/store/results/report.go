package results

import (
	"time"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// Report is what goes in report.json: any struct that embeds a Heading.
type Report interface {
	heading() *Heading
	// writeTables writes any files that go with report.json.
	writeTables(*Result) error
}

// Heading begins every report.
type Heading struct {
	Digest       string `json:"digest"`
	ExperimentID string `json:"experimentId"`
	// GeneratedAt is in milliseconds since 1970.
	GeneratedAt int64 `json:"generatedAt"`
	// Folder is where the results were when the report was made, as the command named it.
	// Headline is the sentences with which the summary opens. The first release had neither.
	Folder   string `json:"folder"`
	Headline string `json:"headline,omitempty"`
}

func (h *Heading) heading() *Heading { return h }

func (Heading) writeTables(*Result) error { return nil }

// HeadingOf points to a report's heading.
func HeadingOf(report Report) *Heading { return report.heading() }

// Heading returns the heading of a report on the folder's runs. A result that
// was already complete keeps its time, and so its report keeps its bytes.
func (r *Result) Heading() Heading {
	m := r.Manifest
	h := Heading{Digest: r.Digest, ExperimentID: m.ExperimentID(), GeneratedAt: time.Now().UnixMilli(), Folder: r.Dir}
	if m.CompletedAt != nil {
		h.GeneratedAt = *m.CompletedAt
	}
	return h
}

// Design says how to analyse the folder's runs.
func (m Manifest) Design() thesis.Design {
	return thesis.Design{
		ExperimentID: m.ExperimentID(), Scope: m.Scope, Alpha: m.Config.Alpha, MinimumEffectSize: m.Config.MinimumEffectSize,
		DurationDays: m.Config.DurationDays, Looks: len(m.looks()), OwnMind: m.Config.Mind != nil,
	}
}

// ThesisReport is the report of the 2×2×2 experiment.
type ThesisReport struct {
	Heading
	thesis.Study
}

// AblationReport is the report of switching mechanisms off.
type AblationReport struct {
	Heading
	thesis.Ablations
}

// CompareReport is the report of a user's own arms.
type CompareReport struct {
	Heading
	thesis.Matched
}

// RunReport is the report of one arm.
type RunReport struct {
	Heading
	Scope    thesis.Scope `json:"scope"`
	Runs     []record.Run `json:"runs"`
	Warnings []string     `json:"warnings"`
}
