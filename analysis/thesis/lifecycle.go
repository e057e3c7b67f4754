package thesis

import "github.com/bardo-sim/bardo/record"

const (
	ticksPerDay = 2160
	// The targets are stated for this many runs of this many days.
	calibrationRuns = 34
	calibrationDays = 60
)

// Target is one figure of Full Bardo's life cycle, beside the range that the model
// is calibrated to on the default synthetic market.
//
// Generations are scaled to 60 days, as 1 + successions a seat × 60/days. A cause of death that never occurred is a miss
// only in an experiment as large as 34 runs of 60 days, and too few trades are a miss only where an edge is planted.
type Target struct {
	// Name identifies the figure to a script, and Label to a reader.
	Name  string   `json:"name"`
	Label string   `json:"label"`
	Value *float64 `json:"value"`
	// Min and Max are inclusive, and nil where there is no limit.
	Min *float64 `json:"min"`
	Max *float64 `json:"max"`
	// Met is nil if there is no limit, or for the Reason given.
	Met    *bool  `json:"met"`
	Reason string `json:"reason,omitempty"`
}

func lifeCycle(a arm, days float64) []Target {
	// per divides one mean over units by another.
	per := func(top, bottom func(*record.Run) float64) *float64 {
		x := a.observe(func(r *record.Run) *float64 { return new(top(r)) }).mean()
		y := a.observe(func(r *record.Run) *float64 { return new(bottom(r)) }).mean()
		if x == nil || y == nil || *y <= 0 {
			return nil
		}
		return new(*x / *y)
	}
	golemDays := func(r *record.Run) float64 { return float64(r.Counts.GolemTicks) / ticksPerDay }
	ticks := func(r *record.Run) float64 { return float64(r.Counts.GolemTicks) }
	tier0 := per(func(r *record.Run) float64 { return 100 * float64(r.Counts.Tier0) }, ticks)
	tier1 := per(func(r *record.Run) float64 { return 100 * float64(r.Counts.Tier1) }, ticks)
	tier2 := per(func(r *record.Run) float64 { return 100 * float64(r.Counts.Tier2) }, ticks)
	costs := per(func(r *record.Run) float64 { return r.Metrics.Running() }, golemDays)
	trades := per(func(r *record.Run) float64 { return float64(r.Counts.Trades) }, golemDays)
	dreams := per(func(r *record.Run) float64 { return float64(r.Counts.Dreams) }, golemDays)

	// A seat starts with one Golem however short the run, so only successions scale.
	generations := per(
		func(r *record.Run) float64 {
			founders := min(r.Counts.Births, r.Counts.Seats)
			return float64(founders)*days + float64(r.Counts.Births-founders)*calibrationDays
		},
		func(r *record.Run) float64 { return float64(r.Counts.Seats) * days },
	)

	return []Target{
		newTarget("tier0Percent", "Ticks on routine, tier 0 (%)", tier0, new(75.0), new(85.0)),
		newTarget("tier1Percent", "Ticks on recall, tier 1 (%)", tier1, nil, nil),
		newTarget("tier2Percent", "Ticks on deliberation, tier 2 (%)", tier2, nil, nil),
		newTarget("generationsPerSeat", "Generations a seat in 60 days", generations, new(3.0), new(8.0)),
		newTarget("dreamsPerGolemDay", "Dreams a Golem-day", dreams, new(1.0), new(4.0)),
		newTarget("runningCostPerGolemDay", "Running costs a Golem-day (USDC)", costs, new(1.0), new(3.5)),
		a.trading(trades),
		a.deaths("economicDeaths", "Economic deaths, all runs", days, func(d record.Deaths) int64 { return d.Economic }),
		a.deaths("epistemicDeaths", "Epistemic deaths, all runs", days, func(d record.Deaths) int64 { return d.Epistemic }),
		a.deaths("stochasticDeaths", "Stochastic deaths, all runs", days, func(d record.Deaths) int64 { return d.Stochastic }),
	}
}

// waive leaves the figures, and judges none of them.
func waive(targets []Target, reason string) {
	for i, t := range targets {
		if t.Met != nil {
			targets[i].Met, targets[i].Reason = nil, reason
		}
	}
}

func dreamConfirmation(a arm) Target {
	var dreamt, confirmed float64
	for _, run := range a.runs {
		dreamt, confirmed = dreamt+float64(run.Counts.Hypotheses), confirmed+float64(run.Counts.HypothesesPromoted)
	}
	t := newTarget("dreamConfirmationPercent", "Dreamt hypotheses confirmed live (%)", new(100*confirmed/dreamt), new(3.0), new(10.0))
	if dreamt == 0 {
		t.Value, t.Met, t.Reason = nil, nil, "nothing was dreamt"
	}
	return t
}

// trading checks that Golems trade where an edge is planted. Elsewhere a competent one stays in cash.
func (a arm) trading(perGolemDay *float64) Target {
	t := newTarget("tradesPerGolemDay", "Trades a Golem-day", perGolemDay, new(1.0), nil)
	if t.Met != nil && !*t.Met && a.runs[0].Yardsticks != nil && a.runs[0].Yardsticks.Informed == nil {
		t.Met, t.Reason = nil, "the target is for a market with an edge"
	}
	return t
}

// deaths checks that a clock killed at all. A rare cause may well not occur in a
// small experiment, and is then not counted as a miss.
func (a arm) deaths(name, label string, days float64, count func(record.Deaths) int64) Target {
	if len(a.runs) == 0 {
		return newTarget(name, label, nil, new(1.0), nil)
	}
	total := 0.0
	for _, run := range a.runs {
		total += float64(count(run.Counts.Deaths))
	}
	t := newTarget(name, label, &total, new(1.0), nil)
	if total == 0 && float64(len(a.runs))*days < calibrationRuns*calibrationDays {
		t.Met, t.Reason = nil, "the target is for 34 runs of 60 days"
	}
	return t
}

func newTarget(name, label string, value, low, high *float64) Target {
	t := Target{Name: name, Label: label, Value: value, Min: low, Max: high}
	switch {
	case value == nil:
		t.Reason = "no Full Bardo Golem lived"
	case low != nil || high != nil:
		t.Met = new((low == nil || *value >= *low) && (high == nil || *value <= *high))
	}
	return t
}
