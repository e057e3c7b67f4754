package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// Ranking is the score by which PBO orders configurations.
type Ranking string

const (
	// BySharpe ranks by mean/sd. Constant returns rank as 0.
	BySharpe Ranking = "sharpe"
	// BySortino ranks by mean/√(Σ min(r, 0)²/n). Returns without a loss rank above
	// all others, or as 0 if they are all 0.
	BySortino Ranking = "sortino"
	// ByPnL ranks by the sum.
	ByPnL Ranking = "pnl"
	// ByGTScore ranks by GTScore, and has its preconditions. Constant returns rank as 0.
	ByGTScore Ranking = "gt_score"
)

// These bound PBO's time and memory, which grow as splits × columns.
const (
	maxPartitions = 20
	maxScores     = 15_000_000
)

// Overfitting says how the winner of a backtest fares on data it has not seen.
type Overfitting struct {
	// PBO is the share of splits whose logit is 0 or less, and OverfitSplits
	// their number.
	PBO           float64
	OverfitSplits int
	// LossProbability is the share of splits where the winner's test score is negative.
	LossProbability float64
	// Logits has a value a split, in lexicographic order of the training partitions.
	Logits []float64
	// TestScores lists each column's test scores, leaving out those that are undefined.
	TestScores [][]float64
}

// PBO estimates the probability of backtest overfitting by combinatorially
// symmetric cross-validation (Bailey, Borwein, López de Prado and Zhu).
//
// returns[t][j] is period t of configuration j. The first T mod S rows are
// dropped and the rest cut into S partitions. Each choice of S/2 partitions is a
// split: the column with the best score on them wins, the first if several do.
// Its rank k among the N columns on the other rows (1 is worst, ties are
// averaged) gives the logit ln(k/(N+1−k)).
//
// It needs two or more columns, an even S from 2 to 20, at least S rows, and at
// most 15 million splits × columns.
func PBO(returns [][]float64, partitions int, ranking Ranking) (Overfitting, error) {
	if err := checkCSCV(returns, partitions, ranking); err != nil {
		return Overfitting{}, err
	}
	returns = returns[len(returns)%partitions:]
	splits := combin.Combinations(partitions, partitions/2)
	columns := len(returns[0])
	o := Overfitting{Logits: make([]float64, len(splits)), TestScores: make([][]float64, columns)}

	// One split's training rows are another's test rows, so each half is scored once.
	scores := make([]float64, len(splits)*columns)
	for j := range columns {
		c, err := newCandidate(returns, j, partitions, ranking)
		if err != nil {
			return Overfitting{}, err
		}
		o.TestScores[j] = make([]float64, 0, len(splits))
		for i, half := range slices.Backward(splits) {
			score, defined := c.score(half)
			if scores[i*columns+j] = score; defined {
				o.TestScores[j] = append(o.TestScores[j], score)
			}
		}
	}

	losses := 0
	for i := range splits {
		// Taking complements reverses lexicographic order.
		train, test := scores[i*columns:][:columns], scores[(len(splits)-1-i)*columns:][:columns]
		score := test[floats.MaxIdx(train)]
		k := rank(score, test)
		if o.Logits[i] = math.Log(k / (float64(columns+1) - k)); o.Logits[i] <= 0 {
			o.OverfitSplits++
		}
		if score < 0 {
			losses++
		}
	}
	o.PBO = float64(o.OverfitSplits) / float64(len(splits))
	o.LossProbability = float64(losses) / float64(len(splits))
	return o, nil
}

func checkCSCV(returns [][]float64, partitions int, ranking Ranking) error {
	switch {
	case !slices.Contains([]Ranking{BySharpe, BySortino, ByPnL, ByGTScore}, ranking):
		return errors.New("the ranking metric is not sharpe, sortino, pnl or gt_score")
	case partitions < 2 || partitions > maxPartitions:
		return fmt.Errorf("partitions must be from 2 to %d", maxPartitions)
	case partitions%2 != 0:
		return errors.New("the number of partitions S must be even")
	case len(returns) < partitions:
		return errors.New("fewer rows than partitions")
	}
	columns := len(returns[0])
	for t, row := range returns {
		switch {
		case len(row) != columns:
			return fmt.Errorf("rows differ in length: returns[%d] has %d, and returns[0] has %d", t, len(row), columns)
		case !finite(row...):
			return errNotFinite
		}
	}
	if columns < 2 {
		return errors.New("fewer than two columns")
	}
	if splits := combin.Binomial(partitions, partitions/2); columns > maxScores/splits {
		return fmt.Errorf("%d partitions allow at most %d columns", partitions, maxScores/splits)
	}
	return nil
}

// rank returns the place of one of the scores, from 1 for the lowest, with ties averaged.
func rank(score float64, scores []float64) float64 {
	k := 0.5
	for _, other := range scores {
		switch {
		case other < score:
			k++
		case other == score:
			k += 0.5
		}
	}
	return k
}

// candidate is one column, summarised a partition at a time.
type candidate struct {
	ranking    Ranking
	partitions []stretch
	// cuts[p][k] is how partition p falls into sub-periods when k others precede it.
	cuts [][]cut
}

func newCandidate(returns [][]float64, column, partitions int, ranking Ranking) (candidate, error) {
	c := candidate{ranking: ranking}
	values := make([]float64, len(returns)/partitions)
	for rows := range slices.Chunk(returns, len(values)) {
		for t, row := range rows {
			values[t] = row[column]
		}
		s := newStretch(values)
		if !finite(s.sum, s.deviations, s.losses) {
			return candidate{}, errors.New("the returns' sums overflow")
		}
		c.partitions = append(c.partitions, s)
		if ranking != ByGTScore {
			continue
		}
		if err := s.checkCompounding(); err != nil {
			return candidate{}, err
		}
		cuts := make([]cut, partitions/2)
		for k := range cuts {
			cuts[k] = cutSubPeriods(values, k*len(values))
		}
		c.cuts = append(c.cuts, cuts)
	}
	return c, nil
}

// score scores the chosen partitions, laid end to end.
func (c candidate) score(chosen []int) (value float64, defined bool) {
	s := c.partitions[chosen[0]]
	for _, p := range chosen[1:] {
		s.extend(&c.partitions[p])
	}
	switch c.ranking {
	case BySharpe:
		return s.sharpe()
	case BySortino:
		return s.sortino()
	case ByGTScore:
		var gains tally
		for k, p := range chosen {
			gains.add(c.cuts[p][k])
		}
		gt, defined := s.gtScore(gains)
		return gt.Score, defined
	default:
		return s.sum, true
	}
}
