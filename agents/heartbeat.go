package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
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

// beat is one tick of one seat.
func (s *seat) beat(scored bool) {
	if s.account.Invested() {
		// A position minted at this tick's first row earns from the next tick.
		if _, providing := s.account.Providing(); providing && s.mintedAt != s.now {
			s.account.Earn(s.pool, s.frame)
		}
		s.account.Mark(s.frame.Price)
	}
	if scored && !s.closed {
		s.accuracy = s.scorer.accuracy(s.forecasts[(s.now-market.ForecastTicks)&15], s.frame.Reading)
		s.observer.Score(s.accuracy)
		s.clocks.Score(s.accuracy)
	}
	if s.alive {
		s.live()
	}
	s.forecasts[s.now&15] = s.decision.forecast
}

func (s *seat) live() {
	s.account.Pay(ledger.Upkeep, s.prices.upkeepPerTick)
	equity, death, used := s.account.Equity(), clocks.Alive, tier0
	// An immortal's clocks run only until they would have killed it.
	if s.life.wouldHaveDiedAt == 0 {
		death = s.clocks.Tick(float64(equity-s.life.birthEquity) * 1e-6)
		if death != clocks.Alive || s.clocks.Phase() != s.clockPhase {
			death = s.heedClocks(death)
		}
	}
	switch {
	case death != clocks.Alive:
		s.die(death)
	case equity < s.closingEquity:
		s.close()
	case s.sleep.asleep:
		s.slumber()
	case s.frame.Surprise >= s.conduct.tier1Surprise || s.shifted || s.sleep.alarmed:
		used = s.deliberate(s.shifted || s.sleep.alarmed)
		s.sleep.alarmed = false
	}
	s.tally.ticks[s.conduct.phase][used]++
	if s.cage.halts(equity) {
		s.liquidate()
	}
}

// heedClocks follows a change of phase, and returns the death that really comes.
func (s *seat) heedClocks(death clocks.Death) clocks.Death {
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
func (s *seat) study() {
	if s.closed {
		s.liquidate()
		return
	}
	reading, store := s.reading(), &s.store
	if s.alive {
		s.learn(reading)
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
