package thesis

import (
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Regimes are the results by the state of the market.
//
// An hour belongs to the regime in force when it began. A regime's Sharpe and Sortino ratios are those of its
// hourly returns, times √8,760, and its drawdown joins those hours end to end.
type Regimes struct {
	// Tags overlap. Cells cross trend with volatility, and do not.
	Tags  []RegimeResult `json:"tags"`
	Cells []RegimeResult `json:"cells"`
	// Robustness has an entry for each arm.
	Robustness []Robustness `json:"robustness"`
}

// RegimeResult is how each arm did in one regime.
type RegimeResult struct {
	Regime string `json:"regime"`
	// TickCount and DurationHours are a run's, on average.
	TickCount      float64       `json:"tickCount"`
	DurationHours  float64       `json:"durationHours"`
	Configurations []ArmInRegime `json:"configurations"`
	// Pairwise are effects on the Sharpe ratio. They are exploratory, and not adjusted.
	Pairwise []RegimeEffect `json:"pairwise"`
}

// ArmInRegime holds means over the units that spent a day or more in the regime.
type ArmInRegime struct {
	ConfigIndex      int                `json:"configIndex"`
	Units            int                `json:"units"`
	Sharpe           *float64           `json:"sharpe"`
	SharpeCI95       *analysis.Interval `json:"sharpeCi95"`
	Sortino          *float64           `json:"sortino"`
	MaxDrawdown      *float64           `json:"maxDrawdown"`
	Pnl              *float64           `json:"pnl"`
	NovelInsightRate *float64           `json:"novelInsightRate"`
	Reason           string             `json:"reason,omitempty"`
}

// RegimeEffect is d_z, of arm A less arm B.
type RegimeEffect struct {
	ConfigA int                `json:"configA"`
	ConfigB int                `json:"configB"`
	CohenD  *float64           `json:"cohenD"`
	CI95    *analysis.Interval `json:"ci95"`
	Reason  string             `json:"reason,omitempty"`
}

// Robustness is the gate on regimes: three of the six cells need an interval of
// the mean Sharpe ratio that lies above 0.
type Robustness struct {
	ConfigIndex           int   `json:"configIndex"`
	Robust                *bool `json:"robust"`
	PositiveSharpeRegimes int   `json:"positiveSharpeRegimes"`
	// TotalRegimes counts the cells that have an interval.
	TotalRegimes int    `json:"totalRegimes"`
	Reason       string `json:"reason,omitempty"`
}

const (
	robustCells  = 3
	ticksPerHour = ticksPerDay / 24
)

var (
	regimeTags = []string{
		"high_volatility", "low_volatility", "trending_up", "trending_down", "sideways",
		"high_gas", "low_gas", "low_liquidity", "high_liquidity",
	}
	volatilities, trends = regimeTags[:2], regimeTags[2:5]
)

func (e *experiment) regimes() Regimes {
	var r Regimes
	for _, tag := range regimeTags {
		r.Tags = append(r.Tags, e.regime(tag))
	}
	for _, volatility := range volatilities {
		for _, trend := range trends {
			r.Cells = append(r.Cells, e.regime(volatility+"+"+trend))
		}
	}
	for index := range e {
		r.Robustness = append(r.Robustness, robustness(r.Cells, index))
	}
	return r
}

func (e *experiment) regime(name string) RegimeResult {
	find := func(run *record.Run) record.Regime {
		if i := slices.IndexFunc(run.Regimes, func(r record.Regime) bool { return r.Regime == name }); i >= 0 {
			return run.Regimes[i]
		}
		return record.Regime{}
	}
	// A Sharpe ratio of a few hours can be anything, and would swamp the mean.
	in := func(read func(record.Regime) *float64) figure {
		return func(run *record.Run) *float64 {
			if r := find(run); r.TickCount >= ticksPerDay {
				return read(r)
			}
			return nil
		}
	}
	result := RegimeResult{Regime: name}
	if ticks := e[fullBardo].observe(func(run *record.Run) *float64 { return new(float64(find(run).TickCount)) }).mean(); ticks != nil {
		result.TickCount, result.DurationHours = *ticks, *ticks/ticksPerHour
	}
	var sharpes [len(treatments)]observations
	for i, a := range e {
		sharpes[i] = a.observe(in(func(r record.Regime) *float64 { return r.Sharpe }))
		sharpe := sharpes[i].estimate()
		result.Configurations = append(result.Configurations, ArmInRegime{
			ConfigIndex: i, Units: sharpe.Units, Sharpe: sharpe.Mean, SharpeCI95: sharpe.CI95, Reason: sharpe.Reason,
			Sortino:          a.observe(in(func(r record.Regime) *float64 { return r.Sortino })).mean(),
			MaxDrawdown:      a.observe(in(func(r record.Regime) *float64 { return &r.MaxDrawdown })).mean(),
			Pnl:              a.observe(in(func(r record.Regime) *float64 { return &r.Pnl })).mean(),
			NovelInsightRate: a.observe(in(func(r record.Regime) *float64 { return r.NovelInsightRate })).mean(),
		})
		for j := range i {
			effect := paired(sharpes[i], sharpes[j])
			result.Pairwise = append(result.Pairwise, RegimeEffect{i, j, effect.CohenD, effect.CI95, effect.Reason})
		}
	}
	return result
}

// Effect returns that of arm a less arm b, where a is the higher index.
func (r RegimeResult) Effect(a, b int) RegimeEffect { return r.Pairwise[a*(a-1)/2+b] }

func robustness(cells []RegimeResult, index int) Robustness {
	r := Robustness{ConfigIndex: index}
	for _, cell := range cells {
		if interval := cell.Configurations[index].SharpeCI95; interval != nil {
			r.TotalRegimes++
			if interval[0] > 0 {
				r.PositiveSharpeRegimes++
			}
		}
	}
	if r.TotalRegimes < robustCells {
		r.Reason = "fewer than three cells have a Sharpe ratio in two or more units"
	} else {
		r.Robust = new(r.PositiveSharpeRegimes >= robustCells)
	}
	return r
}
