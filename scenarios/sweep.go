package scenarios

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

// keptPlans is how many cells keep their plan. Thousands would fill memory, so
// that of a later cell is made each time that it is needed.
const keptPlans = 500

// sweep is what a plan has beyond its configuration when it has many cells.
type sweep struct {
	space Space
	cells []thesis.Cell
	plans []*Plan
	// markets has the tape of each cell that is the first on its markets.
	markets  map[int]cutTape
	warnings []string
	size     Size
}

type cutTape struct {
	tape    *market.Tape
	windows int
}

// Sweep plans the runs of each cell of a space around the configuration. A cell's
// runs are those that the thesis has for the same arms on the cell's configuration,
// so all the cells of a repetition share their luck.
func Sweep(config Config, tape *market.Tape, space Space) (*Plan, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	if len(space.Arms) == 0 || slices.Min(space.Arms) < Baseline || slices.Max(space.Arms) > FullBardo {
		return nil, errors.New("a sweep needs arms from 0 to 7")
	}
	all, err := space.values(config)
	if err != nil {
		return nil, err
	}
	if err := checkRuns(config.Repetitions, len(all)*len(space.Arms)); err != nil {
		return nil, err
	}
	config.request = nil
	s := &sweep{space: space, markets: map[int]cutTape{}}
	p := &Plan{config: config.Resolved(), arms: s.arms(config), sweep: s}
	if config.Synthetic() && !space.varies("tape") {
		s.warnings = []string{syntheticWarning(p.config)}
	} else if config.Synthetic() {
		s.warnings = []string{"The markets are generated, and are no real pool's history."}
	}
	firsts, warned := map[[sha256.Size]byte]int{}, map[string]bool{}
	for index, values := range all {
		if err := s.add(p.config, tape, values, firsts, warned); err != nil && len(values) == 0 {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", s.describe(index, values), err)
		}
	}
	if space.varies("seed") || space.varies("agentSeed") {
		s.warnings = append(s.warnings, "Cells with different seeds do not share their luck. For more draws of one cell, use --repetitions.")
	}
	return p, nil
}

// add checks the next cell. Firsts finds the first cell on each kind of market.
func (s *sweep) add(base Config, tape *market.Tape, values []string, firsts map[[sha256.Size]byte]int, warned map[string]bool) error {
	c, err := s.space.Cell(base, values)
	if err != nil {
		return err
	}
	index, key := len(s.cells), c.marketKey()
	first, shared := firsts[key]
	cell, warnings := &Plan{}, c.Warnings()
	if !shared {
		if cell, err = (&Plan{arms: s.arms(c)}).on(c, tape); err != nil {
			return err
		}
		first, firsts[key], s.markets[index] = index, index, cutTape{cell.tape, cell.windows}
		warnings = slices.DeleteFunc(cell.Warnings(), func(w string) bool { return c.Synthetic() && w == syntheticWarning(cell.config) })
	} else {
		if err = c.validate(); err == nil && tape != nil {
			err = c.suits(tape)
		}
		cell = s.plan(c, first)
	}
	const mostWarnings = 10
	for _, warning := range warnings {
		if !warned[warning] && len(warned) < mostWarnings {
			if warned[warning] = true; len(values) > 0 && (index > 0 || slices.Contains(c.Warnings(), warning)) {
				warning = fmt.Sprintf("In %s: %s", s.describe(index, values), warning)
			}
			s.warnings = append(s.warnings, warning)
		}
	}
	if index < keptPlans {
		s.plans = append(s.plans, s.plan(c, first))
	}
	s.size.add(cell, !shared)
	s.cells = append(s.cells, thesis.Cell{Values: values, Market: first, GolemTicks: int64(c.seats()) * int64(cell.ticks), Design: cell.Design()})
	return err
}

func (s *sweep) describe(index int, values []string) string {
	const mostKeys = 4
	var settings []string
	for i, value := range values[:min(len(values), mostKeys)] {
		settings = append(settings, fmt.Sprintf("%s=%.40s", s.space.Axes[i].Key, value))
	}
	if len(values) > mostKeys {
		settings = append(settings, "…")
	}
	return fmt.Sprintf("cell %d (%s)", index, strings.Join(settings, ", "))
}

// Cell gives a resolved configuration one cell's values.
func (s Space) Cell(base Config, values []string) (Config, error) {
	c := base
	c.origins = nil
	if !slices.Contains(s.Fixed, "budgetPerGroupUsdc") {
		c.BudgetPerGroupUsdc = nil
	}
	var fixed, varied []schema.Layer
	for i, axis := range s.Axes {
		varied = append(varied, schema.Setting("the sweep", axis.Key, values[i]))
		if axis.Key != "tape" {
			continue
		}
		c.Tape = values[i]
		if err := c.validateTape(); err != nil {
			return c, err
		}
		preset, _ := market.Preset(c.presetName())
		c.Market = &preset
		for _, path := range s.Fixed {
			key, _ := schema.Find(&base, path)
			fixed = append(fixed, schema.Setting("the sweep", path, key.Value))
		}
	}
	// On a tape file, the keys of a planted edge lie over the default market's.
	usual := *DefaultConfig().Resolved().Market
	if c.Market == nil {
		c.Market = new(usual)
	}
	_, err := schema.Apply(&c, append(fixed, varied...)...)
	if !c.Synthetic() && c.Market != nil && *c.Market == usual {
		c.Market = nil
	}
	return c, err
}

// marketKey is the same for configurations that differ only in what no market depends on.
func (c Config) marketKey() [sha256.Size]byte {
	c = c.with(Variant{})
	c.ExperimentID, c.Name, c.Description, c.MeasurementIntervalTicks, c.Alpha, c.MinimumEffectSize = "", "", "", 0, 0, 0
	text, _ := json.Marshal(c)
	return sha256.Sum256(text)
}

func (s *sweep) arms(c Config) (arms []Variant) {
	for _, index := range s.space.Arms {
		arms = append(arms, c.factorialArm(index))
	}
	return arms
}

func (s *sweep) plan(c Config, marketCell int) *Plan {
	cut := s.markets[marketCell]
	return &Plan{config: c.Resolved(), arms: s.arms(c), ticks: market.Days(c.DurationDays), tape: cut.tape, windows: cut.windows, marketCell: marketCell}
}

// cell returns the plan of one cell, or the plan itself if it is no sweep.
func (p *Plan) cell(index int) *Plan {
	if p.sweep == nil {
		return p
	}
	if index < len(p.sweep.plans) {
		return p.sweep.plans[index]
	}
	cell := p.sweep.cells[index]
	// Sweep has seen that the values apply.
	c, _ := p.sweep.space.Cell(p.config, cell.Values)
	return p.sweep.plan(c, cell.Market)
}

// Space returns what Sweep was given, or nil for any other plan.
func (p *Plan) Space() *Space {
	if p.sweep == nil || p.search != nil {
		return nil
	}
	return &p.sweep.space
}
