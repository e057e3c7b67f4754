package imagination

import (
	"cmp"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const scenarioSteps = 6

// scenario is an hour of a market that has not happened, in steps of market.ForecastTicks.
type scenario struct {
	source Source
	name   string
	// episode is the tick of the memory that it was made from.
	episode sim.Tick
	// probability is that of a known threat, or 0 for a market made from memories.
	probability float64
	steps       [scenarioSteps]step
}

// plausibility runs from 0 to 1. A made-up market has less the more of an hour's standard deviations its price moves.
func (s *scenario) plausibility(deviation float64) float64 {
	move := 0.0
	for i := range s.steps {
		move += s.steps[i].move / deviation
	}
	return cmp.Or(s.probability, 1/(1+float64(move*move)))
}

// step is what the probes read, and what then happens.
type step struct {
	reading market.Reading
	// move is the return. gas and impact multiply the present costs of a swap.
	move, gas, impact float64
}

// forebode spends one act on what could go wrong: half on known threats, half on invented markets.
func (m *Mind) forebode() {
	turn := m.turns.foreboding.next(6)
	switch {
	case turn%2 == 0:
		if m.act(m.params.Threats) {
			m.rehearse()
		}
	case !m.act(m.params.Scenarios):
	case turn == 1:
		m.play(m.recombine())
	case turn == 3:
		m.play(m.extrapolate())
	default:
		m.play(m.activate())
	}
}

// remembered draws a tick of the dreamer's life, within the last week, that has an hour after it.
func (m *Mind) remembered() sim.Tick {
	latest := m.memory.now() - market.TicksPerHour
	return latest - sim.Tick(m.stream.IntN(int(min(max(latest-m.memory.BornAt, 0), 7*market.TicksPerDay))+1))
}

// recall is the step that began at a tick.
func (m *Mind) recall(tick sim.Tick) step {
	then, now := m.memory.at(tick), m.memory.Past.Ago(0)
	return step{
		reading: then.Reading,
		move:    m.memory.at(tick+market.ForecastTicks).Price/then.Price - 1,
		gas:     float64(then.GasPriceUSD) / max(float64(now.GasPriceUSD), 1e-30),
		impact:  float64(now.Liquidity) / max(float64(then.Liquidity), 1),
	}
}

// recombine takes the prices of one episode, the liquidity of a second and the gas of a third.
func (m *Mind) recombine() scenario {
	s := scenario{source: recombination, name: "three episodes recombined", episode: m.remembered()}
	liquidity, gas := m.recall(m.remembered()), m.recall(m.remembered())
	for i := range s.steps {
		step := m.recall(s.episode + sim.Tick(i)*market.ForecastTicks)
		step.reading = step.reading.With(market.Liquidity, liquidity.reading.Level(market.Liquidity)).With(market.Gas, gas.reading.Level(market.Gas))
		step.impact, step.gas = liquidity.impact, gas.gas
		s.steps[i] = step
	}
	return s
}

// extrapolate lets the last hour's changes in price, gas and liquidity go on, ever faster.
func (m *Mind) extrapolate() scenario {
	s := scenario{source: extrapolation, name: "the last hour's trend carried on", episode: m.memory.now()}
	now, before := m.memory.Past.Ago(0), m.recall(s.episode-market.TicksPerHour)
	trend := now.Price/m.memory.Past.Ago(market.TicksPerHour).Price - 1
	next := step{reading: now.Reading, gas: 1, impact: 1}
	for i := range s.steps {
		next.move = trend * float64(i+1) / scenarioSteps
		next.gas, next.impact = next.gas/max(before.gas, 0.25), next.impact/max(before.impact, 0.25)
		s.steps[i] = next
	}
	return s
}

// activate strings three memories together, however unrelated.
func (m *Mind) activate() scenario {
	s := scenario{source: stochasticActivation, name: "three random memories"}
	for i := 0; i < scenarioSteps; i += 2 {
		s.episode = m.remembered()
		s.steps[i], s.steps[i+1] = m.recall(s.episode), m.recall(s.episode+market.ForecastTicks)
	}
	return s
}

// play runs the playbook through a scenario, starting with a position and ending
// without. If that loses more than an hour's standard deviation, it proposes a
// guard against the worst step, and reports true.
func (m *Mind) play(s scenario) (failed bool) {
	now, stake := m.memory.Past.Ago(0), m.memory.stake()
	size := max(stake.Size, 1)
	gas := now.GasCost(market.SwapGasUnits) / size
	impact := size / m.memory.depth()

	var total, worstLoss float64
	var worst grimoire.Claim
	lose := func(loss float64, guard grimoire.Dimension, reading market.Reading) {
		if total += loss; loss > worstLoss {
			worstLoss, worst = loss, grimoire.Guard(guard, reading)
		}
	}
	swap := func(at *step) {
		total += m.memory.Pool.Fee
		lose(float64(gas*at.gas), grimoire.GasGuard, only(market.Gas, market.High))
		lose(min(impact*at.impact, 1), grimoire.SizeGuard, only(market.Liquidity, market.Low))
	}
	holding := true
	for i := range s.steps {
		at := &s.steps[i]
		if stance := m.memory.stance(at.reading, m.trading); stance != 0 && holding != (stance > 0) {
			holding = !holding
			swap(at)
		}
		switch {
		case !holding:
		case stake.Width > 0:
			// A range is half ETH, and loses to arbitrage whichever way the price goes.
			lose(float64(-at.move/2), grimoire.ExitGuard, at.reading)
			lose(at.move*at.move/(4*stake.Width), grimoire.RangeGuard, at.reading)
		default:
			lose(-at.move, grimoire.ExitGuard, at.reading)
		}
	}
	if holding {
		swap(&s.steps[scenarioSteps-1])
	}
	if total <= m.memory.sigmaOver(market.TicksPerHour) {
		return false
	}
	worst.When = m.salient(worst.When, 2)
	before := len(m.dream.Hypotheses)
	m.propose(s.source, worst, s.episode, reason{format: "the playbook loses %.1[3]f%% of a position under %[1]s", subject: s.name, figure: 100 * total})
	if len(m.dream.Hypotheses) > before && !m.params.Random {
		m.dream.Hypotheses[before].Confidence *= float32(portable.Toward(1, s.plausibility(m.memory.sigmaOver(market.TicksPerHour)), m.params.Plausibility))
	}
	return true
}
