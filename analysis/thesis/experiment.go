package thesis

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/record"
)

// The arms that the verdicts compare.
const (
	baseline        = 0
	immortalControl = 6
	fullBardo       = 7
)

// treatment is what an arm switches on.
type treatment struct {
	name                      string
	mortality, daimon, memory bool
}

var treatments = [8]treatment{
	{name: "Baseline"},
	{name: "Mortal-only", mortality: true},
	{name: "Daimon-only", daimon: true},
	{name: "Memory-only", memory: true},
	{name: "Mortal + Daimon", mortality: true, daimon: true},
	{name: "Mortal + Memory", mortality: true, memory: true},
	{name: "Daimon + Memory", daimon: true, memory: true},
	{name: "Full Bardo", mortality: true, daimon: true, memory: true},
}

// experiment holds the runs by arm.
type experiment [len(treatments)]arm

type arm struct {
	treatment
	index int
	id    record.Arm
	// runs are sorted, so that no sum depends on the order in which they came.
	runs []record.Run
}

func newExperiment(runs []record.Run) *experiment {
	var e experiment
	for i := range e {
		e[i] = namedArm(runs, indexArm(i))
		e[i].treatment, e[i].index = treatments[i], i
	}
	return &e
}

func indexArm(index int) record.Arm { return record.Arm(strconv.Itoa(index)) }

// namedArm gathers the runs of one arm.
func namedArm(runs []record.Run, name record.Arm) arm {
	a := arm{treatment: treatment{name: string(name)}, id: name}
	for i := range runs {
		if runs[i].Arm == name {
			a.runs = append(a.runs, runs[i])
		}
	}
	slices.SortStableFunc(a.runs, func(a, b record.Run) int { return cmp.Compare(a.RepetitionIndex, b.RepetitionIndex) })
	return a
}

// unitsSharedWith counts the units on which both arms ran.
func (a arm) unitsSharedWith(b arm) int {
	x, _ := pair(a.observe(ran), b.observe(ran))
	return len(x)
}

func ran(*record.Run) *float64 { return new(1.0) }

// figure reads one number from a run, or nil if the run has none.
type figure func(*record.Run) *float64

// observations map a unit to the mean of a figure over that unit's runs.
type observations map[int]float64

// observe reads a figure from every run that has it.
func (a arm) observe(read figure) observations {
	reruns := map[int][]float64{}
	for i := range a.runs {
		if v := read(&a.runs[i]); defined(v) {
			reruns[a.runs[i].Unit] = append(reruns[a.runs[i].Unit], *v)
		}
	}
	o := observations{}
	for unit, values := range reruns {
		o[unit] = mean(values)
	}
	return o
}

func (o observations) units() []int { return sortedKeys(o) }

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

func (o observations) values() []float64 {
	values := make([]float64, 0, len(o))
	for _, unit := range o.units() {
		values = append(values, o[unit])
	}
	return values
}

// mean weighs every unit equally. It is nil without observations.
func (o observations) mean() *float64 { return meanOrNil(o.values()) }

// less has the difference in each unit that both sides observed.
func (o observations) less(other observations) observations {
	lead := observations{}
	for unit, own := range o {
		if theirs, ok := other[unit]; ok {
			lead[unit] = own - theirs
		}
	}
	return lead
}

// pair lines up the units that both sides observed.
func pair(a, b observations) (x, y []float64) {
	for _, unit := range a.units() {
		if other, ok := b[unit]; ok {
			x, y = append(x, a[unit]), append(y, other)
		}
	}
	return x, y
}

// completeUnits observes a figure in each arm, and keeps the units that all have.
func completeUnits(arms []arm, read figure) (observed []observations) {
	for _, a := range arms {
		observed = append(observed, a.observe(read))
	}
	for _, own := range observed {
		for _, other := range observed {
			maps.DeleteFunc(own, func(unit int, _ float64) bool { _, has := other[unit]; return !has })
		}
	}
	return observed
}

func mean(x []float64) float64 { return stat.Mean(x, nil) }

func meanOrNil(x []float64) *float64 {
	if len(x) == 0 {
		return nil
	}
	return new(mean(x))
}

// known leaves out the values that are not defined.
func known(all []*float64) (values []float64) {
	for _, x := range all {
		if defined(x) {
			values = append(values, *x)
		}
	}
	return values
}

func defined(x *float64) bool { return x != nil && !math.IsNaN(*x) && !math.IsInf(*x, 0) }
