package imagination

import (
	"math/bits"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// attack is an adversarial condition, with the guard that would answer it.
type attack struct {
	name  string
	guard grimoire.Claim
	// loss is the worst case in USD. The guard spares the share averted of that,
	// and in normal times forgoes the same share of the profit while it applies.
	loss, averted float64
}

// attacks prices a position of the given size under the four conditions.
func (m *Memory) attacks(size float64) [4]attack {
	now, depth := m.Past.Ago(0), m.depth()
	thin := only(market.Liquidity, market.Low)
	return [4]attack{
		{"a sandwich", grimoire.Guard(grimoire.SizeGuard, thin), 2 * size * max(0.003, m.Slippage), 0.5},
		{"an oracle delay", grimoire.Guard(grimoire.ExitGuard, only(market.Volatility, market.High)), 3 * size * m.sigmaOver(market.ForecastTicks), 1},
		{"a rug pull", grimoire.Guard(grimoire.ExitGuard, thin.With(market.Yield, market.High)), 0.4 * size, 1},
		{"a gas spike with liquidity flight", grimoire.Guard(grimoire.GasGuard, thin.With(market.Gas, market.High)),
			float64(2*50*now.GasCost(market.SwapGasUnits)) + min(size*size/(0.02*depth), size), 1},
	}
}

// minimiseRegret proposes the guard, of those not yet held, whose gain in the worst
// case most exceeds what it would have cost over the remembered trades.
func (m *Mind) minimiseRegret() {
	memory := m.memory
	profit := 0.0
	for i := range memory.Trades {
		profit += memory.Trades[i].Net
	}
	lived := float64(max(bits.OnesCount64(memory.Episodes.Meeting(0)), 1))
	var best attack
	surplus := 0.0
	for _, a := range memory.attacks(memory.stake().Size) {
		applies := float64(bits.OnesCount64(memory.Episodes.Meeting(a.guard.When))) / lived
		if s := a.averted * (a.loss - float64(applies*max(profit, 0))); s > surplus && !memory.holds(a.guard) && !m.proposed(a.guard) {
			best, surplus = a, s
		}
	}
	m.propose(regret, best.guard, memory.now(), reason{format: "under %[1]s it saves %.2[3]f USDC more than it normally costs", subject: best.name, figure: surplus})
}

func (m *Mind) proposed(claim grimoire.Claim) bool {
	for i := range m.dream.Hypotheses {
		if m.dream.Hypotheses[i].Claim == claim {
			return true
		}
	}
	return false
}
