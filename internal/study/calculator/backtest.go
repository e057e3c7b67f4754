package calculator

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
)

type returnsInput struct {
	Returns        []float64 `json:"returns"`
	PeriodsPerYear float64   `json:"periods_per_year"`
}

type returnsOutput struct {
	Sharpe       *float64 `json:"sharpe"`
	AnnualSharpe *float64 `json:"sharpe_annual"`
	Sortino      *float64 `json:"sortino"`
	MaxDrawdown  float64  `json:"max_drawdown"`
	TotalReturn  float64  `json:"total_return"`
}

func returnMetrics(in returnsInput) (returnsOutput, error) {
	for i, r := range in.Returns {
		if r < -1 {
			return returnsOutput{}, fmt.Errorf("returns[%d] is %g, and no return is below -1; write fractions, as 0.01 for 1%%", i, r)
		}
	}
	p, err := analysis.ReturnMetrics(in.Returns, in.PeriodsPerYear)
	return returnsOutput(p), err
}

type pboInput struct {
	Returns    [][]float64      `json:"returns"`
	Partitions int              `json:"partitions"`
	Metric     analysis.Ranking `json:"metric" oneof:"sharpe sortino pnl gt_score"`
}

type pboOutput struct {
	PBO             float64   `json:"pbo"`
	Splits          int       `json:"splits"`
	OverfitSplits   int       `json:"overfit_splits"`
	LossProbability float64   `json:"prob_oos_loss"`
	Logits          []float64 `json:"logits"`
}

func pbo(in pboInput) (pboOutput, error) {
	o, err := analysis.PBO(in.Returns, in.Partitions, in.Metric)
	return pboOutput{o.PBO, len(o.Logits), o.OverfitSplits, o.LossProbability, o.Logits}, err
}

type momentsInput struct {
	Sharpe        float64 `json:"sharpe"`
	Observations  int     `json:"observations"`
	Skew          float64 `json:"skew"`
	Kurtosis      float64 `json:"kurtosis"`
	Trials        int     `json:"trials"`
	TrialVariance float64 `json:"trial_variance"`
}

type trialsInput struct {
	Returns      []float64 `json:"returns"`
	TrialSharpes []float64 `json:"trial_sharpes"`
}

type deflation struct {
	SR0 float64  `json:"sr0"`
	Z   *float64 `json:"z"`
	DSR *float64 `json:"dsr"`
	PSR *float64 `json:"psr"`
}

type trialsOutput struct {
	Sharpe        *float64 `json:"sharpe"`
	Observations  int      `json:"observations"`
	Skew          *float64 `json:"skew"`
	Kurtosis      *float64 `json:"kurtosis"`
	Trials        int      `json:"trials"`
	TrialVariance *float64 `json:"trial_variance"`
	deflation
}

func deflatedSharpe(d document) (Result, error) {
	if d.has("returns", "trial_sharpes") {
		return from(deflateReturns)(d)
	}
	return from(deflateMoments)(d)
}

func deflateMoments(in momentsInput) (deflation, error) {
	e := analysis.SharpeEstimate{Sharpe: in.Sharpe, Skew: in.Skew, Kurtosis: in.Kurtosis, Observations: in.Observations}
	return deflate(&e, in.Trials, in.TrialVariance)
}

func deflateReturns(in trialsInput) (trialsOutput, error) {
	e, err := analysis.EstimateSharpe(in.Returns)
	if err != nil {
		return trialsOutput{}, err
	}
	out := trialsOutput{Observations: len(in.Returns), Trials: len(in.TrialSharpes)}
	if e != nil {
		out.Sharpe, out.Skew, out.Kurtosis = &e.Sharpe, &e.Skew, &e.Kurtosis
	}
	var variance float64
	if out.Trials > 1 {
		variance = stat.Variance(in.TrialSharpes, nil)
		out.TrialVariance = &variance
	}
	out.deflation, err = deflate(e, out.Trials, variance)
	return out, err
}

// deflate gives only SR0 for returns that have no Sharpe ratio.
func deflate(e *analysis.SharpeEstimate, trials int, variance float64) (deflation, error) {
	sr0, err := analysis.ExpectedMaxSharpe(trials, variance)
	if err != nil || e == nil {
		return deflation{SR0: sr0}, err
	}
	psr, _, err := analysis.PSR(*e, 0)
	if err != nil {
		return deflation{}, err
	}
	dsr, z, err := analysis.PSR(*e, sr0)
	return deflation{sr0, &z, &dsr, &psr}, err
}
