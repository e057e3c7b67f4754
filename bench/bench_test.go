package bench

import (
	"context"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/bench/internal/hold"
	"github.com/bardo-sim/bardo/scenarios"
)

func named(t *testing.T, o Options, name string) Workload {
	t.Helper()
	workloads, err := Workloads(o)
	require.NoError(t, err)
	return workloads[slices.IndexFunc(workloads, func(w Workload) bool { return w.Name == name })]
}

func measure(t *testing.T, w Workload) Result {
	t.Helper()
	result, err := w.Measure(t.Context())
	require.NoError(t, err)
	return result
}

func TestEachWorkloadCountsTheRunsThatItNames(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	for name, size := range map[string]population{
		"golems":        {runs: 1, clades: 8, days: 0.25, cores: min(8, cores)},
		"golems-serial": {runs: 1, clades: 8, days: 0.25, cores: 1},
		"batch":         {runs: 2, clades: 2, days: 0.25, cores: min(2, cores)},
		"batch-serial":  {runs: 2, clades: 2, days: 0.25, cores: 1},
		"crowd":         {runs: 1, clades: 80, days: 0.25, cores: min(80, cores)},
		"short":         {runs: 5, clades: 1, days: 0.25, cores: 1},
		"long":          {runs: 1, clades: 1, days: 2.5, cores: 1},
	} {
		config := scenarios.DefaultConfig()
		config.Repetitions, config.Clades, config.DurationDays = size.runs, size.clades, size.days
		plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
		require.NoError(t, err)
		runs, err := plan.Run(t.Context(), 1)
		require.NoError(t, err)
		var want Counts
		for _, run := range runs {
			want.GolemTicks += run.Counts.GolemTicks
			want.Deliberations += run.Counts.GolemTicks - run.Counts.Tier0
			want.Events += run.Counts.Events
		}

		r := measure(t, named(t, Options{Golems: 32, Days: 0.25, Workers: 1000}, name))
		assert.Equal(t, want, r.Counts, name)
		assert.Equal(t, size.cores, r.Cores, name)
		assert.InEpsilon(t, r.Seconds*float64(r.Cores), r.NsPerUnit*float64(want.GolemTicks)/1e9, 1e-9, name)
		assert.InEpsilon(t, want.Deliberations, r.PerSecond.Deliberations*r.Seconds, 1e-9, name)
		assert.Equal(t, cores, runtime.GOMAXPROCS(0))
	}
}

// A tick allocates nothing, as a test in agents shows. This adds the barriers and the final metrics.
func TestARunAllocatesOnlyForItsSeatsAndSnapshots(t *testing.T) {
	const golems, snapshots = 32, 10 * 2160 / 100
	r := measure(t, named(t, Options{Golems: golems, Days: 10}, "golems-serial"))
	assert.Less(t, r.Allocations, uint64(50*golems+40*snapshots))
}

// By Little's law, events are handled at the rate of those pending over their mean delay.
func TestTheHoldModelKeepsItsEventsPending(t *testing.T) {
	const ticks = 200 * hold.MaxDelay
	model := hold.NewModel(10_000)
	hold.Kernel(model)(ticks)
	assert.InEpsilon(t, 10_000/1080.5, float64(model.Handled)/ticks, 0.005)
}

func TestMemoryIsThatOfTheWorkloadAndNotOfAnEarlierOne(t *testing.T) {
	const mib = 1 << 20
	taking := func(prepared, worked int) Result {
		return measure(t, Workload{Cores: 1, Prepare: func(context.Context) (Work, error) {
			kept := [][]byte{make([]byte, prepared), nil}
			return func() (Counts, error) {
				kept[1] = make([]byte, worked)
				return Counts{Events: 1}, nil
			}, nil
		}})
	}
	large, small := taking(64*mib, 128*mib), taking(0, 16*mib)
	// The profiler has buffers of its own.
	assert.InDelta(t, 192*mib, large.PeakBytes, 12*mib)
	assert.InDelta(t, 128*mib, large.AllocatedBytes, 4*mib)
	assert.InDelta(t, 16*mib, small.PeakBytes, 12*mib)
}

func TestRatiosCompareTheMediansOfThePairsMeasured(t *testing.T) {
	ratios := Ratios([]Result{
		{Workload: "golems-serial", Seconds: 18}, {Workload: "batch", Seconds: 1},
		{Workload: "golems", Seconds: 9, NsPerUnit: 90}, {Workload: "golems", Seconds: 50, NsPerUnit: 500}, {Workload: "golems", Seconds: 10, NsPerUnit: 100},
		{Workload: "crowd", NsPerUnit: 110}, {Workload: "crowd", NsPerUnit: 140},
	})
	require.Len(t, ratios, 2)
	assert.Equal(t, []float64{1.8, 1.25}, []float64{ratios[0].Value, ratios[1].Value})
}

func TestWorkloadsRefuseSenselessOptions(t *testing.T) {
	for _, options := range []Options{{}, {Golems: 6, Days: 1}, {Golems: -4, Days: 1}, {Golems: 100_004, Days: 1}, {Golems: 4}, {Golems: 4, Days: math.NaN()}} {
		_, err := Workloads(options)
		assert.Error(t, err, "%+v", options)
	}
}

func TestEachWorkloadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	workloads, err := Workloads(Options{Golems: 4, Days: 0.25})
	require.NoError(t, err)
	for _, w := range workloads {
		_, err := w.Measure(ctx)
		assert.ErrorIs(t, err, context.Canceled, w.Name)
	}
}
