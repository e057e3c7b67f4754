package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/mindv1"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// lesson is what every Golem is shown at one tick of teaching.
type lesson struct {
	mind.Lesson
	v1    *mindv1.Lesson
	pools trader.PoolOutlooks
	// observed is for the observers alone.
	observed observer.Moment
}

// lessonCache holds a window's lessons, so that they are worked out once and not by
// every clade. It lies with the replay, out of any Golem's reach.
type lessonCache struct {
	market *market.Market
	world  *world
	// until is the tick of the latest lesson, or the start, and guess is as of then.
	until  sim.Tick
	guess  grimoire.Forecast
	day    observer.Day
	margin trader.Margin
	// Golems still read the last lesson of one window when the next has been prepared.
	lessons [kit.WindowTicks/market.ForecastTicks + 1]lesson
	latest  *mind.Lesson
	// stirs are those of the window's ticks, up to stirred.
	stirs   [kit.WindowTicks]float32
	stirred sim.Tick
}

func newLessonCache(m *market.Market, w *world, start market.Past) *lessonCache {
	return &lessonCache{market: m, world: w, until: start.Tick(), stirred: start.Tick(), guess: mindv1.Guess(&start)}
}

// at returns the lesson of a tick that has one, in the latest window or the next.
// Clades may call it at once only for a window that has been prepared.
func (c *lessonCache) at(tick sim.Tick) *lesson {
	l := &c.lessons[int(tick/market.ForecastTicks)%len(c.lessons)]
	if tick > c.until {
		past := c.market.At(tick)
		if c.world.v1 {
			c.readV1(l, &past)
		} else {
			c.read(l, &past)
		}
		c.until, l.observed = tick, c.day.Moment
	}
	return l
}

func (c *lessonCache) read(l *lesson, past *market.Past) {
	w, now := c.world, past.Ago(0)
	l.Follow(c.latest, past, w.on.Dreams)
	c.latest = &l.Lesson
	if now.Informed(market.ForecastTicks) {
		c.day.ScoreReference(w.scorer.Accuracy(past.Ago(market.ForecastTicks).Reading, now.Reading))
	}
	c.day.Record(past, c.market.EdgeAt(past.Tick()))
	if w.strategy.venues.Pool {
		c.margin.Expect(&l.pools, past, w.Trading.PoolHorizonTicks)
	}
}

// stir is how surprising a tick is. A regime shift or a lurch passes any threshold. It is as for at.
func (c *lessonCache) stir(tick sim.Tick) float32 {
	if tick > c.stirred {
		c.stirThrough(tick)
	}
	return c.stirs[uint(tick)%kit.WindowTicks]
}

func (c *lessonCache) stirThrough(until sim.Tick) {
	past := c.market.At(until)
	for ago := until - c.stirred - 1; ago >= 0; ago-- {
		now, stir := past.Ago(ago), &c.stirs[uint(until-ago)%kit.WindowTicks]
		if *stir = now.Surprise; now.Regime != past.Ago(ago+1).Regime || sleep.Lurched(now, past.Ago(ago+sleep.WakingTicks)) {
			*stir = float32(math.Inf(1))
		}
	}
	c.stirred = until
}

// prepare works out the window that follows a barrier.
func (c *lessonCache) prepare(barrier sim.Tick) {
	until := min(barrier+kit.WindowTicks, c.market.Ticks())
	c.stirThrough(until)
	for tick := barrier + market.ForecastTicks; tick <= until; tick += market.ForecastTicks {
		c.at(tick)
	}
}
