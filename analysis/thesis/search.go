package thesis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// fewestGenerations is what a mortal's seat must hold in a run, on average, for its trial to be chosen
// or a verdict to go without a warning.
const fewestGenerations = 2

// ErrUndying means that a mortal arm has no trial that it may choose.
var ErrUndying = errors.New("a tuned mortal must still die")

// SearchDesign is a search in which each arm chooses its own settings, and is then tested on other markets.
//
// The markets are in a row. A fold chooses on all those before its own, and is tested on its
// own Holdout. The first fold's come after the first Repetitions, and the next fold's after them.
type SearchDesign struct {
	// Axes are the keys to choose. Across are a grid of conditions, and each of its cells has a search of its own.
	Axes   []Axis       `json:"axes"`
	Across []Axis       `json:"across"`
	Arms   []record.Arm `json:"arms"`
	// Trials is the number of settings that each arm tries.
	Trials      int `json:"trials"`
	Repetitions int `json:"repetitions"`
	Holdout     int `json:"holdout"`
	Folds       int `json:"folds"`
	// Fixed lists the keys that would follow one of Across, had they not been set.
	Fixed []string `json:"fixed"`

	// The rest follows from the above and the configuration.
	Cells []SearchCell `json:"cells"`
	// Values has a row for each trial, with a value for each of Axes. Trials count from 1, and row 0 is the usual settings.
	Values [][]string `json:"values"`
}

// SearchCell is one set of conditions.
type SearchCell struct {
	Cell
	Seats int `json:"seats"`
	// Mortal lists the arms that can die there.
	Mortal []record.Arm `json:"mortal"`
}

// Slot is a run of a search. Arm is a place in Arms.
type Slot struct {
	Market, Cell, Arm int
	// Trial is 0 for the usual settings. When HeldOut, 1 is the winner of the market's fold.
	Trial   int
	HeldOut bool
}

// Markets counts them all.
func (d *SearchDesign) Markets() int { return d.Repetitions + d.Folds*d.Holdout }

// Fold is the one that a market is held out for.
func (d *SearchDesign) Fold(market int) int { return (market - d.Repetitions) / d.Holdout }

// seenBy counts the markets on which a fold chooses.
func (d *SearchDesign) seenBy(fold int) int { return d.Repetitions + fold*d.Holdout }

// TrainingRuns come first in plan order. The others depend on them.
func (d *SearchDesign) TrainingRuns() int {
	return d.seenBy(d.Folds-1) * len(d.Cells) * (1 + d.Trials) * len(d.Arms)
}

// Runs counts them all.
func (d *SearchDesign) Runs() int {
	return d.TrainingRuns() + d.Folds*d.Holdout*len(d.Cells)*2*len(d.Arms)
}

// stage gives the first position and market of the training or the held-out runs, and the settings that an arm has in them.
func (d *SearchDesign) stage(heldOut bool) (position, market, settings int) {
	if heldOut {
		return d.TrainingRuns(), d.Repetitions, 2
	}
	return 0, 0, 1 + d.Trials
}

// At finds the run at a position of plan order, which goes by market, cell, trial and arm.
func (d *SearchDesign) At(position int) Slot {
	heldOut := position >= d.TrainingRuns()
	first, market, settings := d.stage(heldOut)
	trial := (position - first) / len(d.Arms)
	cell := trial / settings
	return Slot{market + cell/len(d.Cells), cell % len(d.Cells), (position - first) % len(d.Arms), trial % settings, heldOut}
}

// Position is the inverse of At.
func (d *SearchDesign) Position(s Slot) int {
	first, market, settings := d.stage(s.HeldOut)
	return first + (((s.Market-market)*len(d.Cells)+s.Cell)*settings+s.Trial)*len(d.Arms) + s.Arm
}

// Setting is a key's value in a trial, beside its usual one. Both are as --set would take them.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Usual string `json:"usual"`
}

