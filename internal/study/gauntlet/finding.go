package gauntlet

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
)

// Finding is what came of a check. One that cannot be judged has not passed.
type Finding struct {
	Check  string `json:"check"`
	Passed bool   `json:"passed"`
	// Value and Bound are means over the units or, for "every", those of the run
	// that came nearest to failing.
	Value *float64 `json:"value"`
	Bound *float64 `json:"bound"`
	// ExcessCI95 is the interval of Value less Bound, for "clearly" and "not clearly".
	ExcessCI95 *analysis.Interval `json:"excessCi95"`
	// Reason says why the check cannot be judged.
	Reason string `json:"reason,omitempty"`
}

// judge tests the check on a scenario's runs, which the contrast's match one for one.
func (c Check) judge(runs, contrast []Sample) Finding {
	f := Finding{Check: c.text}
	values, bounds, missing := c.observe(runs, contrast)
	switch {
	case missing > 0:
		// Leaving such runs out would judge a population by those that survived.
		f.Reason = fmt.Sprintf("the figure is undefined in %d of %d repetitions", missing, len(runs))
		return f
	case c.quantifier == inEveryRun:
		worst := c.worst(values, bounds)
		f.Value, f.Bound = &values[worst], &bounds[worst]
	default:
		values, bounds = byUnit(runs, values), byUnit(runs, bounds)
		f.Value, f.Bound = new(mean(values)), new(mean(bounds))
	}
	if c.quantifier == inEveryRun || c.quantifier == ofTheMean {
		f.Passed = c.relation.holds(*f.Value - *f.Bound)
		return f
	}
	switch test, err := analysis.PairedT(values, bounds); {
	case err != nil:
		f.Reason = "an interval needs two or more independent repetitions"
	case test.CI95 == nil:
		f.Reason = "the figure less its bound is the same in every repetition, so it has no interval"
	default:
		f.ExcessCI95 = test.CI95
		f.Passed = (c.relation.holds(test.CI95[0]) && c.relation.holds(test.CI95[1])) == (c.quantifier == clearly)
	}
	return f
}

func (c Check) observe(runs, contrast []Sample) (values, bounds []float64, missing int) {
	for i := range runs {
		value, scale := c.figure(&runs[i]), new(1.0)
		if c.paired {
			scale = c.figure(&contrast[i])
		}
		if value == nil || scale == nil {
			missing++
			continue
		}
		values, bounds = append(values, *value), append(bounds, c.bound**scale)
	}
	return values, bounds, missing
}

func (c Check) worst(values, bounds []float64) (worst int) {
	shortfall := func(i int) float64 {
		excess := values[i] - bounds[i]
		switch c.relation[0] {
		case '<':
			return excess
		case '>':
			return -excess
		}
		return max(excess, -excess)
	}
	for i := range values {
		if shortfall(i) > shortfall(worst) {
			worst = i
		}
	}
	return worst
}

// byUnit averages the values of runs that replay one window, since they are not independent.
func byUnit(runs []Sample, values []float64) (means []float64) {
	reruns := map[int][]float64{}
	for i := range runs {
		reruns[runs[i].Run.Unit] = append(reruns[runs[i].Run.Unit], values[i])
	}
	for _, unit := range slices.Sorted(maps.Keys(reruns)) {
		means = append(means, mean(reruns[unit]))
	}
	return means
}

// mean returns equal values exactly, so that rounding cannot carry a figure across its bound.
func mean(values []float64) float64 {
	if slices.Min(values) == slices.Max(values) {
		return values[0]
	}
	return stat.Mean(values, nil)
}
