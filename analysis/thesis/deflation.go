package thesis

import (
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Deflation asks whether an arm makes money beyond what picking the best of
// several trials would show by luck. Its Sharpe ratios are daily, not annualised.
//
// The Sharpe ratio, skew and kurtosis come from every run. A thesis's trials are its arms and, with controls, the rates that tuning passed over.
type Deflation struct {
	Arm      record.Arm `json:"arm"`
	Sharpe   *float64   `json:"sharpe"`
	Skew     *float64   `json:"skew"`
	Kurtosis *float64   `json:"kurtosis"`
	// Observations counts the days of independent markets. Reruns add none.
	Observations int `json:"observations"`
	Trials       int `json:"trials"`
	// SR0 is the best Sharpe ratio that so many trials without skill would show.
	SR0 *float64 `json:"sr0"`
	// PSR and DSR are the chances that the true Sharpe ratio exceeds 0, and SR0.
	PSR *float64 `json:"psr"`
	DSR *float64 `json:"dsr"`
	// PValue is 1 − DSR, and Significant means a DSR above 0.95.
	PValue      *float64 `json:"pValue"`
	Significant bool     `json:"significant"`
	Reason      string   `json:"reason,omitempty"`
}

const reasonFlatReturns = "the daily returns are too few, or never vary"

// DailySharpe is the Sharpe ratio of all the days of an arm's runs, or nil if it has none.
func DailySharpe(runs []record.Run, name record.Arm) *float64 {
	if e := namedArm(runs, name).estimateSharpe(); e != nil {
		return &e.Sharpe
	}
	return nil
}

func (a arm) estimateSharpe() *analysis.SharpeEstimate {
	var days []float64
	for i := range a.runs {
		days = append(days, a.runs[i].DailyReturns...)
	}
	e, _ := analysis.EstimateSharpe(days)
	return e
}

// Deflate judges one arm. Trials holds the DailySharpe of everything that was
// tried, this arm included; a nil one still counts as a trial.
func Deflate(runs []record.Run, scope Scope, name record.Arm, trials []*float64) Deflation {
	a := namedArm(runs, name)
	d := Deflation{Arm: name, Observations: len(a.independentDays(scope)), Trials: len(trials)}
	estimate := a.estimateSharpe()
	if estimate == nil {
		d.Reason = reasonFlatReturns
		return d
	}
	estimate.Observations = d.Observations
	d.Sharpe, d.Skew, d.Kurtosis = &estimate.Sharpe, &estimate.Skew, &estimate.Kurtosis
	variance := 0.0
	if sharpes := known(trials); len(sharpes) > 1 {
		variance = stat.Variance(sharpes, nil)
	}
	if err := d.test(*estimate, variance); err != nil {
		d.Reason = err.Error()
	}
	return d
}

func (d *Deflation) test(estimate analysis.SharpeEstimate, variance float64) error {
	sr0, err := analysis.ExpectedMaxSharpe(d.Trials, variance)
	if err != nil {
		return err
	}
	psr, _, err := analysis.PSR(estimate, 0)
	if err != nil {
		return err
	}
	dsr, _, err := analysis.PSR(estimate, sr0)
	d.SR0, d.PSR, d.DSR, d.PValue, d.Significant = &sr0, &psr, &dsr, new(1-dsr), dsr > 0.95
	return err
}

// independentDays lays an arm's markets end to end, with the reruns of each
// averaged day by day. Resampled markets repeat one history, so only the first counts.
func (a arm) independentDays(scope Scope) []float64 {
	markets := map[int][]*record.Run{}
	for i := range a.runs {
		switch run := &a.runs[i]; {
		case scope == SingleHistory:
			markets[0] = append(markets[0], run)
		case scope != Bootstrap || i == 0:
			markets[run.Unit] = append(markets[run.Unit], run)
		}
	}
	var days []float64
	for _, unit := range sortedKeys(markets) {
		reruns := markets[unit]
		sum := make([]float64, len(reruns[0].DailyReturns))
		for _, run := range reruns {
			for day := range min(len(sum), len(run.DailyReturns)) {
				sum[day] += run.DailyReturns[day] / float64(len(reruns))
			}
		}
		days = append(days, sum...)
	}
	return days
}
