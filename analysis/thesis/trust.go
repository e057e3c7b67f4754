package thesis

import (
	"math"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Trust helps a reader to judge how much the verdicts say.
type Trust struct {
	Thesis    Reach `json:"thesis"`
	Mortality Reach `json:"mortality"`
	// Yardsticks are what the same budget would have done without Golems.
	Yardsticks []Yardstick `json:"yardsticks"`
}

// Reach is what one contest could have found, and what its profit is made of.
type Reach struct {
	Sensitivity []Sensitivity `json:"sensitivity"`
	Pnl         PnlSplit      `json:"pnl"`
}

// Sensitivity is about one test at Alpha, before adjustment, with a power of 0.8.
type Sensitivity struct {
	Metric Dimension `json:"metric"`
	// DetectableD is the smallest d_z that these pairs would find, and
	// DetectableDifference is the same in the metric's units.
	DetectableD          *float64 `json:"detectableD"`
	DetectableDifference *float64 `json:"detectableDifference"`
	// UnitsNeeded would find the effect that was observed, if that is the true one.
	UnitsNeeded *int   `json:"unitsNeeded"`
	Reason      string `json:"reason,omitempty"`
}

// PnlSplit divides Full Bardo's lead in profit, in USDC a run. The last three add up to Net.
type PnlSplit struct {
	Net Effect `json:"net"`
	// Trading is the lead before any cost.
	Trading           Effect `json:"trading"`
	TradingCostsSaved Effect `json:"tradingCostsSaved"`
	RunningCostsSaved Effect `json:"runningCostsSaved"`
}

// Yardstick is a way of holding the budget that needs no thought.
type Yardstick struct {
	// Name is "holdEth" or "holdCash".
	Name        string   `json:"name"`
	Pnl         Estimate `json:"pnl"`
	SharpeRatio Estimate `json:"sharpeRatio"`
	MaxDrawdown Estimate `json:"maxDrawdown"`
	// FullBardo and Baseline test each arm's profit less the yardstick's.
	FullBardo Effect `json:"fullBardo"`
	Baseline  Effect `json:"baseline"`
}

func (e *experiment) trust(f *Findings) Trust {
	return Trust{e.reach(f.Thesis, f.Alpha), e.reach(f.Mortality, f.Alpha), []Yardstick{
		e.yardstick("holdEth", func(r *record.Run) record.Holding { return r.HoldEth }, f.Alpha),
		e.yardstick("holdCash", func(*record.Run) record.Holding { return record.Holding{} }, f.Alpha),
	}}
}

func (e *experiment) reach(c Contest, alpha float64) Reach {
	lead := func(read figure) Effect { return paired(e[c.ConfigA].observe(read), e[c.ConfigB].observe(read)) }
	r := Reach{Pnl: PnlSplit{
		Net: lead(netPnl), Trading: lead(grossPnl),
		TradingCostsSaved: lead(func(r *record.Run) *float64 { return new(-r.Metrics.Trading()) }),
		RunningCostsSaved: lead(func(r *record.Run) *float64 { return new(-r.Metrics.Running()) }),
	}}
	adjustEffects([]*Effect{&r.Pnl.Net, &r.Pnl.Trading, &r.Pnl.TradingCostsSaved, &r.Pnl.RunningCostsSaved}, alpha)
	for _, comparison := range c.Comparisons {
		r.Sensitivity = append(r.Sensitivity, sensitivity(comparison, alpha))
	}
	return r
}

func sensitivity(c Comparison, alpha float64) Sensitivity {
	s := Sensitivity{Metric: c.Metric, Reason: c.Reason}
	if c.CohenD == nil {
		return s
	}
	d, err := analysis.DetectableEffect(analysis.Paired, alpha, targetPower, c.Pairs)
	if err != nil {
		s.Reason = err.Error()
		return s
	}
	s.DetectableD, s.DetectableDifference = &d, new(d**c.DifferenceStd)
	if n, err := analysis.SampleSize(analysis.Paired, math.Abs(*c.CohenD), alpha, targetPower); err == nil {
		s.UnitsNeeded = &n
	} else {
		s.Reason = "the observed effect is too small for any number of units to find"
	}
	return s
}

func (e *experiment) yardstick(name string, held func(*record.Run) record.Holding, alpha float64) Yardstick {
	a := e[fullBardo]
	pnl := a.observe(func(r *record.Run) *float64 { return new(held(r).Pnl) })
	y := Yardstick{
		Name: name, Pnl: pnl.estimate(),
		SharpeRatio: a.observe(func(r *record.Run) *float64 { return held(r).SharpeRatio }).estimate(),
		MaxDrawdown: a.observe(func(r *record.Run) *float64 { return new(held(r).MaxDrawdown) }).estimate(),
		FullBardo:   paired(a.observe(netPnl), pnl), Baseline: paired(e[baseline].observe(netPnl), pnl),
	}
	adjustEffects([]*Effect{&y.FullBardo, &y.Baseline}, alpha)
	return y
}
