// Package mindv1 is how a Golem of model version 1 learns and decides. It forecasts only
// when a surprise makes it deliberate, and then by the few rules that it recalls best.
//
// Stored results are verified against it, so nothing that it computes may change.
package mindv1

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Lesson is what every Golem is shown at one tick of teaching.
type Lesson struct {
	grimoire.Lesson
	// Guess is the forecast of the base rates alone.
	Guess grimoire.Forecast
}

// Guess returns the forecast that the base rates alone would give.
func Guess(past *market.Past) (f grimoire.Forecast) {
	rates := past.BaseRates(0)
	f.Levels = rates.Likeliest()
	for p := range rates {
		f.Chances[p] = rates[p][f.Levels.Level(market.Probe(p))]
	}
	return f
}

// Parts are what a mind works with.
type Parts struct {
	Kit    *kit.Kit
	Trader *trader.Trader
	Policy *policy.Policy
	Scorer *rules.Scorer
	// Guess and Pools are the clade's, which keeps them up to date.
	Guess *grimoire.Forecast
	Pools *trader.PoolOutlooks
	// GuardConfidence is that from which a guard acts, and ContraryShare the share of retrievals made in the opposite mood.
	GuardConfidence, ContraryShare float64
}

// Mind is one Golem's.
type Mind struct {
	grimoire.Store
	Parts
	episodes   grimoire.Episodes
	distilling sim.Stream
	cache      decisionCache
	// biases are those of the present mood, and of its contrary.
	biases [2]grimoire.Bias
	// owed rises with each retrieval. At 1 it buys one in the contrary mood, which keeps a mood from feeding on itself.
	owed       float64
	retrievals uint
	recalls    [3]grimoire.Recall
}

// Begin empties the mind for a newborn.
func (m *Mind) Begin(parts Parts, params *grimoire.Params, stepFloor float64, watcher grimoire.Watcher) {
	*m = Mind{Parts: parts, distilling: parts.Kit.Key.For("distillation")}
	m.Reset(params, stepFloor, watcher)
	m.Trader.Decision.Forecast = *m.Guess
}

// Study tests the rules against a lesson, and remembers it as an episode. An empty
// reading, which is a sleeper's, resolves open predictions and opens none.
func (m *Mind) Study(lesson *Lesson, reading market.Reading) {
	m.Learn(&lesson.Lesson, reading)
	m.episodes.Record(&lesson.Lesson, reading)
}

// longShare is the share of candidates about direction that look an hour ahead.
const longShare = 0.75

// Distil proposes one rule from recent episodes.
func (m *Mind) Distil(attention *traits.Attention, found *grimoire.Candidate) (ok bool) {
	dimension := m.Scorer.Pick(m.distilling.Float64())
	horizon := grimoire.Horizon(portable.OneIf(m.distilling.Float64() < longShare) & portable.OneIf(dimension == grimoire.Direction))
	*found, ok = m.episodes.Distil(dimension, horizon, attention.Attend(m.distilling.Uint64()))
	return ok
}

// Episodes are the latest lessons.
func (m *Mind) Episodes() *grimoire.Episodes { return &m.episodes }

// Replay tests a claim on them.
func (m *Mind) Replay(claim grimoire.Claim) (cases int, lift float64) {
	return m.episodes.Replay(claim)
}

// Unsettle drops the decisions that are cached.
func (m *Mind) Unsettle() { m.cache.flush() }

// Doubt lowers a rule's confidence, and unsettles the mind.
func (m *Mind) Doubt(claim grimoire.Claim, confidence float64, now sim.Tick) {
	m.Store.Doubt(claim, confidence, now)
	m.Unsettle()
}

// Tilt has a mood favour the rules that are like it.
func (m *Mind) Tilt(affect *daimon.Daimon) {
	congruent, contrary := affect.Congruence()
	for label := range congruent {
		m.biases[0].Set(uint8(label), congruent[label])
		m.biases[1].Set(uint8(label), contrary[label])
	}
}

// AppendOffers appends the rules that are ready to be shared.
func (m *Mind) AppendOffers(offers []grimoire.Rule, threshold float64, limit int) []grimoire.Rule {
	m.Offer(threshold, limit, func(rule *grimoire.Rule) { offers = append(offers, *rule) })
	return offers
}

// AppendActedOn appends the playbook, and the guards in use.
func (m *Mind) AppendActedOn(actedOn []grimoire.Rule, of rules.Dimensions) []grimoire.Rule {
	for d := range grimoire.Dimension(grimoire.Dimensions) {
		if of.Has(d) {
			actedOn = m.AppendObeyed(actedOn, m.GuardConfidence, d)
		}
	}
	return actedOn
}
