package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// beat is one tick of every seat. At a lesson each studies. On any tick, a surprise makes a Golem deliberate.
func (c *clade) beat(taught *lesson, stir float32) {
	if taught != nil {
		for _, s := range c.seats {
			s.study(taught)
		}
	}
	c.wary = float32(math.Inf(1))
	for _, s := range c.seats {
		if !s.alive {
			continue
		}
		if stir >= s.policy.Tier1Surprise || s.sleep.Alarmed {
			s.deliberate()
		}
		if s.sleep.Alarmed {
			c.wary = 0
		}
		c.wary = portable.Lesser(c.wary, s.policy.Tier1Surprise)
	}
}

// catchUp passes the quiet ticks up to the given one, in which a seat only earns fees and pays its upkeep.
// It comes before all that reads or moves the seat's money, so how often it is called changes nothing.
func (s *seat) catchUp(until sim.Tick) {
	if s.v1 != nil || until <= s.counted {
		return
	}
	s.desk.CatchUp(until)
	if s.alive {
		s.kit.Tally.Ticks[s.policy.Phase][tally.T0] += int64(until - s.counted)
	}
	s.counted = until
}

// revises reports a half hour, at which a Golem revises its policy and what trading costs it.
// A change of phase waits for that too, or mortals would know their costs better than immortals do.
func revises(now sim.Tick) bool { return uint(now)%(market.TicksPerHour/2) == 0 }

// study is a lesson, at which T0 does all that is free. It is the same in every arm, asleep or awake.
func (s *seat) study(l *lesson) {
	k := &s.kit
	s.catchUp(k.Now)
	if s.closed {
		s.desk.Liquidate()
		return
	}
	reading := s.reading()
	s.mind.Attend(&l.Lesson, reading)
	s.score()
	if s.alive {
		s.age()
	}
	if s.alive {
		s.mirror.Study(s.observer.Accuracy, tally.T0)
		if s.affect.Fade(); revises(k.Now) {
			s.reconsider()
		}
		s.replicants.Study()
		s.mind.Consult(reading)
		s.act(reading)
	} else {
		// A vacant seat expects no change.
		s.trader.Decision.Forecast = mind.Persistence(&k.Past)
	}
	s.endLesson(l, reading)
}

// score judges the forecast of the lesson before.
func (s *seat) score() {
	if k, w := &s.kit, s.world; k.Frame.Informed(market.ForecastTicks) {
		s.observer.Score(w.scorer.Accuracy(s.forecast, k.Frame.Reading), w.Clocks.FitnessAlpha)
		s.mortality.Score(s.observer.Accuracy)
	}
}

// endLesson notes the forecast, and lets the cage and the observer look.
func (s *seat) endLesson(l *lesson, reading market.Reading) {
	if s.forecast = s.trader.Decision.Forecast.Levels; s.desk.Halts(s.desk.Equity()) {
		s.desk.Liquidate()
	}
	s.observe(&l.observed, reading)
}

// age moves the clocks on to the present, which may end the Golem or close its seat.
func (s *seat) age() {
	m := &s.mortality
	death := m.Suffer(m.Leap(int(s.kit.Age())-m.AgeTicks(), m.PnlUsdc()))
	if revises(s.kit.Now) || s.world.guests.used {
		s.followPhase()
	}
	if death != clocks.Alive {
		s.die(death)
	} else if s.desk.Equity() < s.world.closingEquity {
		s.close()
	}
}

// deliberate answers a surprise. T1 buys a fresh look at the position, and T2 a look for a new rule besides.
func (s *seat) deliberate() {
	k, urgent := &s.kit, s.kit.Shifted || s.sleep.Alarmed
	s.catchUp(k.Now)
	if s.sleep.Asleep {
		s.sleep.Slumber()
		return
	}
	if !urgent && k.Frame.Surprise < s.policy.Tier1Surprise {
		return
	}
	s.sleep.Surprises, s.sleep.Alarmed = s.sleep.Surprises+1, false
	reading, tier := s.reading(), s.policy.TierFor(k.Frame.Surprise, urgent)
	recalled := s.mind.React(reading)
	if !urgent && s.mind.Knows(reading) {
		k.Tally.Counts[tally.CacheHits]++
		s.act(reading)
		return
	}
	ticks := &k.Tally.Ticks[s.policy.Phase]
	ticks[tally.T0], ticks[tier] = ticks[tally.T0]-1, ticks[tier]+1
	k.Pay(ledger.Inference, k.Prices.Tier[tier])
	s.appraise(recalled)
	s.act(reading)
	if tier == tally.T2 {
		s.distil()
	}
}

