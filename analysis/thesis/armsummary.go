package thesis

import (
	"cmp"
	"reflect"

	"github.com/bardo-sim/bardo/record"
)

// Conduct is how an arm traded and what it paid. An arm can win by holding less
// or spending less rather than by knowing more, and these figures show it. They
// are means over units, and money is a run's in USDC.
type Conduct struct {
	ConfigIndex int    `json:"configIndex"`
	Name        string `json:"name"`
	// Exposure is the mean share of equity held in positions.
	Exposure    *float64           `json:"exposure"`
	PhaseShare  *record.PhaseShare `json:"phaseShare"`
	GrossSharpe *float64           `json:"grossSharpe"`
	GrossPnl    *float64           `json:"grossPnl"`
	Sources     *record.Sources    `json:"sources"`
	Costs       *record.Costs      `json:"costs"`
	// Deaths and ClosedSeats, those that ran out of money, are totals over all runs.
	Deaths      int64 `json:"deaths"`
	ClosedSeats int64 `json:"closedSeats"`
	// PeakPoolVolumeShare is the most that any run traded, over the pool's volume.
	PeakPoolVolumeShare *float64 `json:"peakPoolVolumeShare"`
	// PeakPoolLiquidityShare is the same for the liquidity that a run provided.
	PeakPoolLiquidityShare *float64 `json:"peakPoolLiquidityShare"`
	// CrowdingCost is the mean of a run, and nil unless the pool was shared.
	CrowdingCost *float64 `json:"crowdingCost,omitempty"`
	// LanguageModel is the total over all runs, and nil if they had none.
	LanguageModel *record.Consultation `json:"languageModel,omitempty"`
}

func (a arm) summary() Conduct {
	c := Conduct{
		ConfigIndex:  a.index,
		Name:         a.name,
		Exposure:     a.observe(func(r *record.Run) *float64 { return r.Metrics.Exposure }).mean(),
		PhaseShare:   meanOfFields(a, func(r *record.Run) *record.PhaseShare { return r.Metrics.PhaseShare }),
		GrossSharpe:  a.observe(func(r *record.Run) *float64 { return r.Metrics.GrossSharpe }).mean(),
		GrossPnl:     a.observe(grossPnl).mean(),
		Sources:      meanOfFields(a, func(r *record.Run) *record.Sources { return &r.Metrics.Sources }),
		Costs:        meanOfFields(a, func(r *record.Run) *record.Costs { return &r.Metrics.Costs }),
		CrowdingCost: a.observe(func(r *record.Run) *float64 { return r.Metrics.CrowdingCost }).mean(),
	}
	for _, run := range a.runs {
		if run.LanguageModel != nil {
			c.LanguageModel = cmp.Or(c.LanguageModel, new(record.Consultation))
			c.LanguageModel.Add(run.LanguageModel)
		}
		c.Deaths += run.Counts.Deaths.Total()
		c.ClosedSeats += run.Counts.ClosedSeats
		c.PeakPoolVolumeShare = higher(c.PeakPoolVolumeShare, run.Metrics.PoolVolumeShare)
		c.PeakPoolLiquidityShare = higher(c.PeakPoolLiquidityShare, run.Metrics.PoolLiquidityShare)
	}
	return c
}

// higher is the greater of a peak so far, if there is one, and a value, if it is defined.
func higher(peak, x *float64) *float64 {
	if defined(x) && (peak == nil || *x > *peak) {
		return new(*x)
	}
	return peak
}

// meanOfFields averages a struct of float64s field by field, so that a new kind
// of cost cannot be left out of an arm's figures. It is nil if no run has one.
func meanOfFields[T record.Costs | record.Sources | record.PhaseShare](a arm, read func(*record.Run) *T) *T {
	result := new(T)
	fields := reflect.ValueOf(result).Elem()
	for i := range fields.NumField() {
		average := a.observe(func(r *record.Run) *float64 {
			if value := read(r); value != nil {
				return new(reflect.ValueOf(value).Elem().Field(i).Float())
			}
			return nil
		}).mean()
		if average == nil {
			return nil
		}
		fields.Field(i).SetFloat(*average)
	}
	return result
}
