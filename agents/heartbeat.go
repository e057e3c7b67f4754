package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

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
	return k.Frame.Reading | market.Reading(position)<<(2*market.Position) | market.Reading(credit)<<(2*market.Credit)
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

// followPhase has a mortal's policy change at once with its phase.
func (s *seat) followPhase() {
	if m := &s.mortality; s.world.clocks != (clocks.Running{}) && m.Phase() != s.policy.Phase {
		s.reconsider()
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
	if candidate := &s.clade.scratch.Candidate; s.world.on.Distillation && s.mind.Distil(&s.traits.Attention, candidate) {
		rules.Weigh(&s.kit, s.mind, s.affect, candidate, ledger.Inference)
	}
}

// observe ends a lesson for a seat, whether or not a Golem holds it.
func (s *seat) observe(now *observer.Moment, reading market.Reading) {
	d, rates := &s.desk, &s.kit.Tally.Rates
	d.WatchDrawdown()
	var actedOn []grimoire.Rule
	if s.alive && now.EndsDay() {
		actedOn = s.mind.AppendActedOn(s.clade.scratch.Rules[:0], rules.Every)
	}
	s.observer.Watch(now, reading, actedOn)
	s.observer.Believe(now, &s.trader.Decision.Forecast, reading, &s.world.scorer.Weights)
	rates[tally.Exposure].Merge(tally.Mean{Sum: float64(d.Held()), N: float64(d.Equity())})
	if r, providing := d.Providing(); providing && !d.OutOfRange() {
		rates[tally.LiquidityShare].Add(r.Liquidity / max(float64(s.kit.Frame.Liquidity), r.Liquidity))
	}
}

// fill executes the seat's order, and shows each trade that it closed to all that learns from trades.
func (s *seat) fill() {
	closed := s.desk.Fill()
	for i := range closed {
		t := &closed[i]
		s.regrets.Add(&t.Trade)
		s.mirror.Cite(t.Cites, t.Net)
		deviation := t.Size * float64(s.kit.Frame.Sigma) * math.Sqrt(float64(t.ClosedAt-t.OpenedAt))
		s.affect.Feel(daimon.TradeClosed(t.Net / max(deviation, 1e-9)))
	}
}

// curate is the Curator's visit, at which a Golem also talks to its clade.
func (s *seat) curate() {
	w := s.world
	s.mind.Curate(s.kit.Now, w.demurrage)
	s.member.Visit(&s.policy)
	if w.Phases.Dread {
		s.mortality.Face(s.affect)
	}
	if w.on.EmotionalRetrieval {
		s.mind.Tilt(s.affect)
	}
	s.life.CheckFledglings()
	if s.policy.Replicants && !s.sleep.Asleep {
		s.replicants.Spawn()
	}
	if w.on.Dreams && !s.desk.Pending {
		s.sleep.Consider(s.mortality.Fitness(), sim.Tick(s.policy.DreamTicks))
	}
	s.kit.Timer(curatorTimer).After(grimoire.CuratorTicks, 0)
}

// useServices pays for the memory services, and backs up the Grimoire.
func (s *seat) useServices() {
	s.member.Subscribe()
	s.backUp()
	s.kit.Timer(servicesTimer).After(kit.WindowTicks, 0)
}

// dream takes a sleeper through one stage.
func (s *seat) dream(stage uint8) {
	switch {
	case stage == sleep.Integrate:
		if s.trader.Optimism = s.sleep.Integrate(s.trader.Optimism); s.sleep.Alarmed {
			// The position stays only if a fresh look renews it.
			s.desk.Holding.Until = s.kit.Now
		}
	case !s.sleep.Asleep:
	case stage == sleep.Replay:
		s.sleep.Replay(s.recollect(1<<grimoire.Direction | 1<<grimoire.ExitGuard))
	case s.world.language.Dreams:
		s.sleep.Imagine(s.voice.Dreamer(), s.recollect(rules.Every), s.policy.DreamPhase())
	default:
		s.sleep.Imagine(s.world.plugins.dreamer, s.recollect(rules.Every), s.policy.DreamPhase())
	}
}

// recollect gathers what a dream may use, in space that the clade lends.
func (s *seat) recollect(dimensions rules.Dimensions) *imagination.Memory {
	k, c := &s.kit, s.clade
	c.memory = imagination.Memory{
		Past: &k.Past, Pool: s.world.terms.Pool, BornAt: k.BornAt, Episodes: s.mind.Episodes(),
		Playbook: s.mind.AppendActedOn(c.scratch.Rules[:0], dimensions), Trades: s.desk.Trades(), Slippage: s.desk.Slippage,
	}
	if s.desk.Invested() {
		c.memory.Open = s.desk.TradeSoFar()
	}
	return &c.memory
}

// Promoted hears from the Grimoire that a rule has earned its place in the playbook.
func (s *seat) Promoted(rule *grimoire.Rule) {
	s.life.Promoted(rule, s.observer.Trusted(rule))
	s.affect.Feel(daimon.RuleConfirmed())
	s.mind.Unsettle()
	s.member.Announce(rule)
	s.traits.Attention.Heed(rule.When, 1)
	if rule.Origin == grimoire.FromDream {
		s.sleep.Settled(rule)
		if imagination.Source(rule.Dream.Source) == imagination.LanguageModel {
			s.clade.consulted.RulesPromoted++
		}
	}
	if s.kit.Tracing {
		s.kit.Note("promotion", "%v (from %v, after %d outcomes)", rule.Claim, rule.Origin, rule.Observations)
	}
}

// Retired hears from the Grimoire that a rule has gone.
func (s *seat) Retired(rule *grimoire.Rule) {
	s.life.Retired(rule)
	switch {
	case rule.Proven:
		s.affect.Feel(daimon.RuleContradicted())
		s.traits.Attention.Heed(rule.When, -1)
		s.mind.Unsettle()
		if s.kit.Tracing {
			s.kit.Note("retirement", "%v", rule.Claim)
		}
	case rule.Origin == grimoire.FromDream:
		s.sleep.Settled(rule)
	}
}
