package agents

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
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
	attention                    attention
}

func (g *genes) express(p *TraitParams) traits {
	around := func(median float64, gene int) float64 { return min(median*portable.Exp(p.Spread*g[gene]), 1) }
	t := traits{stepFloor: around(p.StepFloor, 0), exploration: around(p.Exploration, 1), risk: around(p.Risk, 2)}
	for probe := range market.Probe(market.Probes) {
		t.attention.set(probe, int(math.Ceil(32*around(p.Attention, 3+int(probe)))))
	}
	return t
}
