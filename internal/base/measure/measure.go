// Package measure lists the figures of a run that a reader is shown, with how each is
// named and written. A row here puts a figure in the reports of every experiment but a
// sweep, whose runs.csv has every number of record.Metrics without one.
package measure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// Measure is one figure of a run.
type Measure struct {
	// Key is the name in JSON of a measure that a verdict rests on, and is empty for the others.
	Key string
	// Label names it in a table, and Words in a sentence, if the label in small letters will not do.
	Label, Words  string
	Unit, Meaning string
	Format        Format
	LowerIsBetter bool
	// Trading marks what an arm could win by, instead of by knowing more.
	Trading bool
	// Brief marks what the short summary of a run shows.
	Brief bool
	// Optional marks what few experiments have, so that the others show no row for it.
	Optional bool
	// Read returns nil if the run has no such figure.
	Read func(*run) *float64
}

type run = record.Run

// Format is a way to write a number.
type Format int

// Plain has about three digits, Percent is for a share, and Whole for a count.
const (
	Plain Format = iota
	Signed
	Percent
	Whole
)

const usdc = "USDC a run"

// All is in the order of a run's table: money, risk, learning and life.
var All = []Measure{
	{Key: "sharpeRatio", Label: "Sharpe ratio", Words: "the Sharpe ratio", Unit: "annualised", Meaning: "net of all costs", Trading: true, Brief: true, Read: func(r *run) *float64 { return r.Metrics.SharpeRatio }},
	{Label: "Gross Sharpe ratio", Unit: "annualised", Meaning: "before all costs", Trading: true, Read: func(r *run) *float64 { return r.Metrics.GrossSharpe }},
	{Key: "cumulativePnl", Label: "Profit", Unit: usdc, Meaning: "net of all costs", Format: Signed, Trading: true, Read: func(r *run) *float64 { return &r.Metrics.CumulativePnl }},
	{Label: "Gross profit", Unit: usdc, Meaning: "before all costs", Format: Signed, Trading: true, Read: func(r *run) *float64 { return &r.Metrics.GrossPnl }},
	{Label: "Trading profit", Unit: usdc, Meaning: "after trading costs, and before running costs", Format: Signed, Read: func(r *run) *float64 { return &r.Metrics.TradingPnl }},
	{Label: "Gross from spot", Unit: usdc, Format: Signed, Read: func(r *run) *float64 { return &r.Metrics.SpotPnl }},
	{Label: "Gross from liquidity", Unit: usdc, Format: Signed, Read: func(r *run) *float64 { return new(r.Metrics.GrossPnl - r.Metrics.SpotPnl) }},
	{Label: "Trading costs", Unit: usdc, Meaning: "pool fees, price impact and gas", Trading: true, Read: func(r *run) *float64 { return new(r.Metrics.Trading()) }},
	{Label: "Running costs", Unit: usdc, Meaning: "thinking, dreams, memory, upkeep, deaths and births", Trading: true, Read: func(r *run) *float64 { return new(r.Metrics.Running()) }},
	{Label: "Sortino ratio", Unit: "annualised", Read: func(r *run) *float64 { return r.Metrics.SortinoRatio }},
	{Label: "Deepest drawdown", Meaning: "of peak equity", Format: Percent, Trading: true, Brief: true, Read: func(r *run) *float64 { return &r.Metrics.MaxDrawdown }},
	{Label: "Exposure", Meaning: "mean share of equity held in positions", Format: Percent, Trading: true, Brief: true, Read: func(r *run) *float64 { return r.Metrics.Exposure }},
	{Label: "Volume", Meaning: "of the pool's", Format: Percent, Read: func(r *run) *float64 { return r.Metrics.PoolVolumeShare }},
	{Label: "Liquidity", Meaning: "of the pool's", Format: Percent, Optional: true, Read: func(r *run) *float64 { return r.Metrics.PoolLiquidityShare }},
	{Label: "Cost of crowding", Unit: usdc, Meaning: "dearer swaps and lost fees in a shared pool; already counted in the profit", Brief: true, Optional: true, Read: func(r *run) *float64 { return r.Metrics.CrowdingCost }},
	{Label: "Trades", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Trades) }},

	{Key: "novelInsightRate", Label: "Novel insights", Unit: "per 1,000 ticks", Meaning: "new rules that held up", Read: func(r *run) *float64 { return r.Metrics.NovelInsightRate }},
	{Key: "grimoireStaleRate", Label: "Stale rules", Unit: "share", Meaning: "rules in use that no longer predict", LowerIsBetter: true, Read: func(r *run) *float64 { return r.Metrics.GrimoireStaleRate }},
	{Key: "epistemicFitness", Label: "Forecast skill", Unit: "0 to 1", Meaning: "epistemic fitness", Read: func(r *run) *float64 { return r.Metrics.EpistemicFitness }},
	{Key: "regimeAdaptationTicks", Label: "Ticks to adapt", Unit: "ticks of 40 s", Meaning: "after the market changes regime", LowerIsBetter: true, Read: func(r *run) *float64 { return r.Metrics.RegimeAdaptationTicks }},
	{Label: "Lead over persistence", Meaning: "forecast skill, less that of expecting no change", Optional: true, Read: func(r *run) *float64 { return r.Metrics.ForecastSkill }},
	{Label: "Ticks to find the edge", Meaning: "from the start, and from each move of a planted edge", LowerIsBetter: true, Optional: true, Read: func(r *run) *float64 { return r.Metrics.EdgeAdaptationTicks }},
	{Label: "Dreams", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Dreams) }},
	{Label: "Hypotheses dreamt", Format: Whole, Read: func(r *run) *float64 { return count(r.Counts.Hypotheses) }},
	{Label: "Hypotheses confirmed", Meaning: "by live outcomes; 3% to 10% is thought healthy", Format: Percent, Read: func(r *run) *float64 { return r.Metrics.DreamHypothesisValidationRate }},

	{Label: "Golems born", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Births) }},
	{Label: "Economic deaths", Meaning: "of a lost stake", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Deaths.Economic) }},
	{Label: "Epistemic deaths", Meaning: "of skill or age", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Deaths.Epistemic) }},
	{Label: "Stochastic deaths", Meaning: "of chance", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.Deaths.Stochastic) }},
	{Label: "Seats that ran out of money", Format: Whole, Brief: true, Read: func(r *run) *float64 { return count(r.Counts.ClosedSeats) }},
	{Label: "Golem-ticks", Format: Whole, Read: func(r *run) *float64 { return count(r.Counts.GolemTicks) }},
	{Label: "Ticks on routine", Format: Percent, Read: func(r *run) *float64 { return ofTicks(r, r.Counts.Tier0) }},
	{Label: "Ticks on recall", Format: Percent, Read: func(r *run) *float64 { return ofTicks(r, r.Counts.Tier1) }},
	{Label: "Ticks on deliberation", Format: Percent, Read: func(r *run) *float64 { return ofTicks(r, r.Counts.Tier2) }},
	{Label: "Time thriving", Format: Percent, Read: inPhase(func(s record.PhaseShare) float64 { return s.Thriving })},
	{Label: "Time stable", Format: Percent, Read: inPhase(func(s record.PhaseShare) float64 { return s.Stable })},
	{Label: "Time in conservation", Format: Percent, Read: inPhase(func(s record.PhaseShare) float64 { return s.Conservation })},
	{Label: "Time declining", Format: Percent, Read: inPhase(func(s record.PhaseShare) float64 { return s.Declining })},
	{Label: "Time terminal", Format: Percent, Read: inPhase(func(s record.PhaseShare) float64 { return s.Terminal })},
	{Label: "Time held back", Meaning: "in the conservation phase or worse", Format: Percent, Trading: true, Read: inPhase(func(s record.PhaseShare) float64 { return s.Conservation + s.Declining + s.Terminal })},
}

// Of returns the measure with a key, which must be one of the table's.
func Of[Key ~string](key Key) Measure {
	return All[slices.IndexFunc(All, func(m Measure) bool { return m.Key == string(key) })]
}

// Heading is the label, with the currency if it is of money.
func (m Measure) Heading() string {
	if m.Unit == usdc {
		return m.Label + " (USDC)"
	}
	return m.Label
}

// InWords is its name in a sentence.
func (m Measure) InWords() string { return cmp.Or(m.Words, strings.ToLower(m.Label)) }

func count(n int64) *float64 { return new(float64(n)) }

func ofTicks(r *run, ticks int64) *float64 {
	if r.Counts.GolemTicks == 0 {
		return nil
	}
	return new(float64(ticks) / float64(r.Counts.GolemTicks))
}

func inPhase(share func(record.PhaseShare) float64) func(*run) *float64 {
	return func(r *run) *float64 {
		if r.Metrics.PhaseShare == nil {
			return nil
		}
		return new(share(*r.Metrics.PhaseShare))
	}
}
