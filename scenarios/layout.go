package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// Layout names a plan's runs and divides them into shards. It needs no tape.
// Plan order goes by repetition, then by cell, then by arm.
type Layout struct {
	Repetitions int
	Arms        []record.Arm
	// Cells is nil unless the plan is a sweep.
	Cells []thesis.Cell
	// Search is nil unless the plan tunes. It then has the cells, and an order of its own.
	Search *thesis.SearchDesign
}

// Layout returns the plan's.
func (p *Plan) Layout() Layout {
	l := Layout{Repetitions: p.config.Repetitions, Arms: p.Arms(), Search: p.Search()}
	if p.Space() != nil {
		l.Cells = p.sweep.cells
	}
	return l
}

// MaxRuns is the most that a plan may have.
const MaxRuns = 1_000_000

func checkRuns(repetitions, each int) error {
	if repetitions*each > MaxRuns {
		return fmt.Errorf("%d repetitions of %d runs each are %d runs, and the limit is %d; lower --repetitions", repetitions, each, repetitions*each, MaxRuns)
	}
	return nil
}

// Runs counts the runs.
func (l Layout) Runs() int {
	if l.Search != nil {
		return l.Search.Runs()
	}
	return l.Repetitions * max(len(l.Cells), 1) * len(l.Arms)
}

// heldOut reports whether a run depends on others, as the last of a search do.
func (l Layout) heldOut(position int) bool {
	return l.Search != nil && position >= l.Search.TrainingRuns()
}

// cellOf is that of the run at a position, and nil in a plan without cells.
func (l Layout) cellOf(position int) *thesis.Cell {
	switch _, cell, _ := l.Locate(position); {
	case l.Search != nil:
		return &l.Search.Cells[cell].Cell
	case l.Cells != nil:
		return &l.Cells[cell]
	}
	return nil
}

// Locate returns the indices of the run at a position of plan order.
func (l Layout) Locate(position int) (repetition, cell, arm int) {
	if l.Search != nil {
		slot := l.Search.At(position)
		return slot.Market, slot.Cell, slot.Arm
	}
	cells, group := max(len(l.Cells), 1), position/len(l.Arms)
	return group / cells, group % cells, position % len(l.Arms)
}

// Cell lists the positions of one cell's runs.
func (l Layout) Cell(cell int) (positions []int) {
	for repetition := range l.Repetitions {
		for arm := range l.Arms {
			positions = append(positions, (repetition*len(l.Cells)+cell)*len(l.Arms)+arm)
		}
	}
	return positions
}

// RunID names the run at a position of plan order.
func (l Layout) RunID(position int) string {
	repetition, cell, arm := l.Locate(position)
	name := l.Arms[arm]
	if _, ok := name.Index(); ok {
		name = "arm" + name
	}
	if l.Search != nil {
		slot := l.Search.At(position)
		return fmt.Sprintf("rep%d-cell%d-%s-%s", repetition, cell, settingsName(slot), name)
	}
	if l.Cells == nil {
		return fmt.Sprintf("rep%d-%s", repetition, name)
	}
	return fmt.Sprintf("rep%d-cell%d-%s", repetition, cell, name)
}

// heldOutNames stand in a run's ID where a training run has its trial.
var heldOutNames = []string{"usual", "best"}

func settingsName(slot thesis.Slot) string {
	if slot.HeldOut {
		return heldOutNames[slot.Trial]
	}
	return fmt.Sprint("trial", slot.Trial)
}

// Position finds a run in plan order.
func (l Layout) Position(runID string) (int, bool) {
	number := func(prefix string) int {
		digits, rest, _ := strings.Cut(strings.TrimPrefix(runID, prefix), "-")
		n, _ := strconv.Atoi(digits)
		runID = rest
		return n
	}
	whole := runID
	group := number("rep")
	if l.Search != nil {
		slot := thesis.Slot{Market: group, Cell: number("cell")}
		name, _, _ := strings.Cut(runID, "-")
		if slot.Trial, slot.HeldOut = slices.Index(heldOutNames, name), slices.Contains(heldOutNames, name); !slot.HeldOut {
			slot.Trial = number("trial")
		}
		group = l.Search.Position(slot) / len(l.Arms)
	} else if l.Cells != nil {
		group = group*len(l.Cells) + number("cell")
	}
	for arm := range l.Arms {
		if position := group*len(l.Arms) + arm; position >= 0 && position < l.Runs() && l.RunID(position) == whole {
			return position, true
		}
	}
	return 0, false
}

// RunIDs names the runs, in plan order.
func (l Layout) RunIDs() []string {
	ids := make([]string, l.Runs())
	for position := range ids {
		ids[position] = l.RunID(position)
	}
	return ids
}

// byMarket orders positions so that the runs which share a market are together.
func (l Layout) byMarket(a, b int) int {
	repetitionA, _, _ := l.Locate(a)
	repetitionB, _, _ := l.Locate(b)
	if repetitionA != repetitionB || l.cellOf(a) == nil {
		return cmp.Compare(repetitionA, repetitionB)
	}
	return cmp.Compare(l.cellOf(a).Market, l.cellOf(b).Market)
}

// size is the work of a run, in any unit that the plan's runs have in common.
func (l Layout) size(position int) float64 {
	if cell := l.cellOf(position); cell != nil {
		return float64(cell.GolemTicks)
	}
	return 1
}

// wholeMarketSlack is how much longer the longest shard may get, if then no two
// shards have to build the same market.
const wholeMarketSlack = 1.1

// Shards divides the runs into count shards of about equal work, and returns
// each run's shard, in plan order. With more shards than runs, some are empty.
// A search's held-out runs need all the others, so they are in no shard, and are left off the end.
func (l Layout) Shards(count int) []int {
	var order []int
	for position := 0; position < l.Runs() && !l.heldOut(position); position++ {
		order = append(order, position)
	}
	slices.SortStableFunc(order, l.byMarket)
	even, evenWork := l.cut(order, count, cmp.Compare[int])
	whole, wholeWork := l.cut(order, count, l.byMarket)
	if slices.Min(wholeWork) > 0 && slices.Max(wholeWork) <= wholeMarketSlack*slices.Max(evenWork) {
		return whole
	}
	return even
}

// cut lays the runs end to end, and gives each block of equal ones to the shard
// in whose stretch its middle lies. It also returns each shard's work.
func (l Layout) cut(order []int, count int, compare func(a, b int) int) (shards []int, work []float64) {
	var total, before float64
	for _, position := range order {
		total += l.size(position)
	}
	shards, work = make([]int, len(order)), make([]float64, count)
	for len(order) > 0 {
		end, block := 0, 0.0
		for ; end < len(order) && compare(order[0], order[end]) == 0; end++ {
			block += l.size(order[end])
		}
		shard := min(int((before+(before+block))/(total+total)*float64(count)), count-1)
		for _, position := range order[:end] {
			shards[position] = shard
		}
		work[shard] += block
		order, before = order[end:], before+block
	}
	return shards, work
}
