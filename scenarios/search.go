package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

const (
	usualTraining, usualHoldout = 8, 34
	// Unless told, a search first trains on one in so many of a tape's windows.
	trainingDivisor = 3
)

// search is what a plan has beyond a sweep of its conditions, when it tunes.
type search struct {
	thesis.SearchDesign
	// winners has those of each arm of each cell, once ChooseFrom has been called.
	winners [][]func() ([]int, error)
}

// Tune plans a search, from Config.Search or from an earlier plan's Search. Its held-out
// runs depend on its training runs: Run sees to that, and Stream and Recipe need ChooseFrom.
func Tune(config Config, tape *market.Tape, d thesis.SearchDesign) (*Plan, error) {
	switch {
	case config.LanguageModel.used():
		return nil, config.refuse("languageModel", "a search cannot have a language model, since nobody could count its calls first")
	case len(d.Arms) == 0 || d.Trials < 1 || d.Trials > maxCells:
		return nil, fmt.Errorf("a search needs an arm, and 2 to %d trials", maxCells)
	case min(d.Repetitions, d.Holdout, d.Folds) < 0 || max(d.Repetitions, d.Holdout, d.Folds) > MaxRuns:
		return nil, fmt.Errorf("--repetitions, --holdout and --folds must be from 1 to %d", MaxRuns)
	}
	conditions := conditionsOf(&d)
	// The first plan finds what markets there are, and the second warns of those that are used.
	config.Repetitions, config.search = 1, nil
	p, err := Sweep(config, tape, conditions)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(divideMarkets(&d, p), drawTrials(&d, p.config)); err != nil {
		return nil, err
	}
	if runs := float64(d.Markets()) * float64(len(p.sweep.cells)*(1+d.Trials)*len(d.Arms)); runs > MaxRuns {
		return nil, fmt.Errorf("the search has up to %.0f runs, and the limit is %d; lower --trials or --repetitions", runs, MaxRuns)
	}
	config.Repetitions = d.Markets()
	if p, err = Sweep(config, tape, conditions); err != nil {
		return nil, err
	}
	p.search, p.arms = &search{SearchDesign: d}, nil
	for _, name := range d.Arms {
		index, _ := name.Index()
		p.arms = append(p.arms, config.factorialArm(index))
	}
	if config.request != nil {
		p.sweep.warnings = append(p.sweep.warnings, unusedSweepBlock)
	}
	p.describeCells()
	p.sweep.size.scale(p.search.Runs())
	return p, p.checkTrials(tape)
}

// conditionsOf is the grid of a search's cells.
func conditionsOf(d *thesis.SearchDesign) Space {
	s := Space{Axes: d.Across, Fixed: d.Fixed, Arms: []int{FullBardo}}
	if len(d.Across) == 0 {
		s.Fixed = []string{"budgetPerGroupUsdc"}
	}
	return s
}

// divideMarkets settles the counts that were left open. On a tape the folds walk on to its end.
func divideMarkets(d *thesis.SearchDesign, p *Plan) error {
	windows := MaxRuns
	for cell := range p.sweep.cells {
		own := p.cell(cell)
		if own.tape != nil && own.config.bootstraps() {
			return errors.New("a search walks forward along a tape, and markets: bootstrap would mix later days into earlier ones; use markets: auto")
		}
		windows = min(windows, own.windows)
	}
	if windows == 0 {
		d.Repetitions, d.Holdout, d.Folds = cmp.Or(d.Repetitions, usualTraining), cmp.Or(d.Holdout, usualHoldout), cmp.Or(d.Folds, 1)
		return nil
	}
	d.Repetitions = cmp.Or(d.Repetitions, max(1, min(usualTraining, windows/trainingDivisor)))
	later := windows - d.Repetitions
	d.Holdout = cmp.Or(d.Holdout, max(1, later/cmp.Or(d.Folds, windows)))
	if d.Folds = cmp.Or(d.Folds, max(1, later/d.Holdout)); d.Markets() > windows {
		return fmt.Errorf("the search needs %d windows, %d to tune on first and %d to test on, and %s has %d of %g days. Shorten --duration, or lower --repetitions, --holdout or --folds",
			d.Markets(), d.Repetitions, d.Folds*d.Holdout, p.config.Tape, windows, p.config.DurationDays)
	}
	return nil
}

