// Package imagination turns a Golem's past into hypotheses. It is what a Golem,
// a trading agent, does while it dreams.
//
// A dream has two parts. Replay goes over recent trades and episodes. Imagining
// asks what else could have been done, what else might be true, and what could go
// wrong. Whatever it proposes is a rule of low confidence, which live outcomes
// then test like any other. The package takes values and gives values: it never
// sees a live Golem, or the market's future.
//
// # The acts of a dream
//
// Replay has three:
//
//   - Recalibration compares recent trades with their targets, and scales all expected returns.
//   - The causal graph tests lagged links between probes on fresh episodes. Three confirmations make a link an edge.
//   - Trajectories follow up to five edges from the present, from each other regime, and from an overdue
//     effect. A bad outlook forces a fresh look on waking, seeds a guard, and is rehearsed as a threat.
//
// Reflection goes back over trades:
//
//   - A counterfactual replays a losing trade with its stop, range, gas ceiling, size or delay
//     changed, the latest decision first, and proposes a guard.
//   - Hindsight finds the target that a failed trade would have met, and proposes an exit there.
//   - Regret prices the position under a sandwich, an oracle delay, a rug pull, and a gas spike with liquidity flight.
//
// Creation makes rules from rules:
//
//   - Combinational creation crosses two. Bisociation crosses rules of opposite regimes, and
//     blending carries one between spot trading and liquidity.
//   - Exploratory creation moves a condition until its rule stops paying.
//   - Transformational creation inverts a rule, or trades on a probe that no trading rule uses.
//
// Foreboding runs the playbook through what has not happened:
//
//   - A scenario is an hour made by recombination, extrapolation or three random memories.
//     The less plausible that hour, the lower the odds of what it proposes.
//   - A threat is the most pressing of ten disasters.
//
// The Golem's phase sets the number of acts, and favours one mode of creation. Its mood divides the
// acts among reflection, creation and foreboding, and a fifth are always creative. On waking it keeps
// the hypotheses that its episodes do not contradict and that repeat no rule. One whose condition
// does not occur expires.
//
// Bardo's designers call dreaming healthy when 3% to 10% of hypotheses are confirmed. The model is not tuned to that band.
package imagination

import (
	"slices"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// Mind is what one Golem carries from dream to dream. Call Reset before using it,
// and do not copy it afterwards.
type Mind struct {
	params    *Params
	stream    sim.Stream
	cycle     int // counts dreams
	turns     struct{ reflection, combination, transformation, foreboding rota }
	graph     graph
	rehearsed [len(threats)]int // the cycle in which each threat last was
	// replayedTo is the tick up to which trades have been replayed.
	replayedTo sim.Tick

	// The rest lasts for one dream.
	memory       *Memory
	temperature  float64
	reverie      Reverie
	trading      []uint8 // the playbook's rules about direction and exits, by index
	dream        Dream
	trajectories [maxTrajectories]Trajectory
	indices      [grimoire.Capacity / 2]uint8
}

// Dream is what a dream has come to so far. Its slices last until the next Replay.
type Dream struct {
	// Work counts the acts of replay and imagination, which is what a dream costs.
	Work int
	// Optimism is how far the replayed trades beat their targets, from −1 to 1.
	Optimism float64
	// Alarmed says that a trajectory runs against the open position.
	Alarmed bool
	// Dread is the severity of the gravest threat that the playbook failed, from 0 to 1.
	Dread        float64
	Trajectories []Trajectory
	Hypotheses   []Hypothesis
}

// Reset starts a life. An heir keeps its predecessor's established causal edges
// as candidates, to be confirmed afresh.
func (m *Mind) Reset(params *Params, stream sim.Stream, heir bool) {
	inherited := m.graph
	*m = Mind{params: params, stream: stream, dream: Dream{Hypotheses: slices.Grow(m.dream.Hypotheses[:0], params.Effort)}}
	if heir {
		m.graph.inherit(&inherited)
	}
}

// Succeed takes from another mind what Reset would leave to its heir.
func (m *Mind) Succeed(other *Mind) { m.graph = other.graph }

// Replay begins a dream. It revises the causal graph, looks ahead along it, and
// compares the trades since the last dream with what was expected of them.
func (m *Mind) Replay(memory *Memory) *Dream {
	m.cycle++
	m.dream = Dream{Work: 1, Trajectories: m.trajectories[:0], Hypotheses: m.dream.Hypotheses[:0]}
	m.recollect(memory)
	if m.params.Trajectories {
		m.learnCauses()
		m.anticipate()
	}
	if m.params.Counterfactuals {
		m.recalibrate()
	}
	m.replayedTo = memory.now()
	return &m.dream
}

func (m *Mind) recollect(memory *Memory) {
	m.memory, m.trading = memory, m.indices[:0]
	for i := range memory.Playbook {
		if d := memory.Playbook[i].Dimension; d == grimoire.Direction || d == grimoire.ExitGuard {
			m.trading = append(m.trading, uint8(i))
		}
	}
}

// Imagine continues the dream that Replay began.
func (m *Mind) Imagine(dreamer Dreamer, memory *Memory, phase Phase, mood Mood) *Dream {
	m.recollect(memory)
	m.temperature = portable.Clamp(m.params.CreativeTemperature+mood.warmth(), 0, 1)
	budget := m.params.budget(phase, mood, m.cycle)
	m.reverie = Reverie{memory, phase, mood, &m.stream, budget.total(), m, budget}
	dreamer.Dream(&m.reverie)
	return &m.dream
}

// act reports whether a way of imagining is on, and if so counts its work.
func (m *Mind) act(on bool) bool {
	if on {
		m.dream.Work++
	}
	return on
}

// rota gives each of several ways of imagining its turn, across dreams.
type rota int

func (r *rota) next(choices int) int {
	*r++
	return int(*r) % choices
}
