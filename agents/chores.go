package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/sim"
)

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
	s.wits.Curate(s.kit.Now, w.demurrage)
	s.member.Visit(&s.policy)
	if w.Phases.Dread {
		s.mortality.Face(s.affect)
	}
	if w.on.EmotionalRetrieval {
		s.wits.Tilt(s.affect)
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
		if s.trader.Optimism = s.sleep.Integrate(s.trader.Optimism); s.sleep.Alarmed && s.v1 != nil {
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
		Past: &k.Past, Pool: s.world.terms.Pool, BornAt: k.BornAt, Episodes: s.wits.Episodes(),
		Playbook: s.book.AppendActedOn(c.scratch.Rules[:0], dimensions), Trades: s.desk.Trades(), Slippage: s.desk.Slippage,
	}
	if s.desk.Invested() {
		c.memory.Open = s.desk.TradeSoFar()
	}
	return &c.memory
}
