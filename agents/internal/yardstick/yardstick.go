// Package yardstick runs the simple traders that Golems are measured against. Each sits
// at a desk like a Golem's, so it meets the same fills, costs and cage.
package yardstick

import (
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Trader is one of them, with one seat's money.
type Trader struct {
	kit.Scene
	// Midnights has the trading profit so far at the end of each day but the last.
	Midnights []market.Micros
	market    *market.Market
	kit       kit.Kit
	desk      desk.Desk
}

// New returns a trader at the start of a market. It may be used once.
func New(m *market.Market, params desk.Params, budget market.Micros, tracing bool) *Trader {
	t := &Trader{Scene: kit.NewScene(m.At(0), nil, tracing), market: m}
	t.kit = kit.New(&t.Scene, sim.Key{}, &t.desk.Account)
	t.desk.Open(&t.kit, t.kit.Timer(0), &desk.Terms{Params: params, Pool: m.Pool()}, budget)
	return t
}

// trade decides every so many ticks, which must divide a lesson, and returns the trading profit in USDC.
func (t *Trader) trade(every sim.Tick, decide func()) float64 {
	for end := t.market.Ticks(); t.Now < end; {
		if t.Now%every == 0 {
			t.desk.CatchUp(t.Now)
			if t.Now > 0 && t.Now%market.TicksPerDay == 0 {
				t.Midnights = append(t.Midnights, t.profit())
			}
			t.watchDrawdown()
			decide()
		}
		next := min(t.Now-t.Now%every+every, end)
		if t.desk.Pending {
			next = t.Now + 1
		}
		t.market.Reveal(&t.Past, next)
		if t.Now, t.Frame = next, t.Past.Ago(0); t.desk.Pending {
			t.desk.CatchUp(t.Now - 1)
			t.RunEvents(func(kit.Event) { t.desk.Fill() })
		}
	}
	t.desk.CatchUp(t.Now)
	t.desk.Audit()
	return t.profit().USDC()
}

func (t *Trader) profit() market.Micros {
	books := t.desk.Statement()
	return books.Traded()
}

func (t *Trader) watchDrawdown() {
	if t.Now%market.ForecastTicks == 0 {
		if t.desk.WatchDrawdown(); t.desk.Halts(t.desk.Equity()) {
			t.desk.Liquidate()
		}
	}
}

// steer buys the cage's largest position, or sells it, as soon as the cage allows.
func (t *Trader) steer(buy, sell bool) {
	switch d := &t.desk; {
	case !d.MayTrade():
	case sell:
		d.Liquidate()
	case buy && !d.Invested():
		d.Place(desk.Order{To: desk.InSpot, USDC: d.Limit()})
	}
}

// Hold buys ETH with everything at the first row, outside the cage.
func (t *Trader) Hold() float64 {
	d, now := &t.desk, t.market.At(1)
	for !now.Ago(0).Fresh() && now.Tick() < t.market.Ticks() {
		now = t.market.At(now.Tick() + 1)
	}
	x, row := desk.Meet(d.Terms, &d.Account, &now, nil), now.Ago(0)
	if absorbed, fills := x.Absorbed(); fills {
		// Costs rise with the size, so those of spending it all leave enough.
		quantity := min(d.Cash().USDC()/x.Price, absorbed)
		fee, impact := d.Terms.Pool.SwapCost(quantity, x.Price, float64(row.Liquidity))
		costs := fee + impact + row.GasCost(market.SwapGasUnits) + float64(d.Cash().USDC()*float64(row.Sandwich))
		x.Swap(portable.Clamp((d.Cash().USDC()-costs)/x.Price, 0, absorbed))
	}
	profitAt := func(tick sim.Tick) market.Micros {
		then := t.market.At(max(tick, now.Tick()))
		d.Mark(then.Ago(0).Price)
		return t.profit()
	}
	for midnight := sim.Tick(market.TicksPerDay); midnight < t.market.Ticks(); midnight += market.TicksPerDay {
		t.Midnights = append(t.Midnights, profitAt(midnight))
	}
	return profitAt(t.market.Ticks()).USDC()
}

// PassiveLp keeps the cage's largest position in a standard range, and recentres it at the first lesson that finds the price outside.
func (t *Trader) PassiveLp() float64 {
	return t.trade(market.ForecastTicks, func() {
		if d := &t.desk; d.MayTrade() && (d.Venue() != desk.InPool || d.OutOfRange()) {
			d.Place(desk.Order{To: desk.InPool, USDC: d.Limit(), Width: d.Terms.RangeWidth(t.Frame)})
		}
	})
}

// Momentum holds while the last 24 hours rose.
func (t *Trader) Momentum() float64 {
	return t.trade(market.ForecastTicks, func() {
		rose := t.Frame.Price > t.Past.Ago(market.TicksPerDay).Price
		t.steer(rose, !rose)
	})
}

// Informed knows the planted drift, at every tick.
func (t *Trader) Informed() float64 {
	return t.trade(1, func() {
		drift := t.market.EdgeAt(t.Now).Drift
		t.steer(drift > 0, drift < 0)
	})
}
