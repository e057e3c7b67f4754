package agents

import (
	"context"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

func TestWorkersAndOutputDoNotAffectTheResult(t *testing.T) {
	m, setup := synthetic(t, "shifting", 0, 5.3), shortLived().sized(9, 3)
	want := tell(t, m, setup)
	stream := sim.Key{Seed: 1}.Stream()
	for _, workers := range []int{1, 2, 7} {
		quiet, err := Simulate(t.Context(), m, setup, workers, Output{})
		require.NoError(t, err)
		assert.Equal(t, want.Outcome, quiet)

		var trace []record.Event
		setup.MeasurementIntervalTicks = sim.Tick(1 + stream.IntN(700))
		watched, err := Simulate(t.Context(), m, setup, workers, Output{
			Snapshot: func(record.Snapshot) {}, Trace: func(e record.Event) { trace = append(trace, e) },
		})
		require.NoError(t, err)
		assert.Equal(t, want.Outcome, watched)
		assert.Equal(t, want.trace, trace)
	}
	assert.Len(t, want.DailyReturns, 6)
}

func TestSeedAndRepetitionEachChangeTheResult(t *testing.T) {
	m, reseeded := synthetic(t, "base", 0, 1), fullBardo(0)
	reseeded.Seed++
	digest := simulate(t, m, fullBardo(0), Output{}).Digest
	assert.NotEqual(t, digest, simulate(t, m, reseeded, Output{}).Digest)
	assert.NotEqual(t, digest, simulate(t, m, fullBardo(1), Output{}).Digest)
}

func TestADigestIgnoresSettingsThatChangeNothing(t *testing.T) {
	m, other := synthetic(t, "base", 0, 2), baseline(0)
	other.Params.Daimon.MoodRate, other.Params.Memory.Inheritance = 0.5, 0.1
	assert.Equal(t, simulate(t, m, baseline(0), Output{}).Digest, simulate(t, m, other, Output{}).Digest)
}

func TestArmsShareTheirLuck(t *testing.T) {
	m := synthetic(t, "base", 0, 1)
	full, err := newPopulation(m, fullBardo(0), Output{})
	require.NoError(t, err)
	plain, err := newPopulation(m, baseline(0), Output{})
	require.NoError(t, err)
	a, b := full.clades[1].clade.seats, plain.clades[1].clade.seats
	assert.Equal(t, a[2].traits, b[2].traits)
	assert.Equal(t, a[2].discretion.random, b[2].discretion.random)
	assert.NotEqual(t, a[2].traits, a[3].traits)
}

func TestASteadyStateTickDoesNotAllocate(t *testing.T) {
	m := synthetic(t, "base", 0, 12)
	p, err := newPopulation(m, shortLived(), Output{Snapshot: func(record.Snapshot) {}})
	require.NoError(t, err)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var allocations uint64
	for now := sim.Tick(kit.WindowTicks); now <= m.Ticks(); now += kit.WindowTicks {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for _, c := range p.clades {
			c.Advance(now)
		}
		runtime.ReadMemStats(&after)
		if now > market.Days(5) {
			allocations += after.Mallocs - before.Mallocs
		}
		p.barrier(now)
	}
	assert.Zero(t, allocations, "in seven days of trades, deaths, births and measurement")
}

func TestSimulateRefusesNonsenseAndStopsWhenAsked(t *testing.T) {
	m := synthetic(t, "base", 0, 1)
	for want, spoil := range map[string]func(*Setup){
		"0 clades":          func(s *Setup) { s.Clades = 0 },
		"budget of 0":       func(s *Setup) { s.Budget = 0 },
		"x allows no venue": func(s *Setup) { s.Strategy = Template("x") },
		"tier2Surprise is":  func(s *Setup) { s.Params.Heartbeat.Tier2Surprise = 0 },
	} {
		setup := fullBardo(0)
		spoil(&setup)
		_, err := Simulate(t.Context(), m, setup, 1, Output{})
		assert.ErrorContains(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Simulate(ctx, m, fullBardo(0), 1, Output{Progress: func(sim.Tick) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}