// drawTrials takes the whole grid if the trials suffice for it, and otherwise a Latin hypercube.
// That follows the usual settings, if the space holds them. Every arm tries the same values, so that no arm is luckier in its draws.
func drawTrials(d *thesis.SearchDesign, c Config) error {
	space, grid, holdsUsual := Space{Axes: d.Axes}, 1, true
	var usual []string
	for _, axis := range d.Axes {
		key, _ := schema.Find(&c, axis.Key)
		x, _ := strconv.ParseFloat(key.Value, 64)
		usual, grid = append(usual, key.Value), min(grid*len(axis.Values), d.Trials+1)
		holdsUsual = holdsUsual && (slices.Contains(axis.Values, key.Value) || axis.Range != nil && axis.Range.Low <= x && x <= axis.Range.High)
	}
	if d.Values = [][]string{usual}; grid >= 1 && grid <= d.Trials {
		all, _ := space.values(c)
		d.Values = append(d.Values, all...)
	} else {
		if holdsUsual {
			d.Values = append(d.Values, usual)
		}
		space.Samples = 1 + d.Trials - len(d.Values)
		d.Values = append(d.Values, space.sample(c)...)
	}
	if d.Trials = len(d.Values) - 1; d.Trials < 2 {
		return errors.New("there is one trial, and so nothing to choose: give a key more than one value, and --trials 2 or more")
	}
	return nil
}

// describeCells completes the design.
func (p *Plan) describeCells() {
	d := &p.search.SearchDesign
	d.Cells = nil
	for i, cell := range p.sweep.cells {
		c := p.cell(i).config
		cell.Values = append([]string{}, cell.Values...)
		own := thesis.SearchCell{Cell: cell, Seats: c.seats()}
		for _, name := range d.Arms {
			index, _ := name.Index()
			if m := armMechanisms(c.MortalConfig, index); m.EconomicMortality || m.EpistemicMortality || m.StochasticMortality {
				own.Mortal = append(own.Mortal, name)
			}
		}
		d.Cells = append(d.Cells, own)
	}
}

func (p *Plan) checkTrials(tape *market.Tape) error {
	d := &p.search.SearchDesign
	idle := 0
	for arm, name := range d.Arms {
		chooses := false
		for cell := range d.Cells {
			chooses = chooses || len(d.Settings(cell, arm, 0)) > 0
			for trial := 1; trial <= d.Trials; trial++ {
				c, err := p.cell(cell).config.inTrial(d, cell, arm, trial)
				if err = cmp.Or(err, c.validate()); err == nil && tape != nil {
					err = c.suits(tape)
				}
				if err != nil {
					return fmt.Errorf("trial %d of arm %s: %w", trial, name, err)
				}
			}
		}
		if !chooses {
			idle++
			p.sweep.warnings = append(p.sweep.warnings, fmt.Sprintf("Arm %s has no use for any key of the space, so it is not tuned, and a contest with it is not even.", name))
		}
	}
	if idle == len(d.Arms) {
		return errors.New("the space is empty for every arm: an immortal has no clocks and only the first phase, and --across holds its keys still")
	}
	return nil
}

// inTrial gives the configuration of a search's cell one arm's settings and mechanisms.
func (c Config) inTrial(d *thesis.SearchDesign, cell, arm, trial int) (Config, error) {
	var layers []schema.Layer
	for _, s := range d.Settings(cell, arm, trial) {
		if trial > 0 {
			layers = append(layers, schema.Setting("the search", s.Key, s.Value))
		}
	}
	_, err := schema.Apply(&c, layers...)
	index, _ := d.Arms[arm].Index()
	return c.AsArm(index), err
}

// Trial is the configuration that one arm has in a trial of a search around this resolved one. Arm is a place in its Arms.
func (c Config) Trial(d *thesis.SearchDesign, cell, arm, trial int) (Config, error) {
	conditions := conditionsOf(d)
	cells, err := conditions.values(c)
	if err == nil {
		c, err = conditions.Cell(c, cells[cell])
	}
	if err != nil {
		return c, err
	}
	return c.inTrial(d, cell, arm, trial)
}

// Search returns the completed design of a plan from Tune, and nil for any other.
func (p *Plan) Search() *thesis.SearchDesign {
	if p.search == nil {
		return nil
	}
	return &p.search.SearchDesign
}

// ChooseFrom tells a search where its training runs are, or will be by the time that a held-out run begins.
// Any other plan ignores it.
func (p *Plan) ChooseFrom(read thesis.RunAt) {
	s := p.search
	if s == nil {
		return
	}
	s.winners = make([][]func() ([]int, error), len(s.Cells))
	for cell := range s.Cells {
		for arm := range s.Arms {
			s.winners[cell] = append(s.winners[cell], sync.OnceValues(func() ([]int, error) { return s.Winners(read, cell, arm) }))
		}
	}
}

// variant gives a run its Golems, on the configuration of its cell.
func (s *search) variant(c Config, position int) (*Variant, error) {
	slot := s.At(position)
	if slot.HeldOut && slot.Trial > 0 {
		if s.winners == nil {
			return nil, errors.New("a held-out run needs the training runs; call ChooseFrom first")
		}
		winners, err := s.winners[slot.Cell][slot.Arm]()
		if err != nil {
			return nil, err
		}
		slot.Trial = winners[s.Fold(slot.Market)]
	}
	c, err := c.inTrial(&s.SearchDesign, slot.Cell, slot.Arm, slot.Trial)
	return new(c.Variant(s.Arms[slot.Arm])), err
}
