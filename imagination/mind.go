// Package imagination turns a Golem's past into hypotheses. It is what a Golem,
// a trading agent, does while it dreams.
//
// A dream has two parts. Replay goes over recent trades and episodes. Imagining
// asks what else could have been done, what else might be true, and what could go
// wrong. Whatever it proposes is a rule of low confidence, which live outcomes
// then test like any other. The package takes values and gives values: it never
// sees a live Golem, or the market's future.
package imagination

import (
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
	trading      []int // the playbook's rules about direction and exits, by index
	dream        Dream
	hypotheses   [48]Hypothesis
	trajectories [maxTrajectories]Trajectory
	indices      [grimoire.Capacity / 2]int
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
	*m = Mind{params: params, stream: stream}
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
	m.dream = Dream{Work: 1, Trajectories: m.trajectories[:0], Hypotheses: m.hypotheses[:0]}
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
			m.trading = append(m.trading, i)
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
