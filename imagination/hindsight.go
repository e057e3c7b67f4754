package imagination

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// relabel takes a trade that missed its target, and finds the target and the
// holding time that it would have met.
func (m *Mind) relabel(t *Trade) {
	if t.Net >= t.Target*t.Size {
		return
	}
	entry := m.memory.at(t.OpenedAt).Price
	peakAt, peak := t.OpenedAt, entry
	for tick := t.OpenedAt + 1; tick <= t.ClosedAt; tick += t.stride() {
		if price := m.memory.at(tick).Price; price > peak {
			peakAt, peak = tick, price
		}
	}
	reached := peak/entry - 1
	if reached <= 2*m.memory.Pool.Fee {
		return
	}
	why := reason{format: "a target of %.2[3]f%% would have been met by %[1]s", figure: 100 * reached}
	if peakAt-t.OpenedAt <= 2*market.ForecastTicks && !m.params.HindsightExits {
		why.subject = "holding for minutes and not for an hour"
		m.propose(hindsight, grimoire.Claim{When: m.salient(t.Reading, 2), Dimension: grimoire.Direction, Level: market.High}, t.OpenedAt, why)
		return
	}
	why.subject = "taking the profit at its peak"
	when := m.salient(m.memory.at(peakAt).Reading, 1).With(market.Position, market.High)
	m.propose(hindsight, grimoire.Guard(grimoire.ExitGuard, when), peakAt, why)
}
