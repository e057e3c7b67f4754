package experiment

import (
	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
)

// Overfitting says whether a result's best arm is luck. The fields of the chosen ranking stand at the top.
type Overfitting struct {
	results.Heading
	Scope thesis.Scope `json:"scope"`
	thesis.Overfitting
	PBOByMetric    []thesis.Overfitting `json:"pboByMetric"`
	DSR            []thesis.Deflation   `json:"dsr"`
	DSRSignificant bool                 `json:"dsrSignificant"`
	GTScores       []thesis.GTScore     `json:"gtScores"`

	Selection thesis.Selection `json:"-"`
}

// PBO cuts a result's days into partitions, and ranks its arms on each half of them.
func (x Runner) PBO(dir string, partitions int, by analysis.Ranking) (*Overfitting, error) {
	r, err := x.Read(dir)
	if err != nil {
		return nil, err
	}
	kind, err := kindOf(r)
	if err != nil {
		return nil, err
	}
	if r.Manifest.Search != nil {
		return nil, fault.Inputf("%s holds a search, which tests its choices on held-out markets instead. Its report says how much of each survived, and has their DSR", r.Dir)
	}
	if layout := r.Manifest.Layout(); kind.overfitting == nil || layout.Runs() == layout.Repetitions {
		return nil, fault.Inputf("%s holds one arm, and PBO is about choosing among two or more", r.Dir)
	}
	s, warnings, err := kind.overfitting(r, partitions, by)
	x.Warn(warnings...)
	return &Overfitting{r.Heading(), r.Manifest.Scope, s.PBO, s.PBOByMetric, s.DSR, s.DSRSignificant, s.GTScores, s}, err
}

func amongArms(r *results.Result, partitions int, by analysis.Ranking) (thesis.Selection, []string, error) {
	return thesis.Select(r.Runs, r.Manifest.Scope, r.Manifest.Arms, 0, partitions, by), nil, nil
}
