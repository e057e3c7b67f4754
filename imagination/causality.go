package imagination

import (
	"fmt"
	"math/bits"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// node is a market probe at one extreme: twice the probe, plus 1 for High.
type node uint8

const nodes = 2 * market.MarketProbes

func (n node) probe() market.Probe       { return market.Probe(n / 2) }
func (n node) level() market.Level       { return market.Low + 2*market.Level(n%2) }
func (n node) condition() market.Reading { return only(n.probe(), n.level()) }

// edge claims that its cause is followed by its effect, lag lessons later.
type edge struct {
	cause, effect node
	lag           uint8
	// confirmations and refutations count dreams, each of which had fresh episodes to judge by.
	confirmations, refutations uint16
	hits, cases                uint32
}

const (
	maxLag = 6
	// confirmationsNeeded turn a causal claim into an edge of the graph.
	confirmationsNeeded = 3
	// A claim is taken up at this χ², and a dream confirms it at the lower one.
	discoveryChiSquared, confirmationChiSquared = 8, 1
)

func (e *edge) established() bool { return e.confirmations >= confirmationsNeeded }

func (e *edge) confidence() float64 { return float64(e.hits) / float64(e.cases+1) }

func (e edge) String() string {
	return fmt.Sprintf("%v → %v in %d ticks", e.cause.condition(), e.effect.condition(), int(e.lag)*market.ForecastTicks)
}

// graph holds causal claims, both those on trial and those established.
type graph struct {
	edges [24]edge
	size  int
	// regimes has a bit for each pair of Drift and Turbulence levels that has been lived through.
	regimes uint16
}

func (g *graph) inherit(parent *graph) {
	for _, e := range parent.edges[:parent.size] {
		if e.established() {
			g.edges[g.size] = edge{cause: e.cause, effect: e.effect, lag: e.lag, confirmations: 1}
			g.size++
		}
	}
}

// onsets holds, for one effect and lag, the episodes in which the effect was
// absent, and those of them after which it appeared. Looking only at those keeps
// two probes that merely persist side by side from passing as cause and effect.
type onsets struct {
	absent, appeared uint64
	lag              uint8
	baseRate         float64
}

func newOnsets(effect, lived, window uint64, lag uint8) onsets {
	absent := (lived &^ effect) >> lag & lived & window
	return onsets{absent, absent & effect, lag, float64(bits.OnesCount64(absent&effect)) / float64(max(bits.OnesCount64(absent), 1))}
}

// after counts the cases that followed a cause, and the excess of onsets among them.
func (o *onsets) after(cause uint64) (cases, hits int, excess float64) {
	cases, hits = bits.OnesCount64(cause>>o.lag&o.absent), bits.OnesCount64(cause>>o.lag&o.appeared)
	return cases, hits, float64(hits) - float64(o.baseRate*float64(cases))
}

func (o *onsets) chiSquared(cases int, excess float64) float64 {
	others := 1 - float64(cases)/float64(bits.OnesCount64(o.absent))
	return excess * excess / max(float64(cases)*others*o.baseRate*(1-o.baseRate), 1e-9)
}

// learnCauses tries each causal claim on the episodes since the last dream, and
// then looks for one new claim.
func (m *Mind) learnCauses() {
	m.dream.Work++
	episodes := m.memory.Episodes
	var seen [nodes]uint64
	for n := range seen {
		seen[n] = episodes.Meeting(node(n).condition())
	}
	lived := episodes.Meeting(0)
	fresh := uint64(1)<<min((m.memory.now()-m.replayedTo)/market.ForecastTicks, 64) - 1

	g := &m.graph
	for i := g.size - 1; i >= 0; i-- {
		e := &g.edges[i]
		was := e.established()
		e.try(newOnsets(seen[e.effect], lived, fresh, e.lag), seen[e.cause])
		if e.refutations > e.confirmations {
			g.size--
			*e = g.edges[g.size]
		} else if e.established() && !was {
			m.proposeLink(e)
		}
	}
	if g.size < len(g.edges) {
		g.discover(&seen, lived, uint8(1+m.cycle%maxLag))
	}
}

func (e *edge) try(o onsets, cause uint64) {
	cases, hits, excess := o.after(cause)
	if cases < minCases {
		return
	}
	e.cases, e.hits = e.cases+uint32(cases), e.hits+uint32(hits)
	if excess > 0 && o.chiSquared(cases, excess) >= confirmationChiSquared {
		e.confirmations++
	} else {
		e.refutations++
	}
}

// discover takes up the strongest new claim at one lag. The episodes that
// suggest it do not count as a confirmation.
func (g *graph) discover(seen *[nodes]uint64, lived uint64, lag uint8) {
	var known [nodes]uint32
	for _, e := range g.edges[:g.size] {
		if e.lag == lag {
			known[e.effect] |= 1 << e.cause
		}
	}
	var before [nodes]uint64
	for cause := range before {
		before[cause] = seen[cause] >> lag
	}
	best, strongest := edge{}, float64(discoveryChiSquared)
	for effect := range node(nodes) {
		o := newOnsets(seen[effect], lived, ^uint64(0), lag)
		all, onsets := bits.OnesCount64(o.absent), bits.OnesCount64(o.appeared)
		if onsets <= minCases {
			continue
		}
		// The same χ² in whole numbers, against a bar that is a little lower, turns away nearly every cause.
		bar := (8*discoveryChiSquared - 1) * onsets * (all - onsets) / all
		for cause, met := range &before {
			cases, hits := bits.OnesCount64(met&o.absent), bits.OnesCount64(met&o.appeared)
			if excess := max(hits*all-onsets*cases, 0); 8*excess*excess <= bar*cases*(all-cases) ||
				hits <= minCases || node(cause/2) == effect/2 || known[effect]>>cause&1 != 0 {
				continue
			}
			if _, _, excess := o.after(seen[cause]); excess > 1 && o.chiSquared(cases, excess) > strongest {
				best, strongest = edge{cause: node(cause), effect: effect, lag: lag}, o.chiSquared(cases, excess)
			}
		}
	}
	if best.lag != 0 {
		g.edges[g.size] = best
		g.size++
	}
}

// proposeLink turns a new edge into a rule, where the rule grammar can say it.
func (m *Mind) proposeLink(e *edge) {
	claim := grimoire.Claim{When: e.cause.condition(), Dimension: grimoire.Dimension(e.effect.probe()), Level: e.effect.level()}
	switch effect := e.effect.probe(); {
	case effect == market.Trend || effect == market.Momentum && e.lag > 1:
		claim.Dimension, claim.Horizon = grimoire.Direction, grimoire.Long
	case effect >= market.ForecastProbes || e.lag > 1:
		return
	}
	m.propose(causalLink, claim, m.memory.now(), reason{format: "three dreams confirmed the link, %.0[3]f ticks long", figure: float64(e.lag) * market.ForecastTicks})
}
