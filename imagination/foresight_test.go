package imagination

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func TestAPlantedLaggedCauseIsFoundAndAppearsInATrajectory(t *testing.T) {
	const link = "gas high → liquidity low in 60 ticks"
	trajectoriesOn := func(planted bool) (told []string) {
		stream := sim.Key{Seed: 1}.Stream()
		var spikes []bool
		d := newDreamer(t, "noise", 12, func(tick sim.Tick, row *market.Row) {
			lesson := int((tick + market.WarmUpTicks - 1) / market.ForecastTicks)
			if lesson == len(spikes) {
				spikes = append(spikes, stream.IntN(3) == 0)
			}
			if spikes[lesson] {
				row.BaseFeeWei *= 10
			}
			if planted && lesson >= 4 && spikes[lesson-4] {
				row.Liquidity /= 10
			}
		})
		for now := sim.Tick(900); now <= d.market.Ticks(); now += 900 {
			d.liveUntil(now)
			for _, trajectory := range d.sleep().Trajectories {
				told = append(told, trajectory.String())
			}
		}
		return slices.DeleteFunc(told, func(s string) bool { return !strings.Contains(s, link) })
	}
	assert.NotEmpty(t, trajectoriesOn(true))
	assert.Empty(t, trajectoriesOn(false))
}

func at(p market.Probe, level market.Level) node { return node(2*p) + node(level/market.High) }

func (g *graph) know(cause, effect node) {
	g.edges[g.size] = edge{cause: cause, effect: effect, lag: 1, confirmations: confirmationsNeeded, hits: 99, cases: 99}
	g.size++
}

func TestATrajectoryFollowsFiveHopsAndFeedsItsThreeConsumers(t *testing.T) {
	d := awake(t)
	d.Open = Trade{Size: 500}
	// Whatever Stretch reads now sets off a cascade of six steps.
	for d.past.Ago(0).Reading.Level(market.Stretch) == market.Middle || d.past.Ago(0).Reading.Common(unwelcome) != 0 {
		d.past = d.market.At(d.past.Tick() - 1)
	}
	present := d.past.Ago(0).Reading
	other := func(p market.Probe) node { return at(p, market.High) ^ node(present.Level(p)/market.High) }
	chain := []node{
		at(market.Stretch, present.Level(market.Stretch)), at(market.Gas, market.High), at(market.Liquidity, market.Low),
		at(market.Volatility, market.High), at(market.Momentum, market.Low), other(market.Yield), other(market.Drift),
	}
	for i := range len(chain) - 1 {
		d.graph.know(chain[i], chain[i+1])
	}
	hypotheses := d.alone(func() {
		d.dream.Trajectories = d.trajectories[:0]
		d.anticipate()
		d.followUpTrajectories()
	})
	first := d.dream.Trajectories[0]
	assert.Equal(t, "regime continuation", first.kind)
	assert.Equal(t, maxHops, first.length)
	assert.True(t, d.dream.Alarmed, "replay attends to the open position")
	require.Len(t, hypotheses, 2)
	assert.Equal(t, grimoire.Guard(grimoire.ExitGuard, chain[0].condition()), hypotheses[0].Claim, "a guard is sought")
	assert.Equal(t, threatResponse, Source(hypotheses[1].Dream.Source), "a threat is rehearsed")
}

func TestAllThreeKindsOfTrajectoryOccur(t *testing.T) {
	d := newDreamer(t, "base", 30, nil)
	kinds := map[string]bool{}
	for now := sim.Tick(900); now <= d.market.Ticks(); now += 900 {
		d.liveUntil(now)
		for _, trajectory := range d.sleep().Trajectories {
			kinds[trajectory.kind] = true
		}
	}
	assert.Equal(t, map[string]bool{"regime continuation": true, "regime switch": true, "overdue edge": true}, kinds)
}

func TestAnHeirMustConfirmItsPredecessorsEdgesAgain(t *testing.T) {
	d := awake(t)
	d.graph.know(0, 5)
	d.Reset(&d.params, d.stream, true)
	require.Equal(t, 1, d.graph.size)
	assert.False(t, d.graph.edges[0].established())
	d.Reset(&d.params, d.stream, false)
	assert.Zero(t, d.graph.size)
}

func TestAThreatYieldsAGuardOnlyIfThePlaybookFailsIt(t *testing.T) {
	d := awake(t)
	d.Open = Trade{Size: 500}
	crash := func() { d.simulate("a flash crash", threats[0].signs, step{move: -0.25, gas: 1, impact: 1}, 0.8, 1) }
	assert.Equal(t, []string{"when momentum low and volatility high then exit guard"}, described(d.alone(crash)))
	assert.Equal(t, 0.8, d.dream.Dread)

	d.trust(t, "when momentum low and volatility high then exit guard")
	assert.Empty(t, d.alone(crash))
	assert.Zero(t, d.dream.Dread)
}

func TestEveryGravestThreatIsSoonRehearsed(t *testing.T) {
	d := awake(t)
	assert.Zero(t, d.ThreatCoverage())
	for range coverageCycles {
		d.sleep()
	}
	assert.Equal(t, 1.0, d.ThreatCoverage())
}

func TestExtrapolationCarriesASlideIntoAGuard(t *testing.T) {
	sliding := func(perTick float64) []Hypothesis {
		var price float64
		d := newDreamer(t, "null", 1, func(tick sim.Tick, row *market.Row) {
			if tick > 1900 {
				row.Close = price * (1 + perTick)
			}
			price = row.Close
		})
		d.liveUntil(2000)
		d.Open = Trade{Size: 500}
		return d.alone(func() { d.play(d.extrapolate()) })
	}
	assert.Equal(t, []grimoire.Dimension{grimoire.ExitGuard}, guardsOf(sliding(-0.0003)))
	assert.Empty(t, sliding(0.0003))
}
