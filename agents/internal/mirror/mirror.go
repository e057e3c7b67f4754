// Package mirror is the Slow Mirror, in which a Golem reviews its days, its weeks and its life.
// Evidence asks whether a rule predicts; a review asks whether acting on it made money.
package mirror

import (
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/voice"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params set what a review concludes.
type Params struct {
	MinCitations         int     `json:"minCitations" min:"1" max:"1e6" source:"spec" doc:"Trades on a rule before it is audited"`
	DemoteBelowUsdc      float64 `json:"demoteBelowUsdc" min:"-1e9" max:"1e9" source:"spec" doc:"Mean profit a trade below which a rule is demoted"`
	InvestigateBelowUsdc float64 `json:"investigateBelowUsdc" min:"-1e9" max:"1e9" source:"spec" doc:"Mean profit a trade below which a phage is set on a rule"`
	ThriftStep           float64 `json:"thriftStep" min:"0" max:"0.1" source:"assumed" doc:"Daily change in the T2 threshold, by whether T2 paid off"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{MinCitations: 3, DemoteBelowUsdc: -1, InvestigateBelowUsdc: 0.5, ThriftStep: 0.02}
}

// Parts are what the mirror works with.
type Parts struct {
	Kit     *kit.Kit
	Timer   kit.Timer
	Params  *Params
	Book    rules.Book
	Trades  Trades
	Regrets *legacy.Regrets
	// Suspect is where it names a rule for a phage.
	Suspect *grimoire.Claim
	// Voice is nil unless a language model tells the reviews.
	Voice *voice.Voice
	// ByRules says that T2 is judged by the rules that it finds, and not by its forecasts.
	ByRules bool
}

// Trades is the part of a desk that a review may see.
type Trades interface {
	Trades() []imagination.Trade
	Fills() int64
}

// Mirror is one Golem's.
type Mirror struct {
	Parts
	// Thrift multiplies the threshold of T2.
	Thrift float64
	// PaidOff says that T2 has earned its price today.
	PaidOff bool
	// accuracy is that of all its forecasts, and byTier of today's by the tier that made them.
	accuracy tally.Mean
	byTier   [tally.Tiers]tally.Mean
	// forecastTier is the tier behind the forecast that the next lesson will score.
	forecastTier tally.Tier
	// starts holds the Golem's totals as each horizon's period began.
	starts    [len(horizons)]period
	citations [16]citation
}

var horizons = [...]struct {
	name string
	days sim.Tick
}{{"daily", 1}, {"weekly", 7}, {"epoch", 30}}

// period is a seat's running totals.
type period struct {
	tick     sim.Tick
	fills    int64
	accuracy tally.Mean
	books    ledger.Statement
}

// Begin clears the mirror for a newborn.
func (m *Mirror) Begin(parts Parts) {
	*m = Mirror{Parts: parts, Thrift: 1, accuracy: m.accuracy}
	now := m.totals()
	m.starts = [...]period{now, now, now}
}

func (m *Mirror) totals() period {
	return period{m.Kit.Now, m.Trades.Fills(), m.accuracy, m.Kit.Books()}
}

// Study credits the forecast just scored to the tier that made it, and notes the tier behind the next.
func (m *Mirror) Study(accuracy float64, next tally.Tier) {
	if m.Kit.Frame.Informed(market.ForecastTicks) {
		m.accuracy.Add(accuracy)
		m.byTier[m.forecastTier].Add(accuracy)
	}
	m.forecastTier = next
}

// Schedule sets the timer for a day from now.
func (m *Mirror) Schedule() { m.Timer.After(market.TicksPerDay, 0) }

// Wake holds the reviews that fall due on this day of the Golem's life.
func (m *Mirror) Wake() {
	for h, horizon := range horizons {
		if m.Kit.Age()/market.TicksPerDay%horizon.days == 0 {
			m.review(h, horizon.name)
		}
	}
	m.weighThinking()
	m.Schedule()
}

// ReviewLife is the review of a death that is not sudden.
func (m *Mirror) ReviewLife() { m.review(len(horizons)-1, "death") }

// A review's guard enters as a doubtful rule, which expects a third of hits.
const guardConfidence, guardEstimate = 0.3, 1.0 / 3

// review looks back over one period. The longer ones also turn its worst trade into a guard.
func (m *Mirror) review(h int, name string) {
	k, start := m.Kit, &m.starts[h]
	if m.Voice == nil {
		k.Pay(ledger.Review, k.Prices.Tier[tally.T1])
	}
	k.Tally.Counts[tally.Reviews]++
	var guard grimoire.Claim
	if worst := m.worstTradeSince(start.tick); h > 0 && worst != nil {
		guard = grimoire.Guard(grimoire.SizeGuard, m.Regrets.Telltale(worst.Reading))
	}
	if k.Tracing || m.Voice != nil {
		m.narrate(name, start, guard)
	}
	m.audit()
	if guard.When != 0 {
		m.Book.Adopt(grimoire.Rule{Claim: guard, Kind: grimoire.Warning, Origin: grimoire.FromEpisodes, Confidence: guardConfidence, Estimate: guardEstimate}, k.Now)
	}
	*start = m.totals()
}

func (m *Mirror) worstTradeSince(tick sim.Tick) (worst *imagination.Trade) {
	trades := m.Trades.Trades()
	for i := range trades {
		if t := &trades[i]; t.ClosedAt > tick && t.Net < 0 && (worst == nil || t.Net < worst.Net) {
			worst = t
		}
	}
	return worst
}

const leastThrift, mostThrift = 0.9, 1.1

// weighThinking makes T2 a little rarer if it has not paid off today, and a little commoner if it has.
func (m *Mirror) weighThinking() {
	cheap, dear := m.byTier[tally.T1], m.byTier[tally.T2]
	if cheap.N > 0 && dear.N > 0 {
		m.PaidOff = dear.Sum/dear.N > cheap.Sum/cheap.N
	}
	step := m.Params.ThriftStep
	if m.PaidOff {
		step = -step
	}
	if m.ByRules || cheap.N > 0 && dear.N > 0 {
		m.Thrift = portable.Clamp(m.Thrift+step, leastThrift, mostThrift)
	}
	m.PaidOff, m.byTier = false, [tally.Tiers]tally.Mean{}
}
