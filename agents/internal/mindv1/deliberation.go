package mindv1

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// sampleEvery is how many deliberations pass between two that are measured closely.
const sampleEvery = 32

// Deliberate revises the trader's decision. It returns the tier that this took, which is
// T0 if the cache knew the answer, and the rule of direction that came to mind.
func (m *Mind) Deliberate(reading market.Reading, urgent, moody bool) (tally.Tier, *grimoire.Rule) {
	k, d := m.Kit, &m.Trader.Decision
	if urgent {
		m.cache.flush()
	}
	if cached := m.cache.answer(reading, k.Now); cached != nil {
		*d = *cached
		return tally.T0, nil
	}
	recalls := m.recalls[:1]
	if d.Tier = m.Policy.TierFor(k.Frame.Surprise, urgent); d.Tier == tally.T2 {
		recalls = m.recalls[:]
	}
	m.owed += m.ContraryShare
	contrary := int(m.owed) & 1
	m.owed -= float64(contrary)
	m.Retrieve(reading, &m.biases[contrary], recalls)
	leant, recalled := m.decide(d, recalls), m.Recalled(&recalls[0], grimoire.Direction)
	if m.retrievals++; m.retrievals%sampleEvery == 0 {
		m.sample(leant, moody, reading, recalls)
	}
	analyses, life := m.Policy.Cache()
	m.cache.record(reading, d, k.Now, life, analyses)
	return d.Tier, recalled
}

// WouldDecide is a deliberation at T1 that changes nothing.
func (m *Mind) WouldDecide(reading market.Reading) (d trader.Decision) {
	var recalls [1]grimoire.Recall
	m.Retrieve(reading, &m.biases[0], recalls[:])
	m.decide(&d, recalls[:])
	return d
}

// sample measures a deliberation, and repeats it with no mood to see whether that mattered.
func (m *Mind) sample(leant, moody bool, reading market.Reading, recalls []grimoire.Recall) {
	d, rates, followed := &m.Trader.Decision, &m.Kit.Tally.Rates, portable.OneIf(leant)
	for p := market.Volatility; p < market.ForecastProbes; p++ {
		followed += portable.OneIf(d.Forecast.Chances[p] != m.Guess.Chances[p])
	}
	rates[tally.RetrievalHits].Add(float64(followed) / market.ForecastProbes)
	for i := range recalls {
		for d := range grimoire.Dimension(grimoire.Dimensions) {
			rates[tally.ContextUse].Count(m.Recalled(&recalls[i], d).Confidence > 0)
		}
	}
	if moody {
		var sober trader.Decision
		m.Retrieve(reading, &grimoire.Bias{}, recalls)
		m.decide(&sober, recalls)
		rates[tally.Reversals].Count(!sober.Agrees(d.Forecast.Levels, d.Verdict))
	}
}

// decide weighs the rules retrieved, and reports whether any leant the forecast of direction.
func (m *Mind) decide(d *trader.Decision, recalls []grimoire.Recall) (leant bool) {
	f, t := &d.Forecast, m.Trader
	*f = *m.Guess
	d.Guards = rules.Dimensions(m.Advise(f, recalls, m.GuardConfidence))
	d.Outlook.Pool = m.Pools.Of(f.Levels) * t.Optimism
	lean := m.lean(d, recalls)
	d.Stances = t.WeighUp(&d.Outlook, &t.Style)
	if lean == 0 {
		return false
	}
	// An hour's drift of z standard deviations adds about 0.15z to the chance of
	// the outer tercile of a ten-minute return.
	f.Levels = f.Levels.With(market.Momentum, trader.Level(lean > 0, lean < 0))
	f.Chances[market.Momentum] = float32(1.0/3 + 0.15*math.Abs(lean)/float64(len(recalls)))
	return true
}

// rootTicks scales a standard deviation from one tick to each horizon.
var rootTicks = [2]float64{math.Sqrt(float64(grimoire.Short.Ticks())), math.Sqrt(float64(grimoire.Long.Ticks()))}

// lean sums what the rules of direction expect. Every one counts in that, but only the actionable ones shape the outlook.
func (m *Mind) lean(d *trader.Decision, recalls []grimoire.Recall) (lean float64) {
	var expected, trust float64
	d.Cites, d.Outlook.Spot, d.Outlook.Horizon = grimoire.Claim{}, 0, grimoire.Short
	for i := range recalls {
		rule := m.Recalled(&recalls[i], grimoire.Direction)
		if rule.Estimate <= 0 {
			continue
		}
		weighted := float64(rule.Sign() * float64(rule.Estimate*rule.Confidence))
		lean += weighted
		if rule.Actionable() {
			if trust == 0 {
				d.Cites = rule.Claim
			}
			expected += float64(weighted * rootTicks[rule.Horizon&1])
			trust += float64(rule.Confidence)
			d.Outlook.Horizon |= rule.Horizon
		}
	}
	if trust > 0 {
		d.Outlook.Spot = expected * float64(m.Kit.Frame.Sigma) * m.Trader.Optimism / trust
	}
	return lean
}
