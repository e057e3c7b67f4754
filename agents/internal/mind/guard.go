package mind

import (
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// guarding is what it takes to judge guards by the money that they would have saved over the coming lesson.
type guarding struct {
	// at is where the Golem would be without guards, and invested says that it is there.
	at       desk.Venue
	invested bool
	// open holds the guards with something at stake.
	open set
	// These are the readings at the last lesson, at the one before, and when the position was opened.
	reading, before, atOpening market.Reading
}

// watchGuards notes which guards have something at stake. With no position, and none wanted, none has.
func (m *Mind) watchGuards(reading market.Reading) {
	g, held := &m.guarding, m.Trader.Venue()
	g.before, g.reading, g.at, g.invested, g.open = g.reading, reading, held, held != desk.InCash, 0
	if !g.invested {
		g.at, g.atOpening = m.Trader.Decision.Prefers(), reading
	}
	if g.at == desk.InCash || !m.Learns {
		return
	}
	met, atOpening := m.guards.match(reading), m.guards.match(g.atOpening)
	g.open = met&m.of[grimoire.ExitGuard] | atOpening&m.of[grimoire.SizeGuard]
	if !g.invested {
		g.open |= met & m.of[grimoire.GasGuard]
	}
	if g.at == desk.InPool {
		g.open |= atOpening & m.of[grimoire.RangeGuard]
	}
}

// weighGuards credits each with what it would have saved, as a share of a full position and in standard deviations.
func (m *Mind) weighGuards() {
	g, l, t, past := &m.guarding, m.past.lesson, m.Trader, &m.Kit.Past
	gain, earned, oneWay := l.move, float32(0), float32(t.Frictions.Spot)
	if g.at == desk.InPool {
		// A range is half ETH, and earns its fees less its loss to arbitrage.
		earned = past.Tariff().LatestNet / float32(t.Width(&t.Style)) / l.deviation
		gain, oneWay = float32(gain/2)+earned, float32(t.Frictions.Pool)
	}
	for left := g.open; left != 0; left = left.rest() {
		slot, saved := left.first(), -gain
		switch m.guards.entries[slot].Dimension {
		case grimoire.ExitGuard:
			if g.invested && !g.before.Meets(m.guards.entries[slot].When) {
				saved -= 2 * oneWay / l.deviation
			}
		case grimoire.SizeGuard:
			saved = -gain / 2
		case grimoire.GasGuard:
			cheaper := past.Ago(market.ForecastTicks).GasCost(market.SwapGasUnits) - past.Ago(0).GasCost(market.SwapGasUnits)
			saved += float32(cheaper/t.FullSize()) / l.deviation
		case grimoire.RangeGuard:
			saved = -earned / 2
		}
		saved = clip(saved)
		m.weigh(&m.guards.entries[slot], outcomes{1, saved, 1 + float32(float32(m.Grimoire.DirectionBet)*saved), saved > 0})
		m.rank(&m.guards, slot)
	}
}

// obeyed returns the sorts of guard that a reading meets, of those in the playbook.
func (s *shelf) obeyed(reading market.Reading) (guards rules.Dimensions) {
	for left := s.heeded; left != 0; left = left.rest() {
		if e := &s.entries[left.first()]; reading.Meets(e.When) && e.inPlaybook() {
			guards |= 1 << e.Dimension
		}
	}
	return guards
}
