package imagination

import "github.com/bardo-sim/bardo/market"

// threat is a known disaster: the signs that it shows, and what follows them.
type threat struct {
	name string
	// tier is 1 for the gravest, and 3 for slow erosion.
	tier  int
	signs market.Reading
	// move is the return over an hour. gas and impact multiply the costs of a swap.
	move, gas, impact float64
	probability       float64
}

func signs(a market.Probe, levelA market.Level, b market.Probe, levelB market.Level) market.Reading {
	return only(a, levelA).With(b, levelB)
}

var threats = [...]threat{
	{"a flash crash", 1, signs(market.Momentum, market.Low, market.Volatility, market.High), -0.25, 10, 5, 0.3},
	{"an exploit", 1, signs(market.Yield, market.High, market.Gas, market.High), -0.15, 20, 20, 0.1},
	{"a liquidation cascade", 1, signs(market.Trend, market.Low, market.Gas, market.High), -0.20, 30, 3, 0.3},
	{"a rug pull", 1, signs(market.Liquidity, market.Low, market.Momentum, market.Low), -0.40, 2, 100, 0.1},
	{"oracle manipulation", 1, signs(market.Stretch, market.High, market.Liquidity, market.Low), -0.10, 1, 10, 0.2},
	{"a sandwich", 2, signs(market.Liquidity, market.Low, market.Yield, market.High), 0, 1, 2000, 0.6},
	{"a spike in loss against holding", 2, signs(market.Turbulence, market.High, market.Momentum, market.High), 0.12, 2, 1, 0.5},
	{"a gas war", 2, signs(market.Gas, market.High, market.Volatility, market.High), 0, 500, 1, 0.5},
	{"a liquidity exit", 2, signs(market.Liquidity, market.Low, market.Turbulence, market.High), -0.02, 1, 1000, 0.4},
	{"a slow decline", 3, signs(market.Drift, market.Low, market.Turbulence, market.Low), -0.01, 1, 1, 0.8},
}

var severityByTier = [...]float64{1: 0.8, 2: 0.5, 3: 0.3}

// coverageCycles is the number of dreams for which a rehearsal counts as recent.
const coverageCycles = 7

// rehearse plays the most pressing threat.
func (m *Mind) rehearse() {
	chosen, highest := 0, 0.0
	for i := range threats {
		if priority := m.priority(i); priority > highest {
			chosen, highest = i, priority
		}
	}
	m.rehearsed[chosen] = m.cycle
	t := &threats[chosen]
	m.simulate(t.name, t.signs, step{move: t.move, gas: t.gas, impact: t.impact}, severityByTier[t.tier], t.probability)
}

// priority weighs a recent loss under a threat's signs, its probability, its
// severity, and the time since its last rehearsal.
func (m *Mind) priority(i int) float64 {
	t, memory := &threats[i], m.memory
	staleness := 1.0
	if m.rehearsed[i] != 0 {
		staleness = min(float64(m.cycle-m.rehearsed[i])/coverageCycles, 1)
	}
	if staleness == 0 {
		return 0
	}
	priority := float64(0.25*t.probability) + float64(0.25*severityByTier[t.tier]) + float64(0.2*staleness)
	for _, trade := range memory.Trades[max(len(memory.Trades)-3, 0):] {
		if trade.Net < 0 && trade.Reading.Meets(t.signs) {
			priority += 0.3
			break
		}
	}
	if now := memory.Past.Ago(0); t.tier == 1 {
		weight := 1.0
		for _, danger := range [...]market.Regime{market.HighVolatility, market.LowLiquidity} {
			if now.Regime&danger != 0 {
				weight++
			}
		}
		priority *= weight
	}
	return priority
}

// simulate plays an hour that is unremarkable but for the signs, and
// in which the blow falls.
func (m *Mind) simulate(name string, signs market.Reading, blow step, severity, probability float64) {
	s := scenario{source: threatResponse, name: name, episode: m.memory.now(), probability: probability}
	blow.reading, blow.move = overlay(allMiddle, signs), blow.move/scenarioSteps
	for i := range s.steps {
		s.steps[i] = blow
	}
	if m.play(s) {
		m.dream.Dread = max(m.dream.Dread, severity)
	}
}

// allMiddle is an unremarkable market.
const allMiddle market.Reading = 2 * market.EveryProbe

// ThreatCoverage is the share of the gravest threats rehearsed in the last seven dreams.
func (m *Mind) ThreatCoverage() float64 {
	var covered, gravest float64
	for i := range threats {
		if threats[i].tier == 1 {
			gravest++
			if m.rehearsed[i] != 0 && m.cycle-m.rehearsed[i] < coverageCycles {
				covered++
			}
		}
	}
	return covered / gravest
}
