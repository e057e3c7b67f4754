// Package traits draws what differs from one Golem to the next, apart from what it knows.
package traits

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params set the distribution of traits.
type Params struct {
	StepFloor   float64 `json:"stepFloor" min:"0" max:"1" source:"assumed" doc:"How readily a Golem forgets: the median of the least share by which an outcome moves an estimate. Odds stay below its inverse; 0 never forgets"`
	Exploration float64 `json:"exploration" min:"0" max:"1" source:"assumed" doc:"Median chance that a deliberation without a signal starts a small trade"`
	Attention   float64 `json:"attention" min:"0.01" max:"1" source:"assumed" doc:"Median chance that a distillation considers a given probe"`
	Risk        float64 `json:"risk" min:"0" max:"10" source:"assumed" doc:"Median share of the position limit that a trade uses; no Golem uses more than all"`
	Spread      float64 `json:"spread" min:"0" max:"2" source:"assumed" doc:"Standard deviation of a trait's logarithm at a fresh birth"`
	Mutation    float64 `json:"mutation" min:"0" max:"1" source:"assumed" doc:"Share of that spread which an inherited trait draws afresh"`

	NeverForgets bool `json:"neverForgets" source:"assumed" doc:"A control: stepFloor counts as 0, and nobody pays demurrage"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{StepFloor: 0.002, Attention: 0.6, Risk: 1.5, Spread: 0.3, Mutation: 0.3}
}

// Genes are standard normal deviates, one for each trait.
type Genes [3 + market.Probes]float64

// Draw returns a Golem's genes, which are near its parent's if it has any.
// Mutation keeps their distribution as it is, so inheritance cannot drift a
// lineage toward better or worse traits than an immortal has.
func Draw(p *Params, parent *Genes, stream sim.Stream) (g Genes) {
	kept := math.Sqrt(1 - float64(p.Mutation*p.Mutation))
	for i := range g {
		g[i] = stream.Normal(1)
		if parent != nil {
			g[i] = float64(kept*parent[i]) + float64(p.Mutation*g[i])
		}
	}
	return g
}

// Traits are how a Golem learns and trades.
type Traits struct {
	StepFloor, Exploration, Risk float64
	Attention                    Attention
}

// Express turns genes into traits.
func (g *Genes) Express(p *Params) Traits {
	around := func(median float64, gene int) float64 { return min(median*portable.Exp(p.Spread*g[gene]), 1) }
	t := Traits{StepFloor: around(p.StepFloor, 0), Exploration: around(p.Exploration, 1), Risk: around(p.Risk, 2)}
	for probe := range t.Attention {
		t.Attention[probe] = uint8(math.Ceil(fullAttention * around(p.Attention, 3+probe)))
	}
	return t
}

// Attention is the chance, in 32nds, of considering each probe.
type Attention [market.Probes]uint8

const attentionBits, fullAttention = 5, 1 << 5

// Attend turns random bits, five for each probe, into the set of probes whose draw is below their chance.
func (a *Attention) Attend(draw uint64) (probes uint16) {
	for p, chance := range a {
		probes |= uint16(portable.OneIf(uint8(draw%fullAttention) < chance)) << p
		draw = bits.RotateLeft64(draw, -attentionBits)
	}
	return probes
}

// Heed moves attention a step toward, or away from, the probes of a condition.
// It lasts for the life, and is not inherited.
func (a *Attention) Heed(when market.Reading, step int) {
	for when != 0 {
		p, _, rest := when.Cut()
		a[p], when = uint8(min(max(int(a[p])+step, 1), fullAttention)), rest
	}
}
