// Package mortality runs one Golem's clocks. An immortal has them too, but only to
// learn its fitness and to record when it would have died.
package mortality

import (
	"cmp"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/sim"
)

// Mortality is one life's.
type Mortality struct {
	clocks.Clocks
	kit    *kit.Kit
	params *clocks.Params
	// hayflick says that age has a limit.
	mortal, hayflick bool
	// WouldHaveDiedAt is 0 until an immortal's clocks would have killed it.
	WouldHaveDiedAt sim.Tick
	// pastFitness is as of the Curator's last two visits, the older first.
	pastFitness [2]float64
}

// New starts the clocks of a newborn. With none running, it is immortal.
func New(k *kit.Kit, params *clocks.Params, running clocks.Running) Mortality {
	mortal, luck := running != clocks.Running{}, k.Key.For("hazard")
	if !mortal {
		running = clocks.Running{Economic: true, Epistemic: true, Stochastic: true, Hayflick: true}
	}
	return Mortality{
		Clocks: clocks.New(params, running, k.BirthEquity.USDC(), luck.Exponential(1)),
		kit:    k, params: params, mortal: mortal, hayflick: running.Hayflick,
		pastFitness: [2]float64{clocks.BirthFitness, clocks.BirthFitness},
	}
}

// PnlUsdc is the profit since birth, as the clocks take it.
func (m *Mortality) PnlUsdc() float64 { return float64(float64(m.kit.Pnl()) * 1e-6) }

// Suffer takes what the clocks have ruled, and returns the death that really comes.
func (m *Mortality) Suffer(death clocks.Death) clocks.Death {
	if m.mortal || death == clocks.Alive {
		return death
	}
	m.WouldHaveDiedAt = cmp.Or(m.WouldHaveDiedAt, m.kit.Now)
	return clocks.Alive
}

// oldPercent of the Hayflick limit is the age from which a Golem shares as if it were dying.
const oldPercent = 85

// Vitals are how the clocks feel.
func (m *Mortality) Vitals() policy.Vitals {
	if !m.mortal {
		return policy.Vitals{}
	}
	return policy.Vitals{
		Phase: m.Phase(), Thanatos: 1 - m.Vitality(), Hazard: m.Hazard(),
		Old: m.hayflick && 100*m.AgeTicks() > oldPercent*m.params.HayflickTicks,
	}
}

// Face lets a mortal's Daimon, which may be nil, feel the state of its clocks. The Curator calls it.
func (m *Mortality) Face(affect *daimon.Daimon) {
	fitness := m.Fitness()
	if m.mortal && affect != nil {
		stake := float64(m.params.StakeShare * m.kit.BirthEquity.USDC())
		lostPerDay := -m.kit.Pnl().USDC() / max(tally.Days(m.kit.Age()), 1)
		affect.Feel(daimon.Mortality(&daimon.Prospects{
			Credit: m.Credit(), RunwayDays: stake * m.Credit() / max(lostPerDay, 1e-9),
			Fitness: fitness, FitnessChange: fitness - m.pastFitness[0], Hazard: m.Hazard(),
		}))
	}
	m.pastFitness = [2]float64{m.pastFitness[1], fitness}
}
