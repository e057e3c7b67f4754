package agents

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// lesson is what every Golem is shown at one tick of teaching.
type lesson struct {
	grimoire.Lesson
	tick sim.Tick
	guess
}

// guess is the forecast that the base rates alone would give, with its chances.
type guess struct {
	likeliest        market.Reading
	likeliestChances [market.ForecastProbes]float32
}

func guessAt(past *market.Past) (g guess) {
	rates := past.BaseRates(0)
	g.likeliest = rates.Likeliest()
	for p := range rates {
		g.likeliestChances[p] = rates[p][g.likeliest.Level(market.Probe(p))]
	}
	return g
}

// syllabus holds a window's lessons, so that they are worked out once and not by
// every clade. It lies with the replay, out of any Golem's reach.
type syllabus [windowTicks / market.ForecastTicks]lesson

// at returns the lesson of a tick that has one. Clades may call it at once only
// for a window that has been prepared.
func (s *syllabus) at(m *market.Market, tick sim.Tick, p *grimoire.Params) *lesson {
	l := &s[int(tick/market.ForecastTicks)%len(s)]
	if l.tick != tick {
		past := m.At(tick)
		l.Read(&past, p)
		l.tick, l.guess = tick, guessAt(&past)
	}
	return l
}

// prepare works out the window that follows a barrier.
func (s *syllabus) prepare(m *market.Market, barrier sim.Tick, p *grimoire.Params) {
	for tick := barrier + market.ForecastTicks; tick <= min(barrier+windowTicks, m.Ticks()); tick += market.ForecastTicks {
		s.at(m, tick, p)
	}
}
