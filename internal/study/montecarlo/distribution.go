package montecarlo

import (
	"math"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
)

const bins = 40

func describe(backtest *float64, values []float64) Distribution {
	d := Distribution{Backtest: backtest, Iterations: len(values)}
	q, err := analysis.Quantiles(values, []float64{0.05, 0.25, 0.5, 0.75, 0.95})
	if err != nil {
		d.Reason = "no iteration has two daily returns that differ"
		return d
	}
	d.P5, d.P25, d.Median, d.P75, d.P95, d.Histogram = &q[0], &q[1], &q[2], &q[3], &q[4], histogram(values)

	// The last digit of gonum's sums depends on where a slice lies in memory.
	var mean, squares float64
	for i, x := range values {
		surplus := x - mean
		mean += surplus / float64(i+1)
		squares += float64(surplus * (x - mean))
	}
	if d.Mean = &mean; len(values) == 1 {
		d.Reason = "one iteration has no standard deviation"
		return d
	}
	d.Std = new(math.Sqrt(squares / float64(len(values)-1)))
	if backtest == nil {
		d.Reason = "the backtest's daily returns are all equal"
	}
	return d
}

func histogram(values []float64) *Histogram {
	h := &Histogram{Min: slices.Min(values), Max: slices.Max(values), Counts: []int{len(values)}}
	if h.Min < h.Max {
		h.Counts = make([]int, bins)
		for _, x := range values {
			h.Counts[min(int((x-h.Min)/(h.Max-h.Min)*bins), bins-1)]++
		}
	}
	return h
}
