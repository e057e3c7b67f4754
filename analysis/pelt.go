package analysis

import (
	"errors"
	"math"
	"slices"
)

// Segmentation divides a series into stretches of constant mean.
type Segmentation struct {
	// ChangePoints are the indices at which a segment other than the first begins.
	ChangePoints []int
	// Objective is the value that PELT minimised.
	Objective float64
}

// PELT returns the segmentation that minimises
//
//	Σ (x[t] − its segment's mean)² + penalty × change points
//
// among all whose segments hold minSize values or more. It needs a penalty of 0
// or more and 1 ≤ minSize ≤ n. Time grows as n × the longest segment.
//
// It describes and does not test: a steady trend comes out as a staircase.
func PELT(x []float64, penalty float64, minSize int) (Segmentation, error) {
	switch {
	case !finite(x...) || !finite(penalty):
		return Segmentation{}, errNotFinite
	case penalty < 0:
		return Segmentation{}, errors.New("the penalty is negative")
	case minSize < 1:
		return Segmentation{}, errors.New("min_size < 1")
	case len(x) < minSize:
		return Segmentation{}, errors.New("n < min_size")
	}

	// lastStart[t] is where the best segmentation of x[:t] begins its last segment.
	lastStart := make([]int, len(x)+1)
	open := []segment{{expires: math.MaxInt}}
	var best float64
	for i, value := range x {
		end := i + 1
		best = math.Inf(1)
		for j := range open {
			s := &open[j]
			s.add(value, end)
			if end-s.start >= minSize && s.objective < best {
				best, lastStart[end] = s.objective, s.start
			}
		}
		if end < minSize {
			continue
		}
		// A segment that is behind a fresh start here stays behind it. But that start
		// is of no use until it is minSize long, so the loser lives until then.
		kept := 0
		for j := range open {
			s := &open[j]
			if s.objective > best+penalty {
				s.expires = min(s.expires, end+minSize)
			}
			if s.expires > end+1 {
				open[kept] = *s
				kept++
			}
		}
		open = append(open[:kept], segment{start: end, expires: math.MaxInt, objective: best + penalty})
	}
	if !finite(best) {
		return Segmentation{}, errors.New("the sum of squares overflows")
	}

	points := []int{}
	for start := lastStart[len(x)]; start > 0; start = lastStart[start] {
		points = append(points, start)
	}
	slices.Reverse(points)
	return Segmentation{ChangePoints: points, Objective: best}, nil
}

// segment is a possible last segment. Its objective includes all that precedes it.
type segment struct {
	start, expires  int
	mean, objective float64
}

// add is Welford's update, which keeps the digits that running sums of squares
// lose when a level is large beside its noise.
func (s *segment) add(value float64, end int) {
	gap := value - s.mean
	s.mean += gap / float64(end-s.start)
	s.objective += gap * (value - s.mean)
}

// PELTPenalty returns the penalty 3σ²·ln n for two or more values. The noise is
// estimated as σ = 1.4826·MAD(x[t] − x[t−1])/√2, which a few changes of level do
// not move. It returns nil if most steps are equal, for then σ is 0.
func PELTPenalty(x []float64) (*float64, error) {
	if len(x) < 2 {
		return nil, errOneObservation
	}
	change := steps(x)
	if !finite(change...) {
		return nil, errNotFinite
	}
	centre := median(change)
	for i, step := range change {
		change[i] = math.Abs(step - centre)
	}
	mad := median(change)
	if mad <= roundoff*magnitude(x) {
		return nil, nil
	}
	sigma := 1.4826 * mad / math.Sqrt2
	return new(3 * sigma * sigma * math.Log(float64(len(x)))), nil
}

func median(x []float64) float64 {
	sorted := slices.Sorted(slices.Values(x))
	return (sorted[(len(x)-1)/2] + sorted[len(x)/2]) / 2
}
