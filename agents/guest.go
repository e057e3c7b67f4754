package agents

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// hosting is how a run treats its users' minds, which are called guests here.
type hosting struct {
	// used is false of a run whose Golems think for themselves.
	used                       bool
	mayResign, bequeaths, pool bool
}

// host is the code that a run's guests need.
type host struct {
	birth func(key sim.Key, testament any) Mind
	fail  func(error)
}

// invite prepares a setup that has a Mind. The built-in thinking stays in place, with no rules to think with.
func (s *Setup) invite(ctx context.Context, fail func(error)) {
	species := s.Mind
	s.Strategy, s.Playbook, s.BaldwinTrials = Templates()[0], []string{}, false
	s.host = host{fail: fail, birth: func(key sim.Key, testament any) Mind {
		return species.New(Birth{
			Generation: key.Generation, Random: new(key.For("mind")), Params: maps.Clone(species.Params), Testament: testament, Context: ctx, Fail: fail,
		})
	}}
}

// workersOf keeps a run's guests to one goroutine, so that they are called in one order.
func (s *Setup) workersOf(workers int) int {
	if s.Mind != nil {
		return 1
	}
	return workers
}

func (s *Setup) validateMind() error {
	switch {
	case s.Mind == nil:
	case s.Mind.New == nil:
		return errors.New("the species of mind has no New")
	case s.ModelVersion == 1:
		return errors.New("a mind needs model version 2 or later")
	case s.Language.used():
		return errors.New("a mind takes the place of all that a language model would do, so a run cannot have both")
	}
	return nil
}

// admit switches off every mechanism but the clocks, so that no guest pays for one.
func (w *world) admit(m *market.Market, setup *Setup) {
	w.guests = hosting{used: true, mayResign: w.on.mortal(), bequeaths: w.on.MemoryServices, pool: observesPool(m)}
	if w.on = (Mechanisms{}); setup.Clockless {
		w.clocks = clocks.Running{}
	}
}

// guest is what a seat keeps for its Golems' minds.
type guest struct {
	// mind is nil between Golems.
	mind      Mind
	testament any
	view      View
	// width is that of the latest order.
	width    float64
	measures []ownMeasure
}

// ownMeasure is a figure that minds report, with each life weighted by its length.
type ownMeasure struct {
	name string
	tally.Mean
}

// welcome gives a newborn its mind.
func (s *seat) welcome() {
	if s.world.guests.used {
		s.guest.mind = s.world.plugins.host.birth(s.kit.Key, s.guest.testament)
	}
}

// bequeath takes the testament of a mind that has time to write one.
func (s *seat) bequeath(death clocks.Death) {
	if m, ok := s.guest.mind.(testator); ok && s.world.guests.bequeaths && death != clocks.Sudden {
		s.guest.testament = m.Testament()
	}
}

// dismiss takes a mind's measures, and lets it go.
func (s *seat) dismiss() {
	g, lived := &s.guest, float64(s.kit.Age())
	if m, ok := g.mind.(measurer); ok {
		m.Measures(func(name string, value float64) {
			if !math.IsNaN(value) && !math.IsInf(value, 0) && lived > 0 {
				g.measures = addMeasure(g.measures, ownMeasure{name, tally.Mean{Sum: float64(value * lived), N: lived}})
			}
		})
	}
	g.mind = nil
}

func addMeasure(all []ownMeasure, m ownMeasure) []ownMeasure {
	i := slices.IndexFunc(all, func(other ownMeasure) bool { return other.name == m.name })
	if i < 0 {
		return append(all, m)
	}
	all[i].Merge(m.Mean)
	return all
}