// Settings are a trial's values for the keys that an arm may choose in a cell.
// An immortal has no clocks and no heir, and is always in the first phase.
func (d *SearchDesign) Settings(cell, arm, trial int) []Setting {
	settings := []Setting{}
	for i, axis := range d.Axes {
		key := axis.Key
		held := slices.ContainsFunc(d.Across, func(a Axis) bool { return a.Key == key })
		mortalOnly := strings.HasPrefix(key, "model.clocks") || key == "model.memory.inheritance" ||
			strings.HasPrefix(key, "model.phases.") && !strings.HasPrefix(key, "model.phases.thriving")
		if !held && (!mortalOnly || d.mortal(cell, arm)) {
			settings = append(settings, Setting{key, d.Values[trial][i], d.Values[0][i]})
		}
	}
	return settings
}

func (d *SearchDesign) mortal(cell, arm int) bool {
	return slices.Contains(d.Cells[cell].Mortal, d.Arms[arm])
}

// RunAt reads the run at a position of plan order.
type RunAt func(position int) (record.Run, error)

// runs reads those of a slot on some markets, from its own.
func (d *SearchDesign) runs(read RunAt, s Slot, markets int) (runs []record.Run, _ error) {
	for range markets {
		run, err := read(d.Position(s))
		if err != nil {
			return nil, err
		}
		runs, s.Market = append(runs, run), s.Market+1
	}
	return runs, nil
}

// training has the runs of one arm in one cell, by trial and then by market.
type training struct {
	runs [][]record.Run
	// eligible lists for each fold the trials that it may choose.
	eligible [][]int
	winners  []int
}

// Winners gives the trial that an arm chooses in each fold of a cell: the one with the
// most net profit, and of equals the first. It reads no held-out run, and is the same on every CPU.
func (d *SearchDesign) Winners(read RunAt, cell, arm int) ([]int, error) {
	t, err := d.train(read, cell, arm)
	return t.winners, err
}

func (d *SearchDesign) train(read RunAt, cell, arm int) (t training, _ error) {
	for trial := range 1 + d.Trials {
		runs, err := d.runs(read, Slot{Cell: cell, Arm: arm, Trial: trial}, d.seenBy(d.Folds-1))
		if err != nil {
			return t, err
		}
		t.runs = append(t.runs, runs)
	}
	for fold := range d.Folds {
		var eligible []int
		seen := d.seen(fold)
		for trial := 1; trial <= d.Trials; trial++ {
			if !d.mortal(cell, arm) || d.generations(cell, t.runs[trial][:len(seen)]) >= fewestGenerations {
				eligible = append(eligible, trial)
			}
		}
		if eligible == nil {
			return t, fmt.Errorf("%w, and no trial of arm %s in cell %d had %d generations a seat. Lengthen --duration, or let it try shorter lives, as with model.clocks.hayflickTicks",
				ErrUndying, d.Arms[arm], cell, fewestGenerations)
		}
		t.eligible = append(t.eligible, eligible)
		t.winners = append(t.winners, t.best(fold, seen))
	}
	return t, nil
}

// seen lists the markets on which a fold chooses.
func (d *SearchDesign) seen(fold int) []int {
	markets := make([]int, d.seenBy(fold))
	for i := range markets {
		markets[i] = i
	}
	return markets
}

func (d *SearchDesign) generations(cell int, runs []record.Run) float64 {
	var deaths int64
	for i := range runs {
		deaths += runs[i].Counts.Deaths.Total()
	}
	return 1 + float64(deaths)/float64(len(runs)*d.Cells[cell].Seats)
}

func (t training) best(fold int, markets []int) int {
	best := t.eligible[fold][0]
	most := t.mean(netProfit, best, markets)
	for _, trial := range t.eligible[fold][1:] {
		if made := t.mean(netProfit, trial, markets); made > most {
			best, most = trial, made
		}
	}
	return best
}

func (t training) mean(p profit, trial int, markets []int) (sum float64) {
	for _, market := range markets {
		sum += *p(&t.runs[trial][market])
	}
	return sum / float64(len(markets))
}
