// Package sleep is the dream cycle: when a Golem dreams, what that costs, and how its
// hypotheses reach the Grimoire. What it imagines is up to package imagination.
package sleep

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// The stages of a dream.
const (
	Replay = iota
	Imagine
	Integrate
)

// stageTenths say how far into a dream each stage comes.
var stageTenths = [...]sim.Tick{Replay: 4, Imagine: 7, Integrate: 10}

// Parts are what dreams work with.
type Parts struct {
	Kit    *kit.Kit
	Timer  kit.Timer
	Params *Params
	Book   rules.Book
	Affect *daimon.Daimon
	// Grimoire is for telling how a hypothesis will be tested.
	Grimoire *grimoire.Params
	// ZeroMs is the time of tick 0.
	ZeroMs int64
}

// Sleep is one Golem's. A sleeping Golem does not deliberate.
type Sleep struct {
	stretch
	Parts
	Imagination imagination.Mind
}

// stretch is what lasts from one waking to the next.
type stretch struct {
	Asleep bool
	// Alarmed makes the Golem deliberate in depth at its next waking tick.
	Alarmed bool
	// lying says that a cycle is under way, which it still is if the Golem was woken from it.
	lying     bool
	Surprises int
	wokeAt    sim.Tick
	equity    market.Micros
	dream     *imagination.Dream
}

// Begin wakes a newborn. An heir keeps the causal edges of its predecessor.
func (s *Sleep) Begin(parts Parts, p *imagination.Params, heir bool) {
	s.Parts, s.stretch = parts, stretch{wokeAt: parts.Kit.Now, equity: parts.Kit.BirthEquity}
	s.Imagination.Reset(p, parts.Kit.Key.For("dreams"), heir)
}

// A move of wakingMove within WakingTicks, which is five minutes, ends a dream.
const (
	wakingMove  = 0.10
	WakingTicks = 8
)

// Lurched reports such a move, between frames that far apart.
func Lurched(now, before *market.Frame) bool {
	return math.Abs(now.Price-before.Price) >= wakingMove*before.Price
}

// Slumber is a sleeping Golem's tick.
func (s *Sleep) Slumber() {
	k := s.Kit
	if Lurched(k.Frame, k.Past.Ago(WakingTicks)) {
		s.Asleep, s.Alarmed = false, true
		if k.Tracing {
			k.Note("waking", "woken by the market")
		}
	}
}

// Replay is the first stage of an unbroken dream. It needs the rules about direction and exits.
func (s *Sleep) Replay(memory *imagination.Memory) {
	s.dream = s.Imagination.Replay(memory)
	if k := s.Kit; k.Tracing {
		k.Note("replay", "%d trades, which beat their targets by %+.2f", len(memory.Trades), s.dream.Optimism)
		for i := range s.dream.Trajectories {
			k.Note("trajectory", "%v", &s.dream.Trajectories[i])
		}
	}
}

// Imagine is the second. It needs every rule that the Golem acts on.
func (s *Sleep) Imagine(dreamer imagination.Dreamer, memory *imagination.Memory, phase clocks.Phase) {
	dream := s.Imagination.Imagine(dreamer, memory, imagination.Phase(phase), imagination.Mood(s.Affect.DreamMood()))
	if s.Kit.Tracing {
		s.Kit.Note("imagination", "%d hypotheses from %d acts", len(dream.Hypotheses), dream.Work)
	}
}

const leastOptimism, mostOptimism = 0.5, 1.5

// Integrate ends the cycle. The work done is paid for, but only an unbroken dream is kept. It returns
// the Golem's optimism from now on, and leaves it Alarmed if a trajectory ran against its position.
func (s *Sleep) Integrate(optimism float64) float64 {
	k, dream, alarmed := s.Kit, s.dream, false
	if dream != nil {
		k.Pay(ledger.Dream, min(market.Micros(dream.Work)*k.Prices.DreamAct, k.Prices.MaxDream))
	}
	if s.Asleep {
		staged := s.stage(dream.Hypotheses)
		optimism, alarmed = portable.Clamp(optimism+float64(s.Params.Recalibration*dream.Optimism), leastOptimism, mostOptimism), dream.Alarmed
		s.Affect.Relieve()
		if dream.Dread > 0 {
			s.Affect.Feel(daimon.ThreatDreamt(dream.Dread))
		}
		if k.Tracing {
			k.Note("integration", "%d hypotheses staged; expected returns now count %.2f times", staged, optimism)
		}
	}
	s.stretch = stretch{Alarmed: alarmed, wokeAt: k.Now, equity: k.Equity()}
	return optimism
}