// reading is the market's probes with the seat's own two.
func (s *seat) reading() market.Reading {
	k := &s.kit
	position := market.Middle
	if s.desk.Invested() {
		winning := k.Frame.Price > s.desk.Holding.EntryPrice
		position = trader.Level(winning, !winning)
	}
	// Credit leaves the middle when equity has moved by 1% since birth.
	gain := 100 * k.Pnl()
	credit := trader.Level(gain > k.BirthEquity, gain < -k.BirthEquity)
	return k.Frame.Reading.With(market.Position, position).With(market.Credit, credit)
}

// reconsider brings the Golem's policy up to date.
func (s *seat) reconsider() {
	vitals, mood := s.mortality.Vitals(), s.affect.Modulation()
	if pacer := s.clade.pacer; pacer != nil {
		paced := &pacer.seats[s.kit.Key.Seat].policy
		vitals = policy.Vitals{Phase: paced.Phase, Thanatos: paced.Thanatos}
	}
	s.policy.Revise(vitals, &s.traits, &mood, s.mirror.Thrift)
	s.trader.Assess()
}

// followPhase has a mortal's policy change with its phase.
func (s *seat) followPhase() {
	if m := &s.mortality; s.world.clocks != (clocks.Running{}) && m.Phase() != s.policy.Phase {
		s.reconsider()
		s.kit.Sketch("phase", m.Phase().String())
		if s.kit.Tracing {
			s.kit.Note("phase", "%v at vitality %.2f", m.Phase(), m.Vitality())
		}
	}
}

// appraise lets the Daimon feel whatever set off a deliberation.
func (s *seat) appraise(recalled *grimoire.Rule) {
	k, cue := &s.kit, daimon.Cue{RegimeShifted: s.kit.Shifted, Accuracy: s.observer.Accuracy}
	var modelled, overridden bool
	if s.world.language.Appraisal {
		modelled, overridden = s.voice.Appraise(s.affect, cue, recalled)
	} else if modelled, overridden = s.affect.Appraise(cue, daimon.Label(recalled.Emotion)); modelled {
		k.Pay(ledger.Appraisal, k.Prices.Appraisal)
	}
	if modelled {
		k.Tally.Rates[tally.Hallucinations].Count(overridden)
	}
}

// act puts the decision to the strategy, and then to the trader.
func (s *seat) act(reading market.Reading) {
	if s.world.strategy.hasDiscretion {
		s.consult(&s.trader.Decision, reading, &s.discretion)
	}
	s.trader.Act(reading)
}

// distil is what T2 buys: a look for one new rule.
func (s *seat) distil() {
	if candidate := &s.clade.scratch.Candidate; s.world.on.Distillation && s.wits.Distil(&s.traits.Attention, candidate) {
		rules.Weigh(&s.kit, s.book, s.affect, candidate, ledger.Inference)
	}
}

// observe ends a lesson for a seat, whether or not a Golem holds it.
func (s *seat) observe(now *observer.Moment, reading market.Reading) {
	d, rates := &s.desk, &s.kit.Tally.Rates
	d.WatchDrawdown()
	var actedOn []grimoire.Rule
	if s.alive && now.EndsDay() {
		actedOn = s.book.AppendActedOn(s.clade.scratch.Rules[:0], rules.Every)
	}
	s.observer.Watch(now, reading, actedOn)
	if s.alive && s.observer.Pursuing(now) {
		s.observer.Pursue(s.book.AppendActedOn(s.clade.scratch.Rules[:0], 1<<grimoire.Direction))
	}
	if s.observer.Sampling(now) {
		s.observer.Believe(now, &s.trader.Decision.Forecast, reading, &s.world.scorer.Weights)
	}
	rates[tally.Exposure].Merge(tally.Mean{Sum: float64(d.Held()), N: float64(d.Equity())})
	if r, providing := d.Providing(); providing && !d.OutOfRange() {
		rates[tally.LiquidityShare].Add(r.Liquidity / max(float64(s.kit.Frame.Liquidity), r.Liquidity))
	}
}
