package imagination

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

const (
	maxHops = 5
	// maxTrajectories allows one continuation, one overdue edge, and a switch to each other regime.
	maxTrajectories = 2 + 5
	// Below poorFitness a trajectory calls for a guard.
	poorFitness = 0.4
)

// Trajectory is a chain of causes followed forward.
type Trajectory struct {
	kind       string
	root, end  market.Reading
	hops       [maxHops]edge
	length     int
	confidence float64
	// fitness is how the playbook would fare, from 0 to 1, where 0.5 is neither well nor ill.
	fitness float64
	// move is the net direction of the price along the way, and harms the unwelcome effects met.
	move  int
	harms market.Reading
}

func (t *Trajectory) String() string {
	hops := make([]string, t.length)
	for i, e := range t.hops[:t.length] {
		hops[i] = fmt.Sprintf("%v (%.2f)", e, e.confidence())
	}
	return fmt.Sprintf("%s: %s; confidence %.2f, strategy fitness %.2f", t.kind, strings.Join(hops, "; "), t.confidence, t.fitness)
}

// anticipate follows the graph from the present, from each other regime that the
// dreamer has known, and from an effect that is overdue.
func (m *Mind) anticipate() {
	present := m.memory.Past.Ago(0).Reading
	m.follow(Trajectory{kind: "regime continuation", root: present}, func(e *edge) float64 { return float64(e.cases) })

	for drift := market.Low; drift <= market.High; drift++ {
		for turbulence := market.Low; turbulence <= market.High; turbulence += 2 {
			regime, bit := signs(market.Drift, drift, market.Turbulence, turbulence), uint16(1)<<(4*drift+turbulence)
			if m.memory.Episodes.Meeting(regime) != 0 {
				m.graph.regimes |= bit
			}
			if m.graph.regimes&bit != 0 && !present.Meets(regime) && len(m.dream.Trajectories) < maxTrajectories-1 {
				m.follow(Trajectory{kind: "regime switch", root: overlay(allMiddle, regime)}, (*edge).confidence)
			}
		}
	}
	if e := m.overdue(); e != nil {
		m.follow(Trajectory{kind: "overdue edge", root: present, hops: [maxHops]edge{*e}, length: 1}, (*edge).confidence)
	}
	m.act(len(m.dream.Trajectories) > 0)
}

// overdue returns the most trusted edge whose cause was seen just over its lag
// ago, and whose effect has not come since.
func (m *Mind) overdue() (late *edge) {
	for i := range m.graph.size {
		e := &m.graph.edges[i]
		const grace = 3
		caused := m.memory.Episodes.Meeting(e.cause.condition())>>e.lag&(1<<grace-1) != 0
		came := m.memory.Episodes.Meeting(e.effect.condition())&(1<<(e.lag+grace)-1) != 0
		if e.established() && caused && !came && (late == nil || e.confidence() > late.confidence()) {
			late = e
		}
	}
	return late
}

// follow extends a trajectory, at each hop by the weightiest edge that leaves
// any state reached so far and changes a probe not yet changed.
func (m *Mind) follow(t Trajectory, weight func(*edge) float64) {
	t.end, t.confidence = t.root, 1
	var changed market.Reading
	for hop := range maxHops {
		if hop == t.length {
			var best *edge
			for i := range m.graph.size {
				e := &m.graph.edges[i]
				if e.established() && t.end.Level(e.cause.probe()) == e.cause.level() && t.end.Level(e.effect.probe()) != e.effect.level() &&
					changed.Level(e.effect.probe()) == market.Unset && (best == nil || weight(e) > weight(best)) {
					best = e
				}
			}
			if best == nil {
				break
			}
			t.hops[hop] = *best
			t.length++
		}
		e := &t.hops[hop]
		changed, t.end = overlay(changed, e.effect.condition()), overlay(t.end, e.effect.condition())
		t.confidence *= e.confidence()
	}
	if t.length > 0 {
		m.judge(&t, changed)
		m.dream.Trajectories = append(m.dream.Trajectories, t)
	}
}

var unwelcome = signs(market.Momentum, market.Low, market.Volatility, market.High).With(market.Gas, market.High).With(market.Liquidity, market.Low)

// judge scores the playbook on a trajectory. Its first consumer is replay, which
// it tells whether the open position needs attention.
func (m *Mind) judge(t *Trajectory, changed market.Reading) {
	for _, p := range [...]market.Probe{market.Momentum, market.Trend} {
		if level := changed.Level(p); level != market.Unset {
			t.move += int(level) - int(market.Middle)
		}
	}
	t.harms, t.fitness = changed.Common(unwelcome), 0.5
	holding := m.memory.Open.Size > 0
	if stance := m.memory.stance(t.root, m.trading); stance > 0 || stance == 0 && holding {
		t.fitness = portable.Clamp(0.5+float64(0.25*float64(t.move))-float64(0.15*float64(t.harms.Len())), 0, 1)
	}
	if holding && t.fitness < poorFitness && t.confidence >= 0.5 && t.root == m.memory.Past.Ago(0).Reading {
		m.dream.Alarmed = true
	}
}

// followUpTrajectories feeds the other two consumers. The trajectory that the
// playbook fares worst on seeds a guard, and the most harmful one a threat.
func (m *Mind) followUpTrajectories() {
	var poorest, harshest *Trajectory
	for i := range m.dream.Trajectories {
		t := &m.dream.Trajectories[i]
		if t.fitness < poorFitness && (poorest == nil || t.fitness < poorest.fitness) {
			poorest = t
		}
		if t.harms != 0 && (harshest == nil || t.harms.Len() > harshest.harms.Len()) {
			harshest = t
		}
	}
	if m.act(poorest != nil && m.params.Counterfactuals) {
		guard := grimoire.SizeGuard
		if poorest.move < 0 {
			guard = grimoire.ExitGuard
		}
		m.propose(trajectory, grimoire.Guard(guard, poorest.hops[0].cause.condition()), m.memory.now(),
			reason{format: "the playbook's fitness is %.2[3]f along the %[1]s", subject: poorest.kind, figure: poorest.fitness})
	}
	if m.act(harshest != nil && m.params.Threats) {
		blow := step{move: -m.memory.sigmaOver(market.TicksPerHour) * float64(1+harshest.harms.Len()), gas: 10, impact: 10}
		m.simulate("a foreseen trajectory", overlay(harshest.hops[0].cause.condition(), harshest.harms), blow, severityByTier[2], harshest.confidence)
	}
}