// ownMeasures dismisses the minds that are left, and averages what all have reported.
func (p *population) ownMeasures() map[string]float64 {
	var all []ownMeasure
	for _, r := range p.clades {
		for _, s := range r.clade.seats {
			s.dismiss()
			for _, m := range s.guest.measures {
				all = addMeasure(all, m)
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	means := map[string]float64{}
	for _, m := range all {
		means[m.name] = m.Sum / m.N
	}
	return means
}

// teachGuests is a lesson for a clade of guests. All see it before any decides, so that they can be asked as a batch.
func (c *clade) teachGuests(l *lesson) {
	for _, s := range c.seats {
		if s.catchUp(c.Now); s.closed {
			continue
		}
		if s.score(); s.alive {
			s.age()
		}
		if s.alive {
			s.show()
		}
	}
	persistence := mind.Persistence(&c.Past)
	for _, s := range c.seats {
		if s.closed {
			s.desk.Liquidate()
			continue
		}
		if s.trader.Decision.Forecast = persistence; s.alive {
			s.obey(s.guest.mind.Decide(&s.guest.view))
		}
		s.endLesson(l, s.reading())
	}
}

func (s *seat) show() {
	k, d, g := &s.kit, &s.desk, &s.guest
	s.reconsider()
	g.view = View{
		Past: &k.Past, HeldUsdc: d.Held().USDC(), EquityUsdc: d.Equity().USDC(), ProfitUsdc: k.Pnl().USDC(),
		LimitUsdc: d.Limit(), RoundTripCost: 2 * d.OneWay(d.Limit()), Vitality: 1 - s.policy.Thanatos, Age: k.Age(), MayTrade: d.MayTrade(),
	}
	g.view.Size, g.view.Width = g.position(&s.desk)
	if r, providing := d.Providing(); providing {
		g.view.Lower, g.view.Upper = r.Lower, r.Upper
	}
	if m, ok := g.mind.(preparer); ok {
		m.Prepare(&g.view)
	}
}

// position is what is held, as a Choice would ask for it.
func (g *guest) position(d *desk.Desk) (size, width float64) {
	switch d.Venue() {
	case desk.InSpot:
		return d.Holding.Share, 0
	case desk.InPool:
		return d.Holding.Share, g.width
	}
	return 0, 0
}

func (s *seat) obey(c Choice) {
	forecast := &s.trader.Decision.Forecast
	for p := range market.Probe(market.ForecastProbes) {
		if level := c.Forecast.Level(p); level != market.Unset {
			forecast.Levels, forecast.Chances[p] = forecast.Levels.With(p, level), s.kit.Past.Sequels(0)[p][level]
		}
	}
	if c.Resign && s.world.guests.mayResign {
		s.die(clocks.Resigned)
		return
	} else if c.Resign {
		s.mortality.Suffer(clocks.Resigned)
	}
	if err := s.world.guests.check(c); err != nil {
		s.world.plugins.host.fail(fmt.Errorf("at tick %d a mind chose %w", s.kit.Now, err))
	} else if s.desk.MayTrade() {
		s.order(c)
	}
}

func (h hosting) check(c Choice) error {
	switch {
	case c.Keep:
	case math.IsNaN(c.Size) || c.Size < 0:
		return fmt.Errorf("a size of %g, which must be from 0 to 1: there is no selling short", c.Size)
	case math.IsNaN(c.Width) || c.Width < 0 || c.Width > 1:
		return fmt.Errorf("a width of %g, which must be from 0 to 1", c.Width)
	case c.Size > 0 && c.Width > 0 && !h.pool:
		return errors.New("to provide liquidity, but the tape does not observe a pool's volume and liquidity")
	}
	return nil
}

func (s *seat) order(c Choice) {
	d := &s.desk
	size, width := s.guest.position(&s.desk)
	switch c.Size = min(c.Size, 1); {
	case d.Overweight() || c.Size == 0 && !c.Keep:
		d.Liquidate()
	case c.Keep || c.Size == size && c.Width == width && !d.OutOfRange():
	case c.Width == 0:
		d.Place(desk.Order{To: desk.InSpot, USDC: c.Size * d.Limit(), Share: c.Size, Adds: d.Venue() == desk.InSpot})
	default:
		s.guest.width = c.Width
		d.Place(desk.Order{To: desk.InPool, USDC: c.Size * d.Limit(), Share: c.Size, Width: c.Width})
	}
}
