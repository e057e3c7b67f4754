package agents

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// The heartbeat passes over a seat to which nothing can have happened. To pass over none must change nothing.
func TestSeatsThatArePassedOverMissNothing(t *testing.T) {
	generator, _ := market.Preset("base")
	generator.Volatility = 4
	wild := fold(t, generator.Tape(1, 0, market.Days(4)), 4)
	generator.Volatility = 30
	lurching := fold(t, generator.Tape(1, 0, market.Days(4)), 4)
	for name, test := range map[string]struct {
		market *market.Market
		setup  Setup
		change func(*Setup)
		// happened shows that the case met what it is for.
		happened string
	}{
		"a tight cage": {wild, baseline(0), func(s *Setup) { s.Params.Trading.MaxDailyDrawdown = 0.002 }, "swap"},
		"seats that close": {wild, baseline(0), func(s *Setup) {
			s.Budget, s.Params.Costs.UpkeepPerDay, s.Params.Trading.MaxDailyDrawdown = market.ToMicros(8*30), 5, 1
		}, "closure"},
		"mortals":             {wild, fullBardo(0), func(s *Setup) { s.Params.Clocks.BaseHazard = 1e-4 }, "death"},
		"sleepers of a crash": {lurching, baseline(0), func(s *Setup) { s.Params.Heartbeat = HeartbeatParams{100, 100, 3, 45} }, "waking"},
	} {
		test.change(&test.setup)
		live := func(restless bool) (trace []record.Event, digest string) {
			p, err := newPopulation(test.market, test.setup, Output{Trace: func(e record.Event) { trace = append(trace, e) }})
			require.NoError(t, err)
			for run := (stage{p, t}); run.seat(0, 0).now < test.market.Ticks(); run.advance(1) {
				for _, r := range p.clades {
					for _, s := range r.clade.seats {
						s.restless = s.restless || restless
					}
				}
			}
			digest = p.finish().Digest
			return trace, digest
		}
		trace, want := live(true)
		_, got := live(false)
		assert.Equal(t, want, got, name)
		assert.True(t, slices.ContainsFunc(trace, func(e record.Event) bool { return e.Kind == test.happened }), name)
	}
}

func TestAnImmortalsClocksStopWhenTheyWouldHaveKilledIt(t *testing.T) {
	setup := baseline(0)
	setup.Params.Clocks.HayflickTicks = 100
	run := newStage(t, synthetic(t, "base", 0, 1), setup)
	run.advance(200)
	assert.Equal(t, 100, run.seat(0, 0).clocks().AgeTicks())
}

func TestACageRemembersItsOpeningEquityForADay(t *testing.T) {
	c := newCage(&TradingParams{MaxDailyDrawdown: 0.1}, 1000)
	for now := sim.Tick(5*market.TicksPerHour + market.ForecastTicks); now < market.TicksPerDay; now += market.ForecastTicks {
		c.watch(now, 950)
		require.EqualValues(t, 900, c.floor, "at tick %d", now)
	}
	c.watch(market.TicksPerDay, 950)
	assert.EqualValues(t, 855, c.floor)
}
