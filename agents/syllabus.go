package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// lesson is what every Golem is shown at one tick of teaching.
type lesson struct {
	grimoire.Lesson
	guess        grimoire.Forecast
	poolOutlooks poolOutlooks
	// observed is for the observers alone.
	observed observer.Moment
}

// guessAt is the forecast that the base rates alone would give.
func guessAt(past *market.Past) (f grimoire.Forecast) {
	rates := past.BaseRates(0)
	f.Levels = rates.Likeliest()
	for p := range rates {
		f.Chances[p] = rates[p][f.Levels.Level(market.Probe(p))]
	}
	return f
}

// syllabus holds a window's lessons, so that they are worked out once and not by
// every clade. It lies with the replay, out of any Golem's reach.
type syllabus struct {
	market *market.Market
	world  *world
	// until is the tick of the latest lesson, or the start, and guess is as of then.
	until   sim.Tick
	guess   grimoire.Forecast
	day     observer.Day
	lessons [windowTicks / market.ForecastTicks]lesson
}

func newSyllabus(m *market.Market, w *world, start market.Past) *syllabus {
	return &syllabus{market: m, world: w, until: start.Tick(), guess: guessAt(&start)}
}

// at returns the lesson of a tick that has one, in the latest window or the next.
// Clades may call it at once only for a window that has been prepared.
func (s *syllabus) at(tick sim.Tick) *lesson {
	l := &s.lessons[int(tick/market.ForecastTicks)%len(s.lessons)]
	if tick > s.until {
		past := s.market.At(tick)
		s.scoreReferences(&past)
		l.Read(&past, &s.world.Grimoire)
		s.day.Record(&l.Lesson, past.Ago(0))
		s.until, s.guess = tick, guessAt(&past)
		l.guess, l.observed, l.poolOutlooks = s.guess, s.day.Moment, s.world.poolOutlooksAt(&past)
	}
	return l
}

// scoreReferences scores the two forecasters that seats are measured against, on each tick since the last lesson.
func (s *syllabus) scoreReferences(past *market.Past) {
	for tick := s.until + 1; tick <= past.Tick(); tick++ {
		if frame := past.Ago(past.Tick() - tick); scoredAt(tick, frame) {
			s.day.ScoreReference(s.world.scorer.accuracy(past.Ago(past.Tick()-tick+market.ForecastTicks).Reading, frame.Reading))
			s.day.ScoreBaseRates(s.world.scorer.accuracy(s.guess.Levels, frame.Reading))
		}
	}
}

// prepare works out the window that follows a barrier.
func (s *syllabus) prepare(barrier sim.Tick) {
	for tick := barrier + market.ForecastTicks; tick <= min(barrier+windowTicks, s.market.Ticks()); tick += market.ForecastTicks {
		s.at(tick)
	}
}
