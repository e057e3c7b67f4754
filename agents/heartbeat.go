package agents

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/base/pulse"
)

// tier is how hard a Golem thinks on one tick.
type tier uint8

const (
	tier0 tier = iota // keeps its last decision
	tier1             // retrieves the best rule of each dimension
	tier2             // retrieves three of each, and distils a candidate
	tiers
)

// beat is one tick of every seat. On four ticks in five it is all that happens to a Golem.
func (c *clade) beat() {
	var scoring *pulse.Scoring
	if scoredAt(c.now, c.frame) {
		scoring = &c.scorer.Scoring
	}
	for i := range c.pulses {
		restless := c.ledgers[i].Pass(&c.pool, c.frame) | c.pulses[i].Beat(scoring, uint(c.now), uint32(c.frame.Reading))
		for ; restless != 0; restless &= restless - 1 {
			c.seats[i*pulse.Lanes+bits.TrailingZeros(restless)].restless = true
		}
	}
	surprise := c.frame.Surprise
	if c.shifted || c.lurched() {
		surprise = float32(math.Inf(1))
	}
	for _, s := range c.seats {
		switch {
		case !s.alive:
		case surprise >= s.conduct.tier1Surprise || s.sleep.alarmed || s.restless:
			s.respond()
		default:
			s.conduct.ticks[tier0]++
		}
	}
}

// respond is the rest of a tick on which something may have happened to the
// Golem. Unless it is restless, nothing has happened to its clocks or its cage.
func (s *seat) respond() {
	restless, death, used := s.restless, clocks.Alive, tier0
	if restless {
		s.restless, death = false, s.checkClocks()
	}
	switch urgent := s.shifted || s.sleep.alarmed; {
	case death != clocks.Alive:
		s.die(death)
	case restless && s.account.Passed() < s.closingEquity:
		s.close()
	case s.sleep.asleep:
		s.slumber()
	case urgent || s.frame.Surprise >= s.conduct.tier1Surprise:
		used, s.sleep.alarmed = s.deliberate(urgent), false
		s.pulse.Forecast(uint(s.now), uint32(s.decision.forecast.Levels))
	}
	s.conduct.ticks[used]++
	if restless && s.cage.halts(s.account.Passed()) {
		s.liquidate()
	}
}

// study is the slower beat, at each lesson.
func (s *seat) study(l *lesson) {
	if s.closed {
		s.liquidate()
		return
	}
	reading, store := s.reading(), &s.store
	if s.alive {
		s.learn(&l.Lesson, reading)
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
	s.setAlarm()
	s.observer.Watch(&l.observed, s.skill(), reading, store)
	s.observer.Believe(&l.observed, &s.decision.forecast, reading, &s.scorer.weights)
	s.tally.rates[exposure].Merge(observer.Mean{Sum: float64(s.account.Held()), N: float64(s.account.Equity())})
	if r, providing := s.account.Providing(); providing && !s.outOfRange() {
		s.tally.rates[liquidityShare].Add(r.Liquidity / max(float64(s.frame.Liquidity), r.Liquidity))
	}
}

func (s *seat) skill() (skill observer.Skill) {
	skill.Fitness, skill.AccuracySum = s.pulse.Observed()
	return skill
}
