package analysis

import (
	"errors"
	"math"
	"slices"
)

// subPeriod is the number of returns over which GT-Score looks for a gain.
const subPeriod = 20

// GT is a GT-Score and the four figures that make it, before any cap.
type GT struct {
	Score float64
	// Performance is the Sharpe ratio per period, and Significance is that × √n.
	Performance, Significance float64
	// Consistency is the share of sub-periods whose returns sum to more than 0.
	Consistency float64
	// DownsideRisk is 1 over the maximum drawdown, and nil without a drawdown.
	DownsideRisk *float64
}

// GTScore returns a variant of Sheppert's GT-Score, not the published formula:
//
//	Sharpe × min(Sharpe·√n, 3) × consistency × min(1/drawdown, 5)
//
// A Sharpe ratio of 0 or less is itself the score, for the product would be
// positive. Sub-periods are 20 returns long, and a shorter last one counts.
// It needs two or more simple returns, none below −1, and returns nil if they
// are all equal.
func GTScore(returns []float64) (*GT, error) {
	switch {
	case len(returns) < 2:
		return nil, errOneObservation
	case !finite(returns...):
		return nil, errNotFinite
	}
	s := newStretch(returns)
	if err := s.checkCompounding(); err != nil {
		return nil, err
	}
	var gains tally
	gains.add(cutSubPeriods(returns, 0))
	gt, defined := s.gtScore(gains)
	if !defined {
		return nil, nil
	}
	gt.DownsideRisk = ratio(1, 1-s.lowestLevel)
	return &gt, nil
}

func (s *stretch) checkCompounding() error {
	switch {
	case s.low < -1:
		return errors.New("a return is below -1, so it cannot be compounded")
	case !finite(s.growth):
		return errors.New("compounded equity overflows")
	}
	return nil
}

// gtScore leaves out DownsideRisk, which would cost an allocation.
func (s *stretch) gtScore(gains tally) (gt GT, defined bool) {
	sharpe, defined := s.sharpe()
	gt = GT{
		Score: sharpe, Performance: sharpe, Significance: sharpe * math.Sqrt(s.n),
		Consistency: gains.total() / math.Ceil(s.n/subPeriod),
	}
	if sharpe > 0 {
		gt.Score *= min(gt.Significance, 3) * gt.Consistency * min(1/(1-s.lowestLevel), 5)
	}
	return gt, defined
}

// cut is how some returns fall into sub-periods.
type cut struct {
	// head sums the returns that belong to the sub-period under way, and closes
	// says whether they complete it.
	head   float64
	closes bool
	// rest tallies those that follow.
	rest tally
}

// cutSubPeriods cuts returns that come after the given number of others.
func cutSubPeriods(returns []float64, earlier int) cut {
	missing := subPeriod - earlier%subPeriod
	if len(returns) < missing {
		return cut{head: sumInOrder(returns)}
	}
	c := cut{head: sumInOrder(returns[:missing]), closes: true}
	for period := range slices.Chunk(returns[missing:], subPeriod) {
		c.rest.add(cut{head: sumInOrder(period), closes: len(period) == subPeriod})
	}
	return c
}

// sumInOrder gives equal values an equal sum wherever they lie in memory, which
// floats.Sum does not.
func sumInOrder(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// tally counts the sub-periods that gained.
type tally struct {
	closed int
	// open is the sum so far of the sub-period under way.
	open float64
}

func (t *tally) add(c cut) {
	t.open += c.head
	if !c.closes {
		return
	}
	if t.open > 0 {
		t.closed++
	}
	t.closed += c.rest.closed
	t.open = c.rest.open
}

func (t tally) total() float64 {
	t.add(cut{closes: true})
	return float64(t.closed)
}
