package bench

import (
	"context"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/bench/internal/hold"
)

func TestRunCountsTheWorkThatWasDone(t *testing.T) {
	options := Options{Golems: 8, Days: 1, Workers: 100}
	results, err := Run(t.Context(), options)
	require.NoError(t, err)
	require.Len(t, results, 2)
	plan, err := options.plan()
	require.NoError(t, err)
	runs, err := plan.Run(t.Context(), 1)
	require.NoError(t, err)

	golems, kernel := results[0], results[1]
	assert.Equal(t, runs[0].Counts.GolemTicks, golems.Count)
	assert.Equal(t, min(2, runtime.GOMAXPROCS(0)), golems.Cores, "two clades can use no more than two cores")
	assert.Positive(t, golems.Allocations)
	assert.InEpsilon(t, holdEvents, kernel.Count, 0.01)
	for _, r := range results {
		assert.InEpsilon(t, r.Seconds*float64(r.Cores), r.NsPerUnit*float64(r.Count)/1e9, 1e-9)
	}
}

// By Little's law, events are handled at the rate of those pending over their mean delay.
func TestTheHoldModelKeepsItsEventsPending(t *testing.T) {
	const ticks = 200 * hold.MaxDelay
	model := hold.NewModel()
	hold.Kernel(model)(ticks)
	assert.InEpsilon(t, 10_000/1080.5, float64(model.Handled)/ticks, 0.005)
}

func TestRunRefusesSenselessOptions(t *testing.T) {
	require.NoError(t, DefaultOptions().Validate())
	for _, options := range []Options{{}, {Golems: 6, Days: 1}, {Golems: -4, Days: 1}, {Golems: 4}, {Golems: 4, Days: math.NaN()}} {
		assert.Error(t, options.Validate(), "%+v", options)
		_, err := Run(t.Context(), options)
		assert.Error(t, err, "%+v", options)
	}
}

func TestEachWorkloadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Run(ctx, DefaultOptions())
	assert.ErrorIs(t, err, context.Canceled)
	_, err = measureHold(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkGolems uses as many cores as -cpu gives it.
func BenchmarkGolems(b *testing.B) {
	report(b, func() (Result, error) { return measureGolems(b.Context(), DefaultOptions()) })
}

func BenchmarkHold(b *testing.B) {
	report(b, func() (Result, error) { return measureHold(b.Context()) })
}

// report gives the figures of bardo bench, which leave out a workload's preparations.
func report(b *testing.B, measure func() (Result, error)) {
	var unit string
	var ns, allocations float64
	for b.Loop() {
		result, err := measure()
		require.NoError(b, err)
		unit, ns, allocations = result.Unit, ns+result.NsPerUnit, allocations+float64(result.Allocations)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ns/float64(b.N), "ns/"+unit)
	b.ReportMetric(allocations/float64(b.N), "allocs/run")
}
