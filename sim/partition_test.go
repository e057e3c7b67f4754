package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

type advanceFunc func(until sim.Tick)

func (f advanceFunc) Advance(until sim.Tick) { f(until) }

// mixer folds its draws into a word, which barriers pass around a ring.
type mixer struct {
	now    sim.Tick
	word   uint64
	stream sim.Stream
}

func (m *mixer) Advance(until sim.Tick) {
	for ; m.now < until; m.now++ {
		m.word = m.word*31 + m.stream.Uint64()
	}
}

func TestOneResultForAnyNumberOfWorkers(t *testing.T) {
	simulate := func(workers int) []*mixer {
		ring := make([]*mixer, 13)
		for i := range ring {
			ring[i] = &mixer{stream: sim.Key{Clade: i}.Stream()}
		}
		require.NoError(t, sim.RunPartitions(t.Context(), ring, 10_000, 300, workers, func(now sim.Tick) {
			for i, m := range ring {
				require.Equal(t, now, m.now)
				ring[(i+1)%len(ring)].word ^= m.word
			}
		}))
		return ring
	}
	want := simulate(1)
	for _, workers := range []int{-1, 0, 2, 7, 13, 100} {
		assert.Equal(t, want, simulate(workers), "%d workers", workers)
	}
}

func TestResumedPartitionsGoOnFromTheirBarrier(t *testing.T) {
	var barriers []sim.Tick
	require.NoError(t, sim.ResumePartitions(t.Context(), []*mixer{{now: 4}}, 4, 10, 4, 1, func(now sim.Tick) { barriers = append(barriers, now) }))
	assert.Equal(t, []sim.Tick{8, 10}, barriers)
}

func TestBarriersFollowEachWindow(t *testing.T) {
	for _, c := range []struct {
		end, window sim.Tick
		want        []sim.Tick
	}{
		{10, 5, []sim.Tick{5, 10}},
		{10, 4, []sim.Tick{4, 8, 10}},
		{3, 100, []sim.Tick{3}},
		{0, 1, nil},
		{math.MaxInt64, 1 << 62, []sim.Tick{1 << 62, math.MaxInt64}},
	} {
		var advanced, barriers []sim.Tick
		partitions := []advanceFunc{func(until sim.Tick) { advanced = append(advanced, until) }}
		require.NoError(t, sim.RunPartitions(t.Context(), partitions, c.end, c.window, 1, func(now sim.Tick) {
			barriers = append(barriers, now)
			require.LessOrEqual(t, len(barriers), len(c.want))
		}))
		assert.Equal(t, c.want, advanced)
		assert.Equal(t, c.want, barriers)
	}
	assert.Panics(t, func() { _ = sim.RunPartitions(t.Context(), []advanceFunc{}, 10, 0, 1, nil) })
}

func TestWorkersRunAtTheSameTime(t *testing.T) {
	// Each partition waits for the other two, so fewer workers would deadlock.
	var arrived sync.WaitGroup
	arrived.Add(3)
	meet := func(sim.Tick) {
		arrived.Done()
		arrived.Wait()
	}
	assert.NoError(t, sim.RunPartitions(t.Context(), []advanceFunc{meet, meet, meet}, 1, 1, 3, nil))
}

func TestCancellationStopsWithinTheWindow(t *testing.T) {
	for _, workers := range []int{1, 3} {
		ctx, cancel := context.WithCancel(t.Context())
		var late atomic.Int64
		partitions := make([]advanceFunc, 50)
		for i := range partitions {
			partitions[i] = func(until sim.Tick) {
				if until > 10 {
					cancel()
					late.Add(1)
				}
			}
		}
		var barriers []sim.Tick
		err := sim.RunPartitions(ctx, partitions, 100, 10, workers, func(now sim.Tick) { barriers = append(barriers, now) })
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, []sim.Tick{10}, barriers, "no barrier may see a window half done")
		assert.LessOrEqual(t, late.Load(), int64(workers))
	}
}

type faulty struct{ cause any }

func (f faulty) Advance(sim.Tick) {
	if f.cause != nil {
		panic(f.cause)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	caught := func(workers int, partitions ...faulty) (cause any) {
		defer func() { cause = recover() }()
		return sim.RunPartitions(t.Context(), partitions, 10, 5, workers, func(sim.Tick) { t.Error("a barrier followed the panic") })
	}
	assert.Equal(t, "unbalanced", caught(1, faulty{}, faulty{"unbalanced"}))

	text := fmt.Sprint(caught(2, faulty{}, faulty{"unbalanced"}, faulty{}))
	assert.Regexp(t, "^unbalanced\n", text)
	assert.Contains(t, text, "faulty.Advance")

	broken := errors.New("broken")
	err, _ := caught(2, faulty{broken}, faulty{broken}, faulty{broken}).(error)
	assert.ErrorIs(t, err, broken)
}
