package agents

import (
	"math"

	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// genes are standard normal deviates, one for each trait.
type genes [3 + market.Probes]float64

// drawGenes returns a Golem's genes, which are near its parent's if it has any.
// Mutation keeps their distribution as it is, so inheritance cannot drift a
// lineage toward better or worse traits than an immortal has.
func drawGenes(p *TraitParams, parent *genes, stream sim.Stream) (g genes) {
	kept := math.Sqrt(1 - float64(p.Mutation*p.Mutation))
	for i := range g {
		g[i] = stream.Normal(1)
		if parent != nil {
			g[i] = float64(kept*parent[i]) + float64(p.Mutation*g[i])
		}
	}
	return g
}

// traits are how a Golem learns and trades, apart from what it knows.
type traits struct {
	stepFloor, exploration, risk float64
	// attention is the chance, in 32nds, of considering each probe.
	attention [market.Probes]uint8
}

func (g *genes) express(p *TraitParams) traits {
	around := func(median float64, gene int) float64 { return min(median*portable.Exp(p.Spread*g[gene]), 1) }
	t := traits{stepFloor: around(p.StepFloor, 0), exploration: around(p.Exploration, 1), risk: around(p.Risk, 2)}
	for probe := range t.attention {
		t.attention[probe] = uint8(math.Ceil(32 * around(p.Attention, 3+probe)))
	}
	return t
}

// attend turns 64 random bits into the set of probes to consider.
func (t *traits) attend(draw uint64) (probes uint16) {
	var below uint64
	for _, chance := range &t.attention {
		// The difference borrows, and sets its top bit, when the draw is below the chance.
		below, draw = below>>1|(draw&31-uint64(chance))&(1<<63), draw>>5
	}
	return uint16(below >> (64 - market.Probes))
}

// heed moves attention a step toward, or away from, the probes of a condition.
// It lasts for the life, and is not inherited.
func (t *traits) heed(when market.Reading, step int) {
	for p, chance := range &t.attention {
		if when.Level(market.Probe(p)) != market.Unset {
			t.attention[p] = uint8(min(max(int(chance)+step, 1), 32))
		}
	}
}
