package analysis

import "math"

// stretch summarises consecutive returns. Two stretches join in constant time,
// so PBO scores thousands of choices of rows without reading the rows again.
type stretch struct {
	n, sum, low, high float64
	// deviations is Σ(r − mean)² and losses is Σ min(r, 0)².
	deviations, losses float64
	// growth and trough are the last and the least equity, from a start of 1.
	growth, trough float64
	// level and lowestLevel are the last and the least equity as a share of the
	// peak before it. They mean nothing if a return is below −1.
	level, lowestLevel float64
}

// newStretch summarises one or more returns.
func newStretch(returns []float64) stretch {
	s := onePeriod(returns[0])
	for _, r := range returns[1:] {
		next := onePeriod(r)
		s.extend(&next)
	}
	return s
}

func onePeriod(r float64) stretch {
	loss := min(r, 0)
	return stretch{
		n: 1, sum: r, low: r, high: r, losses: loss * loss,
		growth: 1 + r, trough: 1 + loss, level: 1 + loss, lowestLevel: 1 + loss,
	}
}

// extend appends the stretch that comes next.
func (s *stretch) extend(next *stretch) {
	gap := next.sum/next.n - s.sum/s.n
	s.deviations += next.deviations + gap*gap*s.n*next.n/(s.n+next.n)
	s.n += next.n
	s.sum += next.sum
	s.losses += next.losses
	s.low, s.high = min(s.low, next.low), max(s.high, next.high)

	// A fall within next is from the peak of s or from one of next's own.
	s.lowestLevel = min(s.lowestLevel, s.level*next.trough, next.lowestLevel)
	s.level = min(s.level*next.growth, next.level)
	s.trough = min(s.trough, s.growth*next.trough)
	s.growth *= next.growth
}

// sharpe is mean/sd, and not defined if the returns are all equal.
func (s *stretch) sharpe() (value float64, defined bool) {
	if s.low == s.high || s.deviations == 0 {
		return 0, false
	}
	return s.sum / s.n / math.Sqrt(s.deviations/(s.n-1)), true
}

// sortino is not defined without a loss. Its value then is still fit for
// ranking: +Inf for a gain, and otherwise 0.
func (s *stretch) sortino() (value float64, defined bool) {
	switch {
	case s.losses > 0:
		return s.sum / math.Sqrt(s.losses*s.n), true
	case s.sum > 0:
		return math.Inf(1), false
	}
	return 0, false
}
