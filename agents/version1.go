package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/mindv1"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// ParamsOf returns the standard constants of a model version.
func ParamsOf(version int) Params {
	p := DefaultParams()
	if version != 1 {
		return p
	}
	p.Clocks, p.Grimoire, p.Imagination = clocks.DefaultParams(), grimoire.DefaultParams(), imagination.DefaultParams()
	p.Traits.StepFloor, p.Traits.Exploration, p.Traits.Risk = 0.02, 0.01, 0.8
	t := &p.Trading
	t.PoolHorizonTicks, t.FullSizeEdge, t.LeastSize, t.PatienceTicks = 1080, 0, 0, 0
	p.Replicants.Proof, p.Dreams.Recalibration = 0, 0.05
	return p
}

// seatV1 is what model version 1 has in place of the steps of heartbeat.go. Its forecast stands until a
// surprise brings another, and is scored at every tick. Stored results are verified against
// it, so nothing that it computes may change.
type seatV1 struct {
	*seat
	mind mindv1.Mind
	// forecasts are those that were in force at the last few ticks.
	forecasts [market.ForecastTicks + 1]market.Reading
	// heeded is the phase of the clocks when it was last looked at.
	heeded clocks.Phase
}

func (s *seatV1) begin() {
	w, c := s.world, s.clade
	s.heeded = clocks.Thriving
	s.mind.Begin(mindv1.Parts{
		Kit: &s.kit, Trader: &s.trader, Policy: &s.policy, Scorer: w.scorer, Guess: &c.guess, Pools: &c.pools,
		GuardConfidence: w.Trading.GuardConfidence, ContraryShare: w.Daimon.ContraryShare,
	}, &w.Grimoire, s.traits.StepFloor, s.seat)
}

func (c *clade) beatV1(taught *lesson) {
	for _, s := range c.seats {
		s.v1.beat()
	}
	if taught != nil {
		c.guess = taught.v1.Guess
		for _, s := range c.seats {
			s.v1.study(taught)
		}
	}
}

func (s *seatV1) beat() {
	k, w := &s.kit, s.world
	s.desk.CatchUp(k.Now)
	const kept = uint(len(s.forecasts))
	if rules.Scored(k.Now, k.Frame) {
		accuracy := w.scorer.Accuracy(s.forecasts[uint(k.Now+1)%kept], k.Frame.Reading)
		s.observer.Score(accuracy, w.Clocks.FitnessAlpha)
		s.mortality.Score(accuracy)
	}
	if s.alive {
		s.respond()
	}
	s.forecasts[uint(k.Now)%kept] = s.trader.Decision.Forecast.Levels
}

func (s *seatV1) respond() {
	k, equity, used := &s.kit, s.desk.Equity(), tally.T0
	switch death, urgent := s.age(), k.Shifted || s.sleep.Alarmed; {
	case death != clocks.Alive:
		s.die(death)
	case equity < s.world.closingEquity:
		s.close()
	case s.sleep.Asleep:
		s.sleep.Slumber()
	case urgent || k.Frame.Surprise >= s.policy.Tier1Surprise:
		used, s.sleep.Alarmed = s.deliberate(urgent), false
	}
	k.Tally.Ticks[s.policy.Phase][used]++
	if s.desk.Halts(equity) {
		s.desk.Liquidate()
	}
}

// age moves the clocks on by a tick. An immortal's stop when they would have killed it.
func (s *seatV1) age() clocks.Death {
	m := &s.mortality
	if m.WouldHaveDiedAt != 0 {
		return clocks.Alive
	}
	death := m.Tick(m.PnlUsdc())
	if death != clocks.Alive || m.Phase() != s.heeded {
		s.heeded = m.Phase()
		s.followPhase()
	}
	return m.Suffer(death)
}

func (s *seatV1) deliberate(urgent bool) tally.Tier {
	reading := s.reading()
	s.sleep.Surprises++
	used, recalled := s.mind.Deliberate(reading, urgent, s.affect != nil)
	if used == tally.T0 {
		s.kit.Tally.Counts[tally.CacheHits]++
	} else {
		s.kit.Pay(ledger.Inference, s.kit.Prices.Tier[used])
		s.appraise(recalled)
	}
	s.act(reading)
	if used == tally.T2 {
		s.distil()
	}
	return used
}

func (s *seatV1) study(l *lesson) {
	if s.closed {
		s.desk.Liquidate()
		return
	}
	reading := s.reading()
	if s.alive {
		if s.world.on.Learning {
			s.mind.Study(l.v1, reading*market.Reading(portable.OneIf(!s.sleep.Asleep)))
		}
		s.mirror.Study(s.observer.Accuracy, s.trader.Decision.Tier)
		s.affect.Fade()
		s.reconsider()
		s.replicants.Study()
		if !s.sleep.Asleep {
			s.trader.Tend()
		}
	}
	s.observe(&l.observed, reading)
}

// readV1 works out a lesson, and scores the two forecasters that seats are measured against on each tick since the last.
func (c *lessonCache) readV1(l *lesson, past *market.Past) {
	scorer := c.world.scorer
	for ago := past.Tick() - c.until - 1; ago >= 0; ago-- {
		if frame := past.Ago(ago); rules.Scored(past.Tick()-ago, frame) {
			c.day.ScoreReference(scorer.Accuracy(past.Ago(ago+market.ForecastTicks).Reading, frame.Reading))
			c.day.ScoreBaseRates(scorer.Accuracy(c.guess.Levels, frame.Reading))
		}
	}
	if l.v1 == nil {
		l.v1 = new(mindv1.Lesson)
	}
	l.v1.Read(past, &c.world.Grimoire)
	c.day.RecordV1(&l.v1.Lesson, past.Ago(0))
	c.guess = mindv1.Guess(past)
	l.v1.Guess = c.guess
	c.world.readPoolsV1(&l.pools, past)
}

// readPoolsV1 expects the last day's average to last.
func (w *world) readPoolsV1(pools *trader.PoolOutlooks, past *market.Past) {
	if t := past.Tariff(); w.strategy.venues.Pool {
		pools.Read(t, float64(t.Fees[market.Unset]-t.Loss[market.Unset]), w.Trading.PoolHorizonTicks)
	}
}
