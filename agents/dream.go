package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// sleep is the dream cycle. A sleeping Golem keeps its position and its last
// forecast, and neither deliberates, trades nor learns.
type sleep struct {
	asleep bool
	// alarmed makes the Golem deliberate in depth at its next waking tick.
	alarmed bool
	// lying says that a cycle is under way, which it still is if the Golem was woken from it.
	lying bool
	// These are as of, or since, the last waking.
	wokeAt    sim.Tick
	equity    market.Micros
	surprises int
	dream     *imagination.Dream
}

// dreamTicks is the length of a dream in each phase.
var dreamTicks = [clocks.Phases]sim.Tick{clocks.Thriving: 68, clocks.Stable: 45, clocks.Conservation: 22, clocks.Declining: 11}

const (
	// minEpisodes is the fewest lessons that a Golem must have lived to dream.
	minEpisodes = 50
	// A move of wakingMove within wakingTicks, which is five minutes, ends a dream.
	wakingMove, wakingTicks = 0.10, 8
	msPerHour               = 3_600_000
)

// urgency is the need to dream, from 0 to 1.
func (s *seat) urgency() float64 {
	awake := float64(s.now - s.sleep.wokeAt)
	urgency := 0.0
	for _, term := range [...]struct{ weight, need float64 }{
		{0.20, 4 * float64(s.sleep.surprises) / awake},                                       // surprise, where a quarter of ticks is much
		{0.15, awake / (64 * market.ForecastTicks)},                                          // episodes not replayed, of the 64 held
		{s.Dreams.EmotionalWeight, math.Abs(s.affect.Mood().Arousal) / s.Dreams.FullArousal}, // emotional load
		{0.15, 500 * float64(s.sleep.equity-s.account.Equity()) / float64(s.sleep.equity)},   // losses, where 0.2% is much
		{0.15, 1 - s.pulse.Fitness()},
		{0.10, awake / (market.TicksPerDay / 2)},
	} {
		urgency += float64(term.weight * portable.Clamp(term.need, 0, 1))
	}
	return urgency
}

// considerSleep starts a dream if the need is great enough. Less will do from
// 02:00 to 06:00 UTC.
func (s *seat) considerSleep() {
	if !s.on.Dreams || s.sleep.lying || s.order.pending || s.now-s.sleep.wokeAt < sim.Tick(s.Dreams.MinGapTicks) ||
		s.now-s.life.bornAt < minEpisodes*market.ForecastTicks {
		return
	}
	threshold := s.Dreams.Urgency
	if hour := (s.zeroMs + int64(s.now)*market.TickMs) / msPerHour % 24; hour >= 2 && hour < 6 {
		threshold = s.Dreams.NightUrgency
	}
	urgency := s.urgency()
	if urgency < threshold {
		return
	}
	s.sleep.asleep, s.sleep.lying = true, true
	length := dreamTicks[s.conduct.phase]
	s.schedule(dreamReplay, length*4/10)
	s.schedule(dreamImagine, length*7/10)
	s.schedule(dreamIntegrate, length)
	s.tally.counts[dreams]++
	if s.tracing {
		s.note("sleep", "for %d ticks, at urgency %.2f", length, urgency)
	}
}

// lurched reports a move of the price that ends a dream.
func (c *clade) lurched() bool {
	before := c.past.Ago(wakingTicks).Price
	return math.Abs(c.frame.Price-before) >= wakingMove*before
}

// slumber is a sleeping Golem's tick.
func (s *seat) slumber() {
	if s.lurched() {
		s.sleep.asleep, s.sleep.alarmed = false, true
		if s.tracing {
			s.note("waking", "woken by the market")
		}
	}
}

// recollection gathers what a dream may use, in space that the clade lends.
// It takes the rules of the given dimensions.
func (s *seat) recollection(dimensions ...grimoire.Dimension) *imagination.Memory {
	m := &s.memory
	*m = imagination.Memory{
		Past: &s.past, Pool: s.pool, BornAt: s.life.bornAt, Episodes: &s.episodes, Playbook: m.Playbook[:0],
		Trades: s.journal.trades(), Slippage: s.slippage,
	}
	if s.account.Invested() {
		m.Open = s.tradeSoFar()
	}
	m.Playbook = s.store.AppendObeyed(m.Playbook, s.Trading.GuardConfidence, dimensions...)
	return m
}

