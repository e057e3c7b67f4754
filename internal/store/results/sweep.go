package results

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/scenarios"
)

// Sweep is what a sweep's manifest has beyond its Config, around which the cells lie.
type Sweep struct {
	scenarios.Space
	// Cells follow from the space and the seed, and let a report be made without the tape.
	Cells []thesis.Cell `json:"cells"`
}

func sweepOf(plan *scenarios.Plan) *Sweep {
	if plan.Space() == nil {
		return nil
	}
	return &Sweep{*plan.Space(), plan.Layout().Cells}
}

// whole reports whether a manifest's sweep, if it has one, has a value of each key in each cell.
func (s *Sweep) whole() bool {
	return s == nil || len(s.Cells) > 0 && !slices.ContainsFunc(s.Cells, func(cell thesis.Cell) bool {
		return !slices.EqualFunc(s.Axes, cell.Values, func(axis thesis.Axis, value string) bool {
			return axis.Range != nil || slices.Contains(axis.Values, value)
		})
	})
}

// Keys lists those that are varied, and nothing for a nil sweep.
func (s *Sweep) Keys() (keys []string) {
	if s != nil {
		for _, axis := range s.Axes {
			keys = append(keys, axis.Key)
		}
	}
	return keys
}

// facts are what makes two sweeps the same, in words for an error. The first
// says how many the others are.
func (s *Sweep) facts() (facts [][2]string) {
	for _, axis := range s.Axes {
		values := fmt.Sprintf("%q", axis.Values)
		if r := axis.Range; r != nil {
			if values = fmt.Sprintf("%g..%g", r.Low, r.High); r.Log {
				values += ":log"
			}
		}
		facts = append(facts, [2]string{axis.Key, values})
	}
	return slices.Concat([][2]string{
		{"what is varied", strings.Join(s.Keys(), ", ")},
		{"the size of the sample", fmt.Sprint(s.Samples)},
		{"what is fixed in every cell", fmt.Sprint(s.Fixed)},
	}, facts)
}

// facts are nil unless the plan is a sweep or a search.
func (m Manifest) facts() [][2]string {
	if m.Sweep != nil {
		return m.Sweep.facts()
	}
	return searchFacts(m.Search)
}

func firstDifference(facts, others [][2]string) []schema.Difference {
	for i, fact := range facts[:min(len(facts), len(others))] {
		if other := others[i]; fact != other {
			return []schema.Difference{{Path: fact[0], A: fmt.Sprintf("%.200s", fact[1]), B: fmt.Sprintf("%.200s", other[1])}}
		}
	}
	return nil
}

// SweepReport is the report of a sweep.
type SweepReport struct {
	Heading
	thesis.Sweep
}

// SweepDesign says how to analyse a sweep's folder.
func (m Manifest) SweepDesign() thesis.SweepDesign {
	return thesis.SweepDesign{Design: m.Design(), Axes: m.Sweep.Axes, Sampled: m.Sweep.Samples > 0, Arms: m.Arms, Cells: m.Sweep.Cells}
}

// BestFile has a sweep's Leader as a configuration.
const BestFile = "best.yaml"

// Leader is the cell and arm of the best trial. The Sharpe ratio cannot rank
// losers, so where it is not above 0 they are those of the highest mean profit.
func (s SweepReport) Leader() (cell, arm int) {
	name, most := s.Best.Arm, math.Inf(-1)
	if sharpe := s.Best.Sharpe; sharpe != nil && *sharpe > 0 {
		cell = *s.Best.Cell
	} else {
		for _, c := range s.Cells {
			for _, a := range c.Arms {
				if made := a.Metrics[thesis.CumulativePnl].Mean; made != nil && *made > most {
					cell, name, most = c.Cell, a.Arm, *made
				}
			}
		}
	}
	arm, _ = name.Index()
	return cell, arm
}

func (s SweepReport) writeBest(r *Result) error {
	cell, arm := s.Leader()
	config, err := r.Manifest.Sweep.Cell(r.Manifest.Config, s.Cells[cell].Values)
	if err != nil {
		return err
	}
	return writeConfig(r, BestFile, config.AsArm(arm))
}

func writeConfig(r *Result, name string, config scenarios.Config) error {
	return writeAtomically(filepath.Join(r.Dir, name), synced, func(w io.Writer) error {
		_, err := io.WriteString(w, "# These settings were chosen on this seed and tape. To test them, change one or the other.\n\n"+config.YAML())
		return err
	})
}
