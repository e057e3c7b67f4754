package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// tier is how hard a Golem thinks on one tick.
type tier uint8

const (
	tier0 tier = iota // keeps its last decision
	tier1             // retrieves the best rule of each dimension
	tier2             // retrieves three of each, and distils a candidate
	tiers
)

// beat is one tick of every seat. On four ticks in five it is all that happens to
// a Golem, so it is one loop, which calls out only for what is rare.
func (c *clade) beat(scored bool) {
	w, frame := c.world, c.frame
	then, now := (c.now-market.ForecastTicks)&15, c.now&15
	for _, s := range c.seats {
		if s.account.Invested() {
			// A position minted at this tick's first row earns from the next tick.
			s.account.Pass(&w.pool, frame, s.mintedAt != c.now)
		}
		if scored && !s.closed {
			accuracy := w.scorer.accuracy(s.forecasts[then], frame.Reading)
			s.accuracy = accuracy
			s.observer.Score(accuracy)
			s.clocks.Score(accuracy)
		}
		if s.alive {
			s.account.Pay(ledger.Upkeep, w.prices.upkeepPerTick)
			equity, death, used := s.account.Equity(), clocks.Alive, tier0
			// An immortal's clocks run only until they would have killed it.
			if s.life.wouldHaveDiedAt == 0 {
				if s.clocks.Age(float64(equity-s.life.birthEquity) * 1e-6); !s.clocks.Calm() {
					death = s.heedClocks(s.clocks.Check())
				}
			}
			switch {
			case death != clocks.Alive:
				s.die(death)
			case equity < w.closingEquity:
				s.close()
			case s.sleep.asleep:
				s.slumber()
			case frame.Surprise >= s.conduct.tier1Surprise || c.shifted || s.sleep.alarmed:
				used = s.deliberate(c.shifted || s.sleep.alarmed)
				s.sleep.alarmed = false
			}
			s.conduct.ticks[used]++
			if s.cage.halts(equity) {
				s.liquidate()
			}
		}
		s.forecasts[now] = s.decision.forecast
	}
}

// heedClocks follows a change of phase, and returns the death that really comes.
func (s *seat) heedClocks(death clocks.Death) clocks.Death {
	if death == clocks.Alive && s.clocks.Phase() == s.clockPhase {
		return death
	}
	s.clockPhase = s.clocks.Phase()
	if !s.mortal {
		if death != clocks.Alive {
			s.life.wouldHaveDiedAt = s.now
		}
		return clocks.Alive
	}
	if s.clockPhase != s.conduct.phase {
		s.reconsider()
		if s.tracing {
			s.note("phase", "%v at vitality %.2f", s.clockPhase, s.clocks.Vitality())
		}
	}
	return death
}

// study is the slower beat, at each lesson.
func (s *seat) study(lesson *grimoire.Lesson) {
	if s.closed {
		s.liquidate()
		return
	}
	reading, store := s.reading(), &s.store
	if s.alive {
		s.learn(lesson, reading)
		s.watchAccuracy()
		s.affect.Fade()
		s.reconsider()
		s.runReplicant()
		if !s.sleep.asleep {
			s.tend()
		}
	} else {
		store = nil
	}
	s.cage.watch(s.now, s.account.Equity())
	s.observer.Watch(&s.day, reading, store)
	s.observer.Believe(&s.day, &observer.Belief{Forecast: s.decision.forecast, Chances: s.decision.chances}, reading, &s.scorer.weights)
	s.tally.rates[exposure].Merge(observer.Mean{Sum: float64(s.account.Held()), N: float64(s.account.Equity())})
	if r, providing := s.account.Providing(); providing && !s.outOfRange() {
		s.tally.rates[liquidityShare].Add(r.Liquidity / max(float64(s.frame.Liquidity), r.Liquidity))
	}
}