func (s *seat) dreamReplay() {
	if !s.sleep.asleep {
		return
	}
	s.sleep.dream = s.mind.Replay(s.recollection(grimoire.Direction, grimoire.ExitGuard))
	if s.tracing {
		s.note("replay", "%d trades, which beat their targets by %+.2f", s.journal.size, s.sleep.dream.Optimism)
		for i := range s.sleep.dream.Trajectories {
			s.note("trajectory", "%v", &s.sleep.dream.Trajectories[i])
		}
	}
}

func (s *seat) dreamImagine() {
	if !s.sleep.asleep {
		return
	}
	memory := s.recollection(grimoire.Direction, grimoire.Volatility, grimoire.Yield, grimoire.Gas, grimoire.Liquidity,
		grimoire.ExitGuard, grimoire.SizeGuard, grimoire.GasGuard, grimoire.RangeGuard)
	dream := s.mind.Imagine(s.dreamer(), memory, imagination.Phase(s.conduct.phase), imagination.Mood(s.affect.Mood()))
	if s.tracing {
		s.note("imagination", "%d hypotheses from %d acts", len(dream.Hypotheses), dream.Work)
	}
}

// dreamIntegrate ends the cycle. The work done is paid for, but only an unbroken dream is kept.
func (s *seat) dreamIntegrate() {
	dream := s.sleep.dream
	if dream != nil {
		s.account.Pay(ledger.Dream, min(market.Micros(dream.Work)*s.prices.dreamAct, s.prices.maxDream))
	}
	alarmed := false
	if s.sleep.asleep {
		staged := s.stage(dream.Hypotheses)
		s.optimism = portable.Clamp(s.optimism+float64(s.Dreams.Recalibration*dream.Optimism), 0.5, 1.5)
		s.affect.Relieve()
		if dream.Dread > 0 {
			s.affect.Feel(daimon.ThreatDreamt(dream.Dread))
		}
		if alarmed = dream.Alarmed; alarmed {
			// The position stays only if a fresh look renews it.
			s.holding.until = s.now
		}
		if s.tracing {
			s.note("integration", "%d hypotheses staged; expected returns now count %.2f times", staged, s.optimism)
		}
	}
	s.sleep = sleep{alarmed: alarmed, wokeAt: s.now, equity: s.account.Equity()}
}

// stage registers hypotheses as predictions. From here on they are rules like any other.
func (s *seat) stage(hypotheses []imagination.Hypothesis) (staged int) {
	for i := range hypotheses {
		h := &hypotheses[i]
		h.Emotion = uint8(s.affect.Label())
		s.tally.counts[dreamt]++
		if h.Plausible && s.store.Stage(h.Rule, s.now) {
			staged++
			s.tally.counts[dreamtStaged]++
			if s.tracing {
				e := s.noteHypothesis("hypothesis", &h.Rule)
				e.Rationale, e.RelatedEpisodes = h.Rationale(), []int64{int64(h.Episode)}
			}
		}
	}
	return staged
}

// hypothesisSettled hears that a dream's rule has been promoted, or has left the store before it was.
func (s *seat) hypothesisSettled(rule *grimoire.Rule) {
	result := "inconclusive"
	switch {
	case rule.Proven:
		result = "confirmed"
		s.tally.counts[dreamtPromoted]++
		if imagination.Source(rule.Dream.Source) == imagination.LanguageModel {
			s.consulted.RulesPromoted++
		}
		s.affect.Feel(daimon.DreamConfirmed())
	case rule.Evidence < 1:
		result = "refuted"
		s.affect.Feel(daimon.DreamRefuted())
	}
	if s.tracing {
		e := s.noteHypothesis("hypothesis "+result, rule)
		e.ValidationResult, e.ValidationEpisodes, e.PromotedToPlaybook = new(result), new(int64(rule.Observations)), new(rule.Proven)
	}
}
