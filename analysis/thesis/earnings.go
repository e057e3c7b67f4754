package thesis

import (
	"math"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Amount is a mean in USDC a run, with its test against 0. Under FewestUnits it has no test.
type Amount struct {
	Mean   *float64           `json:"mean"`
	CI95   *analysis.Interval `json:"ci95"`
	PValue *float64           `json:"pValue"`
	// AdjustedP is Benjamini–Hochberg's.
	AdjustedP   *float64 `json:"adjustedP"`
	Significant bool     `json:"significant"`
}

// Positive reports whether the amount is clearly above 0.
func (a Amount) Positive() bool { return a.Significant && *a.Mean > 0 }

// Negative reports whether the amount is clearly below 0.
func (a Amount) Negative() bool { return a.Significant && *a.Mean < 0 }

func adjustAmounts(family []*Amount, alpha float64) {
	for i, adjusted := range adjust(family, func(a *Amount) *float64 { return a.PValue }) {
		family[i].AdjustedP, family[i].Significant = adjusted, significant(adjusted, alpha)
	}
}

// Earnings are what an arm made, against the nothing that cash makes.
type Earnings struct {
	Arm record.Arm `json:"arm"`
	// Net is after all costs. Trading is after those of trading, and before those of running.
	Net     Amount `json:"net"`
	Trading Amount `json:"trading"`
}

// Earn tests what each of some arms made. Each kind of profit, over the arms, is one family.
func Earn(runs []record.Run, design Design, names ...record.Arm) []Earnings {
	arms := make([]arm, len(names))
	for i, name := range names {
		arms[i] = namedArm(runs, name)
	}
	return earn(design, arms...)
}

func earn(design Design, arms ...arm) []Earnings {
	all := make([]Earnings, len(arms))
	var net, trading []*Amount
	for i, a := range arms {
		all[i] = Earnings{a.id, netProfit.of(a, design.Scope).test(design.Scope), tradingProfit.of(a, design.Scope).test(design.Scope)}
		net, trading = append(net, &all[i].Net), append(trading, &all[i].Trading)
	}
	adjustAmounts(net, design.Alpha)
	adjustAmounts(trading, design.Alpha)
	return all
}

// profit is one of the two kinds.
type profit figure

var (
	netProfit profit = netPnl
	// Records of every model version have these two terms.
	tradingProfit profit = func(r *record.Run) *float64 { return new(r.Metrics.GrossPnl - r.Metrics.Trading()) }
)

// of gathers an arm's profit by unit and, on a single history, by day. A run records only
// its net returns by day, so running costs are taken to fall evenly on the days.
func (p profit) of(a arm, scope Scope) sums {
	s := sums{byUnit: a.observe(figure(p))}
	if scope != SingleHistory || len(a.runs) == 0 {
		return s
	}
	s.byDay = make([]float64, len(a.runs[0].DailyReturns))
	budget := a.budget()
	for i := range a.runs {
		run := &a.runs[i]
		equity, running := budget, (*p(run)-run.Metrics.CumulativePnl)/float64(len(s.byDay))
		for day := range min(len(s.byDay), len(run.DailyReturns)) {
			made := equity * run.DailyReturns[day]
			equity += made
			s.byDay[day] += (made + running) / float64(len(a.runs))
		}
	}
	return s
}

// budget is the sum that the arm's returns turn into its profit, to the cent. It is read from the runs,
// since arms and cells may each have their own. It is 0 if no run gained or lost anything.
func (a arm) budget() float64 {
	var moved, share float64
	for i := range a.runs {
		growth := 1.0
		for _, r := range a.runs[i].DailyReturns {
			growth *= 1 + r
		}
		moved, share = moved+math.Abs(a.runs[i].Metrics.CumulativePnl), share+math.Abs(growth-1)
	}
	if share == 0 {
		return 0
	}
	return math.Round(100*moved/share) / 100
}
