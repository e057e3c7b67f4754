package imagination

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Memory is all that a dream has to work from. A dream does not change it.
type Memory struct {
	Past *market.Past
	Pool market.Pool
	// BornAt bounds how far back the dreamer remembers.
	BornAt   sim.Tick
	Episodes *grimoire.Episodes
	// Playbook holds the rules that the Golem acts on, its active guards among them.
	Playbook []grimoire.Rule
	// Trades are the latest ones closed, oldest first.
	Trades []Trade
	// Open is the position held now, valued as if closed. It has no size if there is none.
	Open Trade
	// Slippage is the share by which fills have lately been worse than expected.
	Slippage float64
}

// Trade is a position from its opening to its close. Money is in USD.
type Trade struct {
	OpenedAt, ClosedAt sim.Tick
	// Reading is the probes when it was ordered.
	Reading market.Reading
	// Width is that of a liquidity position's range, or 0 for spot.
	Width float64
	// Target is the return that the Golem expected, before costs.
	Target float64
	// Net is after all trading costs. Gas is one of those, and Fees is income.
	Size, Net, Gas, Fees float64
}

func (m *Memory) now() sim.Tick { return m.Past.Tick() }

func (m *Memory) at(tick sim.Tick) *market.Frame { return m.Past.Ago(m.now() - tick) }

// sigmaOver is the standard deviation of a return over the given ticks, as things stand.
func (m *Memory) sigmaOver(ticks sim.Tick) float64 {
	return float64(float64(m.Past.Ago(0).Sigma) * math.Sqrt(float64(ticks)))
}

// depth is the pool's present depth in USD, and at least 1.
func (m *Memory) depth() float64 {
	now := m.Past.Ago(0)
	return max(float64(now.Liquidity)*math.Sqrt(now.Price), 1)
}

// stake is the position that a dream puts at risk: the open one, or else the last.
func (m *Memory) stake() *Trade {
	if m.Open.Size == 0 && len(m.Trades) > 0 {
		return &m.Trades[len(m.Trades)-1]
	}
	return &m.Open
}

// stance is how the playbook answers a reading: 1 to buy, −1 to get out, 0 to do nothing.
func (m *Memory) stance(reading market.Reading, trading []uint8) int {
	votes := 0
	for _, i := range trading {
		if rule := &m.Playbook[i]; reading.Meets(rule.When) {
			if rule.Dimension == grimoire.ExitGuard {
				return -1
			}
			votes += int(rule.Sign())
		}
	}
	return min(max(votes, -1), 1)
}

func (m *Memory) holds(claim grimoire.Claim) bool {
	for i := range m.Playbook {
		if m.Playbook[i].Claim == claim {
			return true
		}
	}
	return false
}
