package scenarios_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestShardsKeepAMarketWholeWhereThatBalances(t *testing.T) {
	pairs := func(repetitions int) scenarios.Layout {
		return scenarios.Layout{Repetitions: repetitions, Arms: []record.Arm{"0", "7"}}
	}
	assert.Equal(t, []int{0, 0, 1, 1, 2, 2}, pairs(3).Shards(3))
	assert.Equal(t, []int{0, 0, 0, 1, 1, 1}, pairs(3).Shards(2), "whole markets would give one shard twice the other's work")
	many := pairs(35).Shards(2)
	for i := 0; i < len(many); i += 2 {
		assert.Equal(t, many[i], many[i+1])
	}

	interleaved := scenarios.Layout{Repetitions: 1, Arms: []record.Arm{"7"}, Cells: []thesis.Cell{
		{Market: 0, GolemTicks: 1}, {Market: 1, GolemTicks: 1}, {Market: 0, GolemTicks: 1}, {Market: 1, GolemTicks: 1},
	}}
	assert.Equal(t, []int{0, 1, 0, 1}, interleaved.Shards(2))
	interleaved.Cells[0].GolemTicks = 3
	assert.Equal(t, []int{0, 1, 1, 1}, interleaved.Shards(2), "one long run is as much work as three short ones")
}

func TestShardsAreEvenAndNoneIsNeedlesslyEmpty(t *testing.T) {
	for repetitions := 1; repetitions <= 40; repetitions++ {
		layout := scenarios.Layout{Repetitions: repetitions, Arms: []record.Arm{"0", "6", "7"}}
		for count := 1; count <= layout.Runs(); count++ {
			sizes := make([]int, count)
			for _, shard := range layout.Shards(count) {
				sizes[shard]++
			}
			even := (layout.Runs() + count - 1) / count
			require.LessOrEqual(t, float64(slices.Max(sizes)), 1.1*float64(even), "%d runs in %d shards", layout.Runs(), count)
			require.Positive(t, slices.Min(sizes), "%d runs in %d shards", layout.Runs(), count)
		}
	}
}
