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
	// met holds the guards that apply, and began those that did not a lesson ago.
	met, began set
	// atOpening holds those that applied when the position was opened.
	atOpening set
}

// watchGuards notes which guards have something at stake. With no position, and none wanted, none has.
func (m *Mind) watchGuards(met set) {
	g, held := &m.guarding, m.Trader.Venue()
	g.began, g.met, g.at, g.invested = met&^g.met, met, held, held != desk.InCash
	if !g.invested {
		g.at, g.atOpening = m.Trader.Decision.Prefers(), met
	}
	m.guards.open = 0
	if g.at == desk.InCash {
		return
	}
	m.guards.open = met&m.of[grimoire.ExitGuard] | g.atOpening&m.of[grimoire.SizeGuard]
	if !g.invested {
		m.guards.open |= met & m.of[grimoire.GasGuard]
	}
	if g.at == desk.InPool {
		m.guards.open |= g.atOpening & m.of[grimoire.RangeGuard]
	}
}

// weighGuards credits each with what it would have saved, as a share of a full position and in standard deviations.
func (m *Mind) weighGuards() {
	g, l, t, past := &m.guarding, m.lesson, m.Trader, &m.Kit.Past
	gain, earned, oneWay := l.move, float32(0), float32(t.Frictions.Spot)
	if g.at == desk.InPool {
		// A range is half ETH, and earns its fees less its loss to arbitrage.
		earned = past.Tariff().LatestNet / float32(t.Width(&t.Style)) / l.deviation
		gain, oneWay = float32(gain/2)+earned, float32(t.Frictions.Pool)
	}
	for left := m.guards.open; left != 0; left = left.rest() {
		slot, saved := left.first(), -gain
		switch m.guards.entries[slot].Dimension {
		case grimoire.ExitGuard:
			if g.invested && g.began>>slot&1 != 0 {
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
		m.weigh(&m.guards, slot, bet(clip(saved), m.Grimoire.DirectionBet))
	}
}

// obeyed returns the sorts of guard that apply and are in the playbook.
func (s *shelf) obeyed(met set) (guards rules.Dimensions) {
	for ; met != 0; met = met.rest() {
		if e := &s.entries[met.first()]; e.inPlaybook() {
			guards |= 1 << e.Dimension
		}
	}
	return guards
}
